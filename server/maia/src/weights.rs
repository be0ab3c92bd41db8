//! A file's layers with their shapes checked, and each batch norm folded into its convolution.

use crate::file::{BadNet, Conv, Layers, Residual, Tensor};
use crate::{Convolution, moves, planes};

pub const TAPS: usize = 9;
/// Every number of output channels is a multiple of this.
pub const CHANNEL_STEP: usize = 16;
const EPSILON: f32 = 1e-5;

pub struct Kernel {
    pub inputs: usize,
    /// By output, input, row and column.
    pub weights: Vec<f32>,
    /// One for each output.
    pub bias: Vec<f32>,
}

pub struct Weights<C> {
    pub input: C,
    pub blocks: Vec<Block<C>>,
    pub policy: [C; 2],
}

pub struct Block<C> {
    pub first: C,
    pub second: C,
    pub squeeze: Gate,
    pub excite: Gate,
}

/// A fully connected layer.
pub struct Gate {
    pub matrix: Vec<f32>,
    pub bias: Vec<f32>,
}

impl<C: Convolution> Weights<C> {
    pub fn of(layers: Layers) -> Result<Self, BadNet> {
        let channels = layers.input.gamma.values().len();
        if channels == 0 || !channels.is_multiple_of(CHANNEL_STEP) {
            return Err(BadNet);
        }
        let inner = |conv: &Conv| normalised(conv, channels, channels).map(C::from);
        let block = |Residual { first, second, excitation: gates }: &Residual| {
            let narrow = gates.squeeze_bias.values().len().max(1);
            Ok(Block {
                first: inner(first)?,
                second: inner(second)?,
                squeeze: gate(&gates.squeeze, &gates.squeeze_bias, channels, narrow)?,
                excite: gate(&gates.excite, &gates.excite_bias, narrow, 2 * channels)?,
            })
        };
        let last = Kernel {
            inputs: channels,
            weights: sized(&layers.last_policy.kernel, moves::PLANES * channels * TAPS)?,
            bias: sized(&layers.last_policy.bias, moves::PLANES)?,
        };
        Ok(Self {
            input: normalised(&layers.input, planes::COUNT, channels)?.into(),
            blocks: layers.blocks.iter().map(block).collect::<Result<_, _>>()?,
            policy: [inner(&layers.first_policy)?, last.into()],
        })
    }
}

fn sized(tensor: &Tensor, size: usize) -> Result<Vec<f32>, BadNet> {
    Some(tensor.values()).filter(|values| values.len() == size).ok_or(BadNet)
}

fn gate(matrix: &Tensor, bias: &Tensor, inputs: usize, outputs: usize) -> Result<Gate, BadNet> {
    Ok(Gate { matrix: sized(matrix, inputs * outputs)?, bias: sized(bias, outputs)? })
}

fn normalised(conv: &Conv, inputs: usize, outputs: usize) -> Result<Kernel, BadNet> {
    let mut weights = sized(&conv.kernel, outputs * inputs * TAPS)?;
    let [mean, variance, gamma, beta] =
        [&conv.mean, &conv.variance, &conv.gamma, &conv.beta].map(|one| sized(one, outputs));
    let (mean, variance, gamma, mut bias) = (mean?, variance?, gamma?, beta?);
    for (output, weights) in weights.chunks_mut(inputs * TAPS).enumerate() {
        let scale = gamma[output] / (variance[output] + EPSILON).sqrt();
        weights.iter_mut().for_each(|weight| *weight *= scale);
        bias[output] -= scale * mean[output];
    }
    Ok(Kernel { inputs, weights, bias })
}
