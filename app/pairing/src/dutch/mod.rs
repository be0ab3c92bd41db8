//! The Dutch system, by weighted matching: bracket by bracket from the top.

mod colors;
mod criteria;
mod field;
mod order;
mod reasons;

use std::cmp::Reverse;

pub use colors::ColorRule;
pub use field::{Obstacle, first_color};
pub use reasons::{Reasons, Referee};

use crate::{Entry, Event, Round, Unpairable, matching};
use criteria::Bracket;
use field::Field;
use order::without;

type Pairs = Vec<(usize, usize)>;

pub(crate) fn pair(event: &Event) -> Result<Round, Unpairable> {
    let field = present(event)?;
    let bye = field.all.len();
    let mut open: Vec<_> = (0..bye + bye % 2).collect();
    let (bye_score, mut pairs) = (lowest_bye(&field, &open)?, Pairs::new());
    let mut scores: Vec<_> = field.all.iter().map(|one| one.score).collect();
    scores.dedup();
    for (index, &score) in scores.iter().enumerate() {
        let Some(top) = open.first().and_then(|&first| field.all.get(first)) else { break };
        let (next_score, weighs_bye) = (scores.get(index + 1).copied(), bye_score >= Some(score));
        let bracket = Bracket {
            field: &field,
            score,
            next_score,
            bye_score,
            weighs_bye,
            top_score: top.score,
        };
        let made = pair_bracket(bracket, &open);
        open = without(&open, &made);
        pairs.extend(made);
    }
    Ok(seat(&field, pairs, open.first().copied()))
}

/// For an organiser who has no legal pairing left. It breaks as few rules as it can, and then keeps
/// scores close.
pub fn pair_anyhow(event: &Event) -> Result<Round, Unpairable> {
    let field = present(event)?;
    let bye = field.all.len();
    let best = matching::best(&Vec::from_iter(0..bye + bye % 2), |higher, lower, rewards| {
        let one = &field.all[higher];
        let Some(other) = field.all.get(lower) else {
            rewards.extend([(2, -i64::from(!one.may_get_bye)), (4, -i64::from(one.score))]);
            return true;
        };
        rewards.extend(field.obstacle(higher, lower).map(|obstacle| match obstacle {
            Obstacle::KeptApart => (0, -1),
            Obstacle::MetBefore => (1, -1),
            Obstacle::Colors => (3, -1),
        }));
        rewards.push((5, -i64::from(one.score - other.score).pow(2)));
        true
    });
    let (byes, pairs): (Pairs, Pairs) = best.into_iter().partition(|&(_, lower)| lower == bye);
    Ok(seat(&field, pairs, byes.first().map(|&(one, _)| one)))
}

fn present(event: &Event) -> Result<Field, Unpairable> {
    let done = event.rounds_paired();
    let is_unfinished = |&round: &usize| {
        event
            .players
            .iter()
            .any(|player| matches!(player.entry(round), Entry::Game { outcome: None, .. }))
    };
    if let Some(round) = (0..done).find(is_unfinished) {
        return Err(Unpairable::Unfinished(round + 1));
    }
    let field = Field::of(event, done, |player| event.players[player].rounds.len() <= done);
    if field.all.len() < 2 { Err(Unpairable::TooFew) } else { Ok(field) }
}

/// C5, and the proof that everyone can be paired.
fn lowest_bye(field: &Field, open: &[usize]) -> Result<Option<u32>, Unpairable> {
    let bye = field.all.len();
    let best = matching::best(open, |higher, lower, rewards| match lower == bye {
        true => {
            rewards.push((0, -i64::from(field.all[higher].score)));
            field.all[higher].may_get_bye
        }
        false => field.obstacle(higher, lower).is_none(),
    });
    let receiver =
        best.iter().find(|&&(_, lower)| lower == bye).map(|&(higher, _)| field.all[higher].score);
    if 2 * best.len() == open.len() { Ok(receiver) } else { Err(Unpairable::NoLegalPairing) }
}

fn pair_bracket(mut bracket: Bracket, open: &[usize]) -> Pairs {
    let own: Vec<_> = open.iter().copied().filter(|&one| bracket.holds(one)).collect();
    if bracket.weighs_bye {
        let best = bracket.solve(open, |_, _, _| true);
        // C9 is for a bracket whose one floater gets the bye.
        bracket.weighs_bye =
            own.len() == 1 + 2 * best.iter().filter(|&&(_, lower)| bracket.holds(lower)).count();
    }
    // Alone, the bracket is a far smaller graph. What is best for it is best outright if those
    // below could not do any better with other floaters.
    if !bracket.weighs_bye && own.len() < open.len() {
        let pairs = bracket.pair(own);
        if suits_the_rest(&bracket, &without(open, &pairs)) {
            return pairs;
        }
    }
    bracket.pair(open.to_vec())
}

/// Whether all the rest can be paired (C4), with each floater and all but one of the next bracket
/// paired in it (C8).
fn suits_the_rest(bracket: &Bracket, rest: &[usize]) -> bool {
    let best = matching::best(rest, |higher, lower, rewards| {
        if bracket.is_next(lower) {
            rewards.extend([(0, 1), (1, i64::from(bracket.holds(higher)))]);
        }
        !bracket.holds(lower) && bracket.may_meet(higher, lower)
    });
    let floaters = rest.iter().filter(|&&one| bracket.holds(one)).count();
    let next = rest.iter().filter(|&&one| bracket.is_next(one)).count();
    let in_next = || best.iter().filter(|&&(_, lower)| bracket.is_next(lower));
    let is_ideal = in_next().count() == (floaters + next) / 2
        && in_next().filter(|&&(higher, _)| bracket.holds(higher)).count() == floaters;
    2 * best.len() == rest.len() && (floaters == 0 || is_ideal)
}

/// Gives the colours, and orders the boards.
fn seat(field: &Field, mut pairs: Pairs, bye: Option<usize>) -> Round {
    let of = |place: usize| &field.all[place];
    pairs.sort_by_key(|&(higher, lower)| {
        (Reverse(of(higher).score), Reverse(of(lower).score), higher)
    });
    let seated = |(higher, lower)| {
        let (one, other) = (of(higher).player, of(lower).player);
        field.color(higher, lower).0.fold_wb((one, other), (other, one))
    };
    Round { pairs: pairs.into_iter().map(seated).collect(), bye: bye.map(|place| of(place).player) }
}
