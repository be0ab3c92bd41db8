//! The Dutch rules as they are written, tried on every way to pair a bracket. It shares no code with
//! the matching, and one rule at a time can be left out of it.

use std::cmp::Reverse;

use rookery_pairing::{Bye, Entry, Event};
use rules::Color;

type Pairs = Vec<(usize, usize)>;

pub struct Oracle<'a> {
    event: &'a Event,
    done: usize,
    left_out: &'a str,
    /// Players by their order. Everything below names them by their place in it.
    order: Vec<usize>,
    bye_score: Option<u32>,
}

impl<'a> Oracle<'a> {
    /// The pairs by start number, each with its lower number first.
    pub fn pair(event: &'a Event, left_out: &'a str) -> Option<Pairs> {
        let done = event.rounds_paired();
        let mut order: Vec<_> = (0..event.players.len())
            .filter(|&one| event.players[one].rounds.len() <= done)
            .collect();
        order.sort_by_key(|&one| Reverse(event.players[one].points_after(done)));
        let mut oracle = Self { event, done, left_out, order, bye_score: None };
        let mut open: Vec<_> = (0..oracle.order.len()).collect();
        let mut scores: Vec<_> = open.iter().map(|&one| oracle.score(one)).collect();
        scores.dedup();
        scores.iter().rev().find(|&&score| {
            oracle.bye_score = (open.len() % 2 == 1).then_some(score);
            oracle.can_finish(&open, u32::MAX)
        })?;
        let mut made = Pairs::new();
        for (index, &score) in scores.iter().enumerate() {
            let pairs = oracle.best(&open, score, scores.get(index + 1).copied());
            open = rest(&open, &pairs);
            made.extend(pairs);
        }
        Some(unordered(
            made.into_iter().map(|(one, other)| (oracle.order[one], oracle.order[other])),
        ))
    }

    fn entries(&self, one: usize) -> Vec<Entry> {
        self.event.players[self.order[one]].entries(self.done).collect()
    }

    fn score(&self, one: usize) -> u32 {
        self.event.players[self.order[one]].points_after(self.done)
    }

    /// 1 for White and -1 for Black.
    fn colors(&self, one: usize) -> Vec<i32> {
        self.entries(one)
            .into_iter()
            .filter_map(Entry::game)
            .map(|(_, color)| if color == Color::White { 1 } else { -1 })
            .collect()
    }

    /// The colour, and from 1 for mild to 3 for absolute.
    fn wish(&self, one: usize) -> (i32, i32) {
        let colors = self.colors(one);
        match (colors.iter().sum::<i32>(), &colors[..]) {
            (_, []) => (0, 0),
            (lean, _) if lean.abs() > 1 => (-lean.signum(), 3),
            (_, [.., one, other]) if one == other => (-one, 3),
            (0, [.., last]) => (-last, 1),
            (lean, _) => (-lean, 2),
        }
    }

    fn is_top(&self, one: usize) -> bool {
        self.event.rounds == Some(self.done + 1) && self.score(one) as usize > self.done
    }

    /// 1 for down and -1 for up.
    fn float(&self, one: usize, ago: usize) -> i64 {
        let Some(round) = self.done.checked_sub(ago) else { return 0 };
        let (players, entry) = (&self.event.players, self.entries(one)[round]);
        let Some((other, _)) = entry.game() else { return i64::from(entry.points() > 0) };
        players[self.order[one]].points_after(round).cmp(&players[other].points_after(round)) as i64
    }

    /// Two above `residents` are movers.
    fn may_meet(&self, one: usize, other: usize, residents: u32) -> bool {
        let has_met = self
            .entries(one)
            .into_iter()
            .filter_map(Entry::game)
            .any(|(met, _)| met == self.order[other]);
        let clashes = self.wish(one) == self.wish(other)
            && self.wish(one).1 == 3
            && !self.is_top(one)
            && !self.is_top(other);
        !has_met && !clashes && self.score(other) <= residents
    }

