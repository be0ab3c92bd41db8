//! Convolution in plain `f32` loops, as its definition has it.

use rookery_maia::{Convolution, Kernel};

pub struct Plain {
    inputs: usize,
    /// By tap, input and output, so that the innermost loop is one that a compiler makes fast.
    weights: Vec<f32>,
    bias: Vec<f32>,
}

impl From<Kernel> for Plain {
    fn from(Kernel { inputs, weights, bias }: Kernel) -> Self {
        let outputs = bias.len();
        let weight = |at: usize| {
            let (tap, input, output) = (at / outputs / inputs, at / outputs % inputs, at % outputs);
            weights[(output * inputs + input) * 9 + tap]
        };
        Self { inputs, weights: (0..weights.len()).map(weight).collect(), bias }
    }
}

/// The square that a tap reads for `square`, unless that is off the board.
pub fn neighbour(square: usize, tap: usize) -> Option<usize> {
    let along = |at: usize, step: usize| (at + step).checked_sub(1).filter(|&at| at < 8);
    Some(8 * along(square / 8, tap / 3)? + along(square % 8, tap % 3)?)
}

impl Convolution for Plain {
    fn apply(&self, input: &[f32]) -> Vec<f32> {
        let (mut output, outputs) = (self.bias.repeat(64), self.bias.len());
        for (square, sums) in output.chunks_mut(outputs).enumerate() {
            for (tap, weights) in self.weights.chunks(self.inputs * outputs).enumerate() {
                let Some(from) = neighbour(square, tap) else { continue };
                for (value, weights) in
                    input[from * self.inputs..].iter().zip(weights.chunks(outputs))
                {
                    sums.iter_mut().zip(weights).for_each(|(sum, weight)| *sum += value * weight);
                }
            }
        }
        output
    }
}
