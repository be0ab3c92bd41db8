//! Maia predicts the move of a lichess player of one rating in a single pass, without search. The
//! nets are by McIlroy-Young, Sen, Kleinberg and Anderson (KDD 2020), in Leela Chess Zero's format.

mod file;
mod moves;
mod planes;
#[cfg(feature = "sample")]
pub mod sample;
mod tiles;
mod weights;

use rules::{Line, Move, Rules};

pub use file::BadNet;
pub use tiles::Tiles;
pub use weights::Kernel;

use weights::{Block, Gate, Weights};

const SQUARES: usize = 64;

/// A 3×3 convolution with zeros beyond the board's edge. Its input and output hold every channel of
/// a1, then those of b1, and so on.
pub trait Convolution: From<Kernel> {
    fn apply(&self, input: &[f32]) -> Vec<f32>;
}

/// Nearly all of its time goes to convolutions, so the benchmark tries others in place of [`Tiles`].
pub struct Net<C = Tiles>(Weights<C>);

impl<C: Convolution> Net<C> {
    /// From the contents of a net's file, unpacked.
    pub fn read(bytes: &[u8]) -> Result<Self, BadNet> {
        Weights::of(file::read(bytes)?).map(Self)
    }

    /// The chance of every legal move at the end of a line of standard chess, likeliest first.
    pub fn predict(&self, line: &Line) -> Vec<(Move, f32)> {
        let Weights { input, blocks, policy: [first, last] } = &self.0;
        let start = rectified(input.apply(&planes::of(line)));
        let features = blocks.iter().fold(start, |features, block| block.apply(features));
        let logits = last.apply(&rectified(first.apply(&features)));

        let position = line.position();
        let logit = |legal| (legal, logits[moves::index(legal, position.turn())]);
        let mut chances: Vec<_> = position.legal_moves().into_iter().map(logit).collect();
        chances.sort_by(|a, b| b.1.total_cmp(&a.1));
        let highest = chances.first().map_or(0.0, |&(_, logit)| logit);
        chances.iter_mut().for_each(|(_, chance)| *chance = (*chance - highest).exp());
        let total: f32 = chances.iter().map(|(_, chance)| chance).sum();
        chances.iter_mut().for_each(|(_, chance)| *chance /= total);
        chances
    }
}

impl<C: Convolution> Block<C> {
    fn apply(&self, mut features: Vec<f32>) -> Vec<f32> {
        let found = self.second.apply(&rectified(self.first.apply(&features)));
        let channels = found.len() / SQUARES;
        let mut means = vec![0.0; channels];
        for square in found.chunks(channels) {
            means.iter_mut().zip(square).for_each(|(mean, value)| *mean += value / SQUARES as f32);
        }
        let mut excited = self.excite.apply(&rectified(self.squeeze.apply(&means)));
        let (scales, shifts) = excited.split_at_mut(channels);
        scales.iter_mut().for_each(|scale| *scale = 1.0 / (1.0 + (-*scale).exp()));
        for (own, found) in features.chunks_mut(channels).zip(found.chunks(channels)) {
            for ((own, found), (scale, shift)) in
                own.iter_mut().zip(found).zip(scales.iter().zip(&*shifts))
            {
                *own += scale * found + shift;
            }
        }
        rectified(features)
    }
}

impl Gate {
    fn apply(&self, input: &[f32]) -> Vec<f32> {
        let dot = |row: &[f32]| row.iter().zip(input).map(|(a, b)| a * b).sum::<f32>();
        self.matrix.chunks(input.len()).zip(&self.bias).map(|(row, bias)| dot(row) + bias).collect()
    }
}

fn rectified(mut values: Vec<f32>) -> Vec<f32> {
    values.iter_mut().for_each(|value| *value = value.max(0.0));
    values
}