    fn may_get_bye(&self, one: usize) -> bool {
        let was_given =
            |entry: &Entry| entry.game().is_none() && entry.points() == Bye::Full.points();
        Some(self.score(one)) == self.bye_score && !self.entries(one).iter().any(was_given)
    }

    fn can_finish(&self, open: &[usize], residents: u32) -> bool {
        let Some((&one, others)) = open.split_first() else { return true };
        let with = |&other: &usize| {
            self.may_meet(one, other, residents)
                && self.can_finish(&rest(others, &[(other, other)]), residents)
        };
        others.iter().any(with)
            || open.len() % 2 == 1 && self.may_get_bye(one) && self.can_finish(others, residents)
    }

    /// Every way to pair some of those in `open` who have at least `score`, after which all can be paired.
    fn ways(&self, open: &[usize], score: u32) -> Vec<Pairs> {
        fn all(oracle: &Oracle, own: &[usize], score: u32) -> Vec<Pairs> {
            let Some((&one, others)) = own.split_first() else { return vec![Vec::new()] };
            let mut ways = all(oracle, others, score);
            for &other in others.iter().filter(|&&other| oracle.may_meet(one, other, score)) {
                ways.extend(
                    all(oracle, &rest(others, &[(other, other)]), score)
                        .into_iter()
                        .map(|way| [vec![(one, other)], way].concat()),
                );
            }
            ways
        }
        let own: Vec<_> = open.iter().copied().filter(|&one| self.score(one) >= score).collect();
        let can_finish = |way: &Pairs| match score.checked_sub(1) {
            Some(below) => self.can_finish(&rest(open, way), below),
            None => {
                matches!(rest(open, way)[..], [])
                    || matches!(rest(open, way)[..], [one] if self.may_get_bye(one))
            }
        };
        all(self, &own, score).into_iter().filter(can_finish).collect()
    }

    /// The floaters' scores, the highest first.
    fn floating(&self, open: &[usize], way: &Pairs, score: u32) -> Vec<i64> {
        rest(open, way)
            .into_iter()
            .map(|one| self.score(one))
            .filter(|&own| own >= score)
            .map(i64::from)
            .collect()
    }

    /// The higher one's colour, where it matters.
    fn color(&self, one: usize, other: usize) -> i32 {
        let (own, theirs) = (self.wish(one), self.wish(other));
        let need = |side, strength| {
            (strength, if strength == 3 { self.colors(side).iter().sum::<i32>().abs() } else { 0 })
        };
        let differed = self
            .colors(one)
            .into_iter()
            .rev()
            .zip(self.colors(other).into_iter().rev())
            .find(|(own, theirs)| own != theirs);
        match need(one, own.1).cmp(&need(other, theirs.1)) as i32 {
            _ if own.0 != theirs.0 => (own.0 - theirs.0).signum(),
            0 => differed.map_or(own.0, |(_, theirs)| theirs),
            sign => sign * own.0,
        }
    }

    fn best(&self, open: &[usize], score: u32, next: Option<u32>) -> Pairs {
        self.ways(open, score)
            .into_iter()
            .min_by_key(|way| self.demerits(open, way, score, next))
            .unwrap()
    }

