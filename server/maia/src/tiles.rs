//! Convolution with the widest vector instructions that this machine has.
//!
//! It works on tiles of four squares by two vectors of outputs. Their eight sums stay in registers,
//! and each weight that is loaded serves four of them.

use pulp::{Arch, Simd, WithSimd};

use crate::weights::TAPS;
use crate::{Convolution, Kernel, SQUARES};

const TILE_SQUARES: usize = 4;
const TILE_VECTORS: usize = 2;
/// A rank with an empty square at each end.
const PADDED_FILES: usize = 10;

pub struct Tiles {
    arch: Arch,
    inputs: usize,
    /// By tile of outputs, tap, input and output: the order in which they are used.
    weights: Vec<f32>,
    bias: Vec<f32>,
}

struct Lanes;

impl WithSimd for Lanes {
    type Output = usize;

    fn with_simd<S: Simd>(self, _: S) -> usize {
        S::F32_LANES
    }
}

impl From<Kernel> for Tiles {
    fn from(Kernel { inputs, weights, bias }: Kernel) -> Self {
        let arch = Arch::new();
        let width = TILE_VECTORS * arch.dispatch(Lanes);
        let mut ordered = Vec::with_capacity(weights.len());
        for tile in weights.chunks(width * inputs * TAPS) {
            for (tap, input) in (0..TAPS).flat_map(|tap| (0..inputs).map(move |input| (tap, input)))
            {
                ordered.extend(tile[input * TAPS + tap..].iter().step_by(inputs * TAPS));
            }
        }
        Self { arch, inputs, weights: ordered, bias }
    }
}

impl Convolution for Tiles {
    fn apply(&self, input: &[f32]) -> Vec<f32> {
        let mut padded = vec![0.0; 8 * PADDED_FILES * self.inputs];
        for (to, rank) in
            padded.chunks_mut(PADDED_FILES * self.inputs).zip(input.chunks(8 * self.inputs))
        {
            to[self.inputs..][..rank.len()].copy_from_slice(rank);
        }
        self.arch.dispatch(Pass { tiles: self, padded: &padded })
    }
}

struct Pass<'a> {
    tiles: &'a Tiles,
    padded: &'a [f32],
}

impl WithSimd for Pass<'_> {
    type Output = Vec<f32>;

    // It gets the vector instructions only by being inlined into the dispatcher, which a closure
    // might not be. Hence the plain loops.
    #[inline(always)]
    fn with_simd<S: Simd>(self, simd: S) -> Vec<f32> {
        let Tiles { inputs, weights, bias, .. } = self.tiles;
        let mut output = vec![0.0; SQUARES * bias.len()];
        let (results, _) = S::as_mut_simd_f32s(&mut output).0.as_chunks_mut::<TILE_VECTORS>();
        let (weights, _) = S::as_simd_f32s(weights).0.as_chunks::<TILE_VECTORS>();
        let (biases, _) = S::as_simd_f32s(bias).0.as_chunks::<TILE_VECTORS>();
        // The three taps of a row read neighbouring squares, which lie together.
        let span = 3 * inputs;
        for (tile, weights) in weights.chunks(TAPS * inputs).enumerate() {
            for first in (0..SQUARES).step_by(TILE_SQUARES) {
                let (rank, file) = (first / 8, first % 8);
                let mut sums = [biases[tile]; TILE_SQUARES];
                for row in usize::from(rank == 0)..3 - usize::from(rank == 7) {
                    let weights = &weights[row * span..][..span];
                    let from = &self.padded[((rank + row - 1) * PADDED_FILES + file) * inputs..];
                    let squares = [
                        &from[..span],
                        &from[*inputs..][..span],
                        &from[2 * inputs..][..span],
                        &from[span..][..span],
                    ];
                    for at in 0..span {
                        for square in 0..TILE_SQUARES {
                            let value = simd.splat_f32s(squares[square][at]);
                            for (sum, &weight) in sums[square].iter_mut().zip(&weights[at]) {
                                *sum = simd.mul_add_e_f32s(value, weight, *sum);
                            }
                        }
                    }
                }
                for (square, sums) in (first..).zip(sums) {
                    results[square * biases.len() + tile] = sums;
                }
            }
        }
        output
    }
}
