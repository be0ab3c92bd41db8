//! A net of Maia's design, but small and with weights drawn by lot.

use fastrand::Rng;
use prost::Message;

use crate::file::{Conv, Excitation, File, Layers, MAGIC, Residual, Tensor};
use crate::weights::{CHANNEL_STEP as CHANNELS, TAPS};
use crate::{moves, planes};

/// The contents of its file, unpacked.
pub fn net(seed: u64) -> Vec<u8> {
    let dice = &mut Rng::with_seed(seed);
    let excitation = Excitation {
        squeeze: tensor(dice, 2 * CHANNELS, -0.5),
        squeeze_bias: tensor(dice, 2, -0.5),
        excite: tensor(dice, 4 * CHANNELS, -0.5),
        excite_bias: tensor(dice, 2 * CHANNELS, -0.5),
    };
    let [first, second, first_policy] = [(); 3].map(|()| conv(dice, CHANNELS, CHANNELS));
    let layers = Layers {
        input: conv(dice, planes::COUNT, CHANNELS),
        blocks: vec![Residual { first, second, excitation }],
        first_policy,
        last_policy: conv(dice, CHANNELS, moves::PLANES),
    };
    File { magic: MAGIC, layers }.encode_to_vec()
}

fn conv(dice: &mut Rng, inputs: usize, outputs: usize) -> Conv {
    let [bias, mean, beta] = [(); 3].map(|()| tensor(dice, outputs, -0.5));
    let [variance, gamma] = [(); 2].map(|()| tensor(dice, outputs, 0.2));
    let kernel = Tensor { max: 0.3, ..tensor(dice, inputs * outputs * TAPS, -0.3) };
    Conv { kernel, bias, mean, variance, gamma, beta }
}

fn tensor(dice: &mut Rng, size: usize, min: f32) -> Tensor {
    Tensor { min, max: 0.5, steps: (0..2 * size).map(|_| dice.u8(..)).collect() }
}