    fn demerits(
        &self,
        open: &[usize],
        way: &Pairs,
        score: u32,
        next: Option<u32>,
    ) -> Vec<Vec<i64>> {
        let left = rest(open, way);
        let floaters: Vec<_> =
            left.iter().copied().filter(|&one| self.score(one) >= score).collect();
        let is_mover = |one: usize| self.score(one) > score;
        let (mixed, plain): (Pairs, Pairs) = way.iter().partition(|&&(one, _)| is_mover(one));
        let scores = |some: &mut dyn Iterator<Item = usize>| {
            some.map(|one| i64::from(self.score(one))).collect::<Vec<_>>()
        };
        let count = |some: Vec<i64>| vec![some.len() as i64];
        let sides = |rule: &dyn Fn(usize, i32, bool) -> bool| {
            let both = way.iter().flat_map(|&(one, other)| {
                let (color, is_top) =
                    (self.color(one, other), self.is_top(one) || self.is_top(other));
                [rule(one, color, is_top), rule(other, -color, is_top)]
            });
            vec![both.filter(|&offends| offends).count() as i64]
        };
        let below = next
            .into_iter()
            .flat_map(|next| self.ways(&left, next).into_iter().map(move |way| (next, way)));
        let below = below.map(|(next, way)| self.floating(&left, &way, next));
        let below = below
            .min_by_key(|floating| {
                (
                    if self.left_out == "C8's count" { 0 } else { floating.len() },
                    floating
                        .iter()
                        .copied()
                        .filter(|&own| own >= i64::from(score))
                        .collect::<Vec<_>>(),
                )
            })
            .unwrap_or_default();
        let falls = |ago, movers| {
            scores(
                &mut floaters
                    .iter()
                    .copied()
                    .filter(|&one| is_mover(one) == movers && self.float(one, ago) == 1),
            )
        };
        let rises = |ago| {
            scores(
                &mut mixed
                    .iter()
                    .filter(|&&(_, other)| self.float(other, ago) == -1)
                    .map(|pair| pair.0),
            )
        };
        let residents: Vec<_> =
            rest(open, &mixed).into_iter().filter(|&one| self.score(one) == score).collect();
        let number = |one| residents.iter().position(|&other| other == one).unwrap() as i64;
        let (upper, half) =
            (plain.iter().map(|pair| number(pair.0)).collect::<Vec<_>>(), plain.len() as i64);
        let gets_bye = floaters.len() == 1 && self.bye_score >= Some(score);
        let rules = [
            ("C6", count(scores(&mut floaters.iter().copied()))),
            ("C7", scores(&mut floaters.iter().copied())),
            ("C8's count", count(below.clone())),
            ("C8", below.into_iter().filter(|&own| own >= i64::from(score)).collect()),
            (
                "C9",
                floaters
                    .iter()
                    .filter(|_| gets_bye)
                    .map(|&one| -(self.colors(one).len() as i64))
                    .collect(),
            ),
            (
                "C10",
                sides(&|one, color, is_top| {
                    is_top && (self.colors(one).iter().sum::<i32>() + color).abs() > 2
                }),
            ),
            (
                "C11",
                sides(&|one, color, is_top| is_top && self.colors(one).ends_with(&[color, color])),
            ),
            ("C12", sides(&|one, color, _| self.wish(one).1 > 0 && self.wish(one).0 != color)),
            ("C13", sides(&|one, color, _| self.wish(one).1 > 1 && self.wish(one).0 != color)),
            ("C14", count(falls(1, false))),
            ("C15", count(rises(1))),
            ("C16", count(falls(2, false))),
            ("C17", count(rises(2))),
            ("C18", falls(1, true)),
            ("C19", rises(1)),
            ("C20", falls(2, true)),
            ("C21", rises(2)),
            ("key 1", mixed.iter().map(|pair| pair.0 as i64).collect()),
            ("key 2", mixed.iter().map(|pair| pair.1 as i64).collect()),
            ("key 3a", vec![upper.iter().filter(|&&one| one >= half).count() as i64]),
            ("key 3b", vec![upper.iter().sum()]),
            ("key 3c", (0..half).rev().map(|one| i64::from(upper.contains(&one))).collect()),
            ("key 3d", upper.iter().copied().filter(|&one| one >= half).collect()),
            ("key 4", plain.iter().map(|pair| pair.1 as i64).collect()),
        ];
        rules
            .into_iter()
            .filter(|(name, _)| *name != self.left_out)
            .map(|(_, demerits)| demerits)
            .collect()
    }
}

fn rest(open: &[usize], pairs: &[(usize, usize)]) -> Vec<usize> {
    open.iter().copied().filter(|one| pairs.iter().all(|(a, b)| one != a && one != b)).collect()
}

pub fn unordered(pairs: impl IntoIterator<Item = (usize, usize)>) -> Pairs {
    let mut pairs: Pairs =
        pairs.into_iter().map(|(one, other)| (one.min(other) + 1, one.max(other) + 1)).collect();
    pairs.sort_unstable();
    pairs
}
