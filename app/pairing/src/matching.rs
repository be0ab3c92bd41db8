//! The best set of pairs by several criteria, each of which outweighs all those after it.
//!
//! The criteria are packed into the bit fields of one integer for each edge, as narrow as this graph
//! allows, and a blossom algorithm finds the heaviest matching.

use std::ops::{Add, AddAssign, Sub, SubAssign};

use bnum::BInt;
use integer_blossom::{Weight, max_weight_matching};

/// What the solver needs above the heaviest edge.
const HEADROOM_BITS: u32 = 5;

/// What an edge adds to each criterion, by the criterion's number. The lowest matters most.
pub type Rewards = Vec<(usize, i64)>;

/// Pairs as many of `vertices` as can be, and of those ways takes the best.
///
/// `edge` is asked about each vertex with each one after it. It says whether they may meet, and
/// lists the rewards. One criterion's rewards must all have one sign.
pub fn best(
    vertices: &[usize],
    edge: impl Fn(usize, usize, &mut Rewards) -> bool,
) -> Vec<(usize, usize)> {
    let each_edge = |visit: &mut dyn FnMut(usize, usize, &Rewards)| {
        let mut rewards = Rewards::new();
        for (row, &one) in vertices.iter().enumerate() {
            for (column, &other) in vertices.iter().enumerate().skip(row + 1) {
                rewards.clear();
                if edge(one, other, &mut rewards) {
                    visit(row, column, &rewards);
                }
            }
        }
    };
    // A vertex is the first of at most one pair, so a sum is bounded by each row's largest reward.
    let mut bounds = Vec::<Bound>::new();
    each_edge(&mut |row, _, rewards| {
        for &(criterion, reward) in rewards {
            bounds.resize(bounds.len().max(criterion + 1), Bound::default());
            bounds[criterion].note(row, reward.unsigned_abs());
        }
    });
    let (mut shifts, mut bits) = (vec![0; bounds.len()], 0);
    for (shift, bound) in shifts.iter_mut().zip(&bounds).rev() {
        *shift = bits;
        bits += u64::BITS - bound.sum.leading_zeros();
    }
    let graph = Graph { size: vertices.len(), each_edge: &each_edge, shifts, pair_shift: bits };
    let mates = match bits + HEADROOM_BITS {
        ..=32 => graph.solve::<i32>(),
        33..=64 => graph.solve::<i64>(),
        65..=128 => graph.solve::<i128>(),
        129..=256 => graph.solve::<Wide<4>>(),
        257..=512 => graph.solve::<Wide<8>>(),
        513..=1024 => graph.solve::<Wide<16>>(),
        1025..=4096 => graph.solve::<Wide<64>>(),
        _ => unreachable!("the limits on players and rounds keep the weights narrower"),
    };
    let pair = |(one, mate): (usize, Option<usize>)| {
        Some((vertices[one], vertices[mate.filter(|&mate| mate > one)?]))
    };
    mates.into_iter().enumerate().filter_map(pair).collect()
}

#[derive(Clone, Default)]
struct Bound {
    sum: u64,
    row: usize,
    most_in_row: u64,
}

impl Bound {
    fn note(&mut self, row: usize, reward: u64) {
        if row != self.row {
            (self.row, self.most_in_row) = (row, 0);
        }
        self.sum += reward.saturating_sub(self.most_in_row);
        self.most_in_row = self.most_in_row.max(reward);
    }
}

type Visit<'a> = &'a mut dyn FnMut(usize, usize, &Rewards);

struct Graph<'a> {
    size: usize,
    each_edge: &'a dyn Fn(Visit),
    shifts: Vec<u32>,
    /// Of the top field, which counts the pairs.
    pair_shift: u32,
}

impl Graph<'_> {
    fn solve<W: Packed>(&self) -> Vec<Option<usize>> {
        let mut weights = vec![W::ZERO; self.size * self.size];
        (self.each_edge)(&mut |row, column, rewards| {
            let fields = rewards.iter().filter(|&&(_, reward)| reward != 0);
            let add = |sum, &(criterion, reward): &(usize, i64)| {
                sum + W::field(reward, self.shifts[criterion])
            };
            weights[row * self.size + column] = fields.fold(W::field(1, self.pair_shift), add);
        });
        max_weight_matching(&weights, self.size)
    }
}

trait Packed: Weight {
    fn field(value: i64, shift: u32) -> Self;
}

macro_rules! packed {
    ($($integer:ty),*) => {$(
        impl Packed for $integer {
            fn field(value: i64, shift: u32) -> Self {
                (value as Self) << shift
            }
        }
    )*};
}
packed!(i32, i64, i128);

/// An integer of `N` times 64 bits.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Wide<const N: usize>(BInt<N>);

impl<const N: usize> Packed for Wide<N> {
    fn field(value: i64, shift: u32) -> Self {
        Self(BInt::from(value) << shift)
    }
}

impl<const N: usize> Weight for Wide<N> {
    const ZERO: Self = Self(BInt::ZERO);
    const ONE: Self = Self(BInt::ONE);

    fn inf() -> Self {
        Self(BInt::MAX >> 2_u32)
    }

    fn double(self) -> Self {
        self + self
    }

    fn half(self) -> Self {
        Self(self.0 >> 1_u32)
    }
}

impl<const N: usize> Add for Wide<N> {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self(self.0 + other.0)
    }
}

impl<const N: usize> Sub for Wide<N> {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self(self.0 - other.0)
    }
}

impl<const N: usize> AddAssign for Wide<N> {
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}

impl<const N: usize> SubAssign for Wide<N> {
    fn sub_assign(&mut self, other: Self) {
        *self = *self - other;
    }
}
