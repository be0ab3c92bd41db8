//! Choosing among a bracket's best pairings: FIDE's order of transpositions and exchanges.

use super::criteria::Bracket;
use crate::matching::{self, Rewards};

type Pairs = Vec<(usize, usize)>;

/// Opponents are settled for this many at a time, which keeps the weights narrow.
const AT_ONCE: usize = 20;

impl Bracket<'_> {
    /// The best matching of `open` by the criteria, and then by `key`, which may also forbid a pair.
    pub fn solve(&self, open: &[usize], key: impl Fn(usize, usize, &mut Rewards) -> bool) -> Pairs {
        matching::best(open, |higher, lower, rewards| {
            let is_allowed = self.may_meet(higher, lower) && key(higher, lower, rewards);
            if is_allowed {
                rewards.iter_mut().for_each(|(criterion, _)| *criterion += self.first_key());
                self.reward(higher, lower, rewards);
            }
            is_allowed
        })
    }

    /// The pairs that this bracket makes, when `open` are all the players that are considered.
    pub fn pair(&self, mut open: Vec<usize>) -> Pairs {
        let movers: Vec<_> = open.iter().copied().filter(|&one| self.is_mover(one)).collect();
        // Key 1: the highest movers are paired.
        let mut best = self.solve(&open, |higher, lower, keys| {
            keys.extend(
                (self.is_mover(higher) && self.holds(lower)).then_some((higher - open[0], 1)),
            );
            true
        });
        let paired: Vec<_> = movers
            .into_iter()
            .filter(|&one| best.iter().any(|&(higher, lower)| higher == one && self.holds(lower)))
            .collect();
        // Key 2: each takes the highest resident that it can.
        let may_meet =
            |higher, lower| !self.is_mover(higher) || self.holds(lower) == paired.contains(&higher);
        let mut pairs = Pairs::new();
        for some in paired.chunks(AT_ONCE) {
            best = self.settle(some, &mut open, &mut pairs, may_meet);
        }

        let count = best.iter().filter(|&&(_, lower)| self.holds(lower)).count();
        let residents: Vec<_> =
            open.iter().copied().filter(|&one| self.holds(one) && !self.is_mover(one)).collect();
        let (best, mut upper) = (self.totals(&best), residents[..count].to_vec());
        let natural: Pairs =
            upper.iter().copied().zip(residents[count..].iter().copied()).collect();
        if natural.iter().all(|&(higher, lower)| self.may_meet(higher, lower)) {
            let rest = self.solve(&without(&open, &natural), |_, lower, _| !self.holds(lower));
            if self.totals(natural.iter().chain(&rest)) == best {
                return [pairs, natural].concat();
            }
        }
        let across = |upper: &[usize], higher: usize, lower: usize| {
            let is_upper = |one| upper.binary_search(&one).is_ok();
            !is_upper(lower) && is_upper(higher) == self.holds(lower)
        };
        if self.totals(&self.solve(&open, |higher, lower, _| across(&upper, higher, lower))) != best
        {
            upper = self.exchange(&open, &residents, count);
        }
        // Key 4: each of the upper half takes the highest of the lower half that it can.
        for some in upper.chunks(AT_ONCE) {
            self.settle(some, &mut open, &mut pairs, |higher, lower| across(&upper, higher, lower));
        }
        pairs
    }

    /// Gives each of `some` in turn the highest opponent that the criteria allow, and moves those
    /// pairs from `open` to `pairs`. Returns the rest of the matching.
    fn settle(
        &self,
        some: &[usize],
        open: &mut Vec<usize>,
        pairs: &mut Pairs,
        may_meet: impl Fn(usize, usize) -> bool,
    ) -> Pairs {
        let best = self.solve(open, |higher, lower, keys| {
            keys.extend(
                some.binary_search(&higher).map(|turn| (turn, higher as i64 - lower as i64)),
            );
            may_meet(higher, lower)
        });
        let (settled, rest): (Pairs, Pairs) =
            best.into_iter().partition(|(higher, _)| some.contains(higher));
        *open = without(open, &settled);
        pairs.extend(settled);
        rest
    }

    /// Key 3: the higher player of each pair, when they cannot be the first `count` residents.
    fn exchange(&self, open: &[usize], residents: &[usize], count: usize) -> Vec<usize> {
        let best = self.solve(open, |higher, lower, keys| {
            if let Some(number) =
                residents.binary_search(&higher).ok().filter(|_| self.holds(lower))
            {
                // As few exchanges as can be, and the smallest. Then the lowest of the upper half
                // goes down, and the highest of the lower half comes up.
                keys.extend([(0, -i64::from(number >= count)), (1, -(number as i64))]);
                keys.push(if number < count {
                    (2 + count - 1 - number, -1)
                } else {
                    (2 + number, 1)
                });
            }
            true
        });
        best.into_iter().filter(|&(_, lower)| self.holds(lower)).map(|(higher, _)| higher).collect()
    }
}

pub fn without(open: &[usize], pairs: &[(usize, usize)]) -> Vec<usize> {
    open.iter()
        .copied()
        .filter(|&one| pairs.iter().all(|&(higher, lower)| one != higher && one != lower))
        .collect()
}
