//! The protobuf messages of a net's file, as far as predicting a move needs them.

use prost::Message;

pub const MAGIC: u32 = 0x1c0;

#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
#[error("it is not a net of Maia's design")]
pub struct BadNet;

#[derive(Clone, PartialEq, Message)]
pub struct File {
    #[prost(fixed32, tag = 1)]
    pub magic: u32,
    #[prost(message, required, tag = 10)]
    pub layers: Layers,
}

#[derive(Clone, PartialEq, Message)]
pub struct Layers {
    #[prost(message, required, tag = 1)]
    pub input: Conv,
    #[prost(message, repeated, tag = 2)]
    pub blocks: Vec<Residual>,
    #[prost(message, required, tag = 11)]
    pub first_policy: Conv,
    #[prost(message, required, tag = 3)]
    pub last_policy: Conv,
}

#[derive(Clone, PartialEq, Message)]
pub struct Residual {
    #[prost(message, required, tag = 1)]
    pub first: Conv,
    #[prost(message, required, tag = 2)]
    pub second: Conv,
    #[prost(message, required, tag = 3)]
    pub excitation: Excitation,
}

/// It has a bias, or else the four tensors of a batch norm.
#[derive(Clone, PartialEq, Message)]
pub struct Conv {
    #[prost(message, required, tag = 1)]
    pub kernel: Tensor,
    #[prost(message, required, tag = 2)]
    pub bias: Tensor,
    #[prost(message, required, tag = 3)]
    pub mean: Tensor,
    #[prost(message, required, tag = 4)]
    pub variance: Tensor,
    #[prost(message, required, tag = 5)]
    pub gamma: Tensor,
    #[prost(message, required, tag = 6)]
    pub beta: Tensor,
}

#[derive(Clone, PartialEq, Message)]
pub struct Excitation {
    #[prost(message, required, tag = 1)]
    pub squeeze: Tensor,
    #[prost(message, required, tag = 2)]
    pub squeeze_bias: Tensor,
    #[prost(message, required, tag = 3)]
    pub excite: Tensor,
    #[prost(message, required, tag = 4)]
    pub excite_bias: Tensor,
}

/// Numbers from `min` to `max`, in 65,535 steps.
#[derive(Clone, PartialEq, Message)]
pub struct Tensor {
    #[prost(float, tag = 1)]
    pub min: f32,
    #[prost(float, tag = 2)]
    pub max: f32,
    #[prost(bytes, tag = 3)]
    pub steps: Vec<u8>,
}

impl Tensor {
    pub fn values(&self) -> Vec<f32> {
        let step = (self.max - self.min) / f32::from(u16::MAX);
        let value = |&bytes| self.min + step * f32::from(u16::from_le_bytes(bytes));
        self.steps.as_chunks().0.iter().map(value).collect()
    }
}

pub fn read(bytes: &[u8]) -> Result<Layers, BadNet> {
    let file = File::decode(bytes).ok().filter(|file| file.magic == MAGIC);
    file.map(|file| file.layers).ok_or(BadNet)
}
