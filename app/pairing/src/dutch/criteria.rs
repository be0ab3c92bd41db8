//! What a pair is worth to a bracket: the quality criteria C6 to C21, as rewards for a matching.

use rules::Color;

use super::colors::{Strength, difference};
use super::field::{Competitor, Field, Float};
use crate::matching::Rewards;

/// In order. Some count at each score apart, the highest first.
#[derive(Clone, Copy)]
pub enum Criterion {
    Pairs,
    PairsByScore,
    NextPairs,
    NextPairsByScore,
    GamesOfBye,
    WideDifference,
    ThirdColor,
    Preferences,
    StrongPreferences,
    /// C14 and C15, and then C16 and C17 for the round before.
    ResidentFloats,
    /// C18 and C19, and then C20 and C21.
    MoverFloats = 13,
}

const CRITERIA: usize = Criterion::MoverFloats as usize + 4;

/// Players are named by their places in the field. The place after the last is the bye.
pub struct Bracket<'a> {
    pub field: &'a Field,
    /// The residents' score. Those above it are movers.
    pub score: u32,
    pub next_score: Option<u32>,
    /// The score that must get the bye.
    pub bye_score: Option<u32>,
    pub weighs_bye: bool,
    /// The highest score in the bracket.
    pub top_score: u32,
}

impl Bracket<'_> {
    fn score_of(&self, place: usize) -> Option<u32> {
        self.field.all.get(place).map(|one| one.score)
    }

    pub fn holds(&self, place: usize) -> bool {
        self.score_of(place) >= Some(self.score)
    }

    pub fn is_mover(&self, place: usize) -> bool {
        self.score_of(place) > Some(self.score)
    }

    pub fn is_next(&self, place: usize) -> bool {
        self.next_score.is_some() && self.score_of(place) == self.next_score
    }

    /// Each criterion has this many numbers: one for each score that can matter.
    fn stride(&self) -> usize {
        (self.top_score - self.next_score.unwrap_or(self.score)) as usize + 1
    }

    /// The first number that is free for criteria which come after all of these.
    pub fn first_key(&self) -> usize {
        CRITERIA * self.stride()
    }

    pub fn may_meet(&self, higher: usize, lower: usize) -> bool {
        let one = &self.field.all[higher];
        match lower == self.field.all.len() {
            true => one.may_get_bye && Some(one.score) == self.bye_score,
            false => !self.is_mover(lower) && self.field.obstacle(higher, lower).is_none(),
        }
    }

    pub fn reward(&self, higher: usize, lower: usize, rewards: &mut Rewards) {
        use Criterion::*;
        let (stride, one) = (self.stride(), &self.field.all[higher]);
        let mut give = |criterion: usize, by_score: bool, reward: i64| {
            let score = if by_score { (self.top_score - one.score) as usize } else { 0 };
            rewards.extend((reward != 0).then_some((criterion * stride + score, reward)));
        };
        let Some(other) = self.field.all.get(lower) else {
            return give(
                GamesOfBye as usize,
                false,
                i64::from(self.weighs_bye) * one.colors.len() as i64,
            );
        };
        if self.is_next(lower) {
            give(NextPairs as usize, false, 1);
            give(NextPairsByScore as usize, true, 1);
        }
        if !self.holds(lower) {
            return;
        }
        give(Pairs as usize, false, 1);
        give(PairsByScore as usize, true, 1);

        let (color, _) = self.field.color(higher, lower);
        let sides = [(one, color), (other, !color)];
        let offenders = |offends: &dyn Fn(&Competitor, Color) -> bool| {
            -(sides.iter().filter(|&&(side, color)| offends(side, color)).count() as i64)
        };
        if one.is_topscorer || other.is_topscorer {
            give(
                WideDifference as usize,
                false,
                offenders(&|side, color| {
                    (difference(&side.colors) + color.fold_wb(1, -1)).abs() > 2
                }),
            );
            give(
                ThirdColor as usize,
                false,
                offenders(&|side, color| side.colors.ends_with(&[color, color])),
            );
        }
        for (criterion, least) in
            [(Preferences, Strength::Mild), (StrongPreferences, Strength::Strong)]
        {
            give(
                criterion as usize,
                false,
                offenders(&|side, color| {
                    side.preference
                        .is_some_and(|wish| wish.color != color && wish.strength >= least)
                }),
            );
        }

        let has_mover = self.is_mover(higher);
        for ago in 0..2 {
            let [came_down, other_came_down] =
                [one, other].map(|side| i64::from(side.floats[ago] == Some(Float::Down)));
            let goes_up_again = -i64::from(has_mover && other.floats[ago] == Some(Float::Up));
            let [residents, movers] =
                [ResidentFloats, MoverFloats].map(|first| first as usize + 2 * ago);
            // Whoever is paired here does not float.
            give(residents, false, other_came_down + if has_mover { 0 } else { came_down });
            give(residents + 1, false, goes_up_again);
            give(movers, true, if has_mover { came_down } else { 0 });
            give(movers + 1, true, goes_up_again);
        }
    }

    /// The sum for each criterion.
    pub fn totals<'p>(&self, pairs: impl IntoIterator<Item = &'p (usize, usize)>) -> Vec<i64> {
        let (mut totals, mut rewards) = (vec![0; self.first_key() + 1], Rewards::new());
        for &(higher, lower) in pairs {
            self.reward(higher, lower, &mut rewards);
            rewards.push((self.first_key(), 1));
        }
        rewards.into_iter().for_each(|(criterion, reward)| totals[criterion] += reward);
        totals
    }
}
