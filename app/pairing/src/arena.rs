//! Arenas, as on lichess: points for streaks and berserk, and new games as soon as players are free.

use std::cmp::Reverse;

use rules::Color;

use crate::{Outcome, matching};

/// What stands for the rating of someone who has none.
pub const USUAL_RATING: u16 = 1500;
/// After this many seconds of waiting, two may meet twice running.
const PATIENCE_SECONDS: u32 = 40;
/// A pair that has met costs as much more as one that is this many places further apart.
const REPEAT_PLACES: i64 = 6;

/// One player's game, in the order that they played them.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Game {
    pub outcome: Outcome,
    pub plies: u32,
    pub is_berserk: bool,
    pub opponent_rating: u16,
}

/// The points for each game.
pub fn sheet(games: &[Game]) -> Vec<u8> {
    let points = |(index, game): (usize, &Game)| {
        let earlier = || games[..index].iter().rev().map(|game| game.outcome);
        let factor = if is_on_streak(&games[..index]) { 2 } else { 1 };
        let draws_again =
            earlier().find(|&outcome| outcome != Outcome::Loss) == Some(Outcome::Draw);
        match game.outcome {
            Outcome::Win => 2 * factor + u8::from(game.is_berserk && game.plies >= 14),
            Outcome::Draw if game.plies >= if draws_again { 60 } else { 20 } => factor,
            _ => 0,
        }
    };
    games.iter().enumerate().map(points).collect()
}

/// Whether the next game counts double.
pub fn is_on_streak(games: &[Game]) -> bool {
    games.last_chunk::<2>().is_some_and(|last| last.iter().all(|game| game.outcome == Outcome::Win))
}

/// The opponents' mean rating, with 500 more for each win and 500 less for each loss. A forfeit,
/// in which a side never moved, says nothing of it.
pub fn performance(games: &[Game]) -> Option<i32> {
    let played = games.iter().filter(|game| game.plies >= 2);
    let sum: i32 = played
        .clone()
        .map(|game| i32::from(game.opponent_rating) + 500 * (game.outcome as i32 - 1))
        .sum();
    sum.max(0).checked_div(played.count() as i32)
}

#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Waiting {
    /// Whatever tells them from the others.
    pub id: usize,
    /// From 1.
    pub rank: usize,
    pub rating: u16,
    pub seconds: u32,
    /// Two bots do not meet, since they would play faster than people can.
    pub is_bot: bool,
    /// Their opponents and their own colours so far.
    pub games: Vec<(usize, Color)>,
}

/// The pairs of ids that start now, White first. `active` counts those who wait or play.
pub fn pair(waiting: &[Waiting], active: usize) -> Vec<(usize, usize)> {
    let worst = waiting.iter().map(|one| one.rank).max().unwrap_or(1) as i64;
    let best = matching::best(&Vec::from_iter(0..waiting.len()), |one, other, rewards| {
        let (one, other) = (&waiting[one], &waiting[other]);
        let factor = 300 + 1700 * (worst - one.rank.min(other.rank) as i64) / worst;
        let meetings =
            one.games.iter().filter(|&&(opponent, _)| opponent == other.id).count() as i64;
        let places = one.rank.abs_diff(other.rank) as i64 + REPEAT_PLACES * meetings;
        // Whoever is left out is a bot, or has not been waiting long.
        let urgency =
            |side: &Waiting| if side.is_bot { 0 } else { 1 + i64::from(side.seconds / 5) };
        rewards.extend([
            (0, urgency(one) + urgency(other)),
            (1, -places * factor - i64::from(one.rating.abs_diff(other.rating))),
        ]);
        let has_waited = one.seconds.min(other.seconds) >= PATIENCE_SECONDS;
        !(one.is_bot && other.is_bot) && (active <= 2 || has_waited || !are_barred(one, other))
    });
    let seated = |(one, other): (usize, usize)| {
        let mut both = [&waiting[one], &waiting[other]];
        let lean =
            |side: &Waiting| side.games.iter().map(|(_, color)| color.fold_wb(1, -1)).sum::<i32>();
        both.sort_by_key(|side| {
            (
                run_of_three(side).map_or(0, |color| color.fold_wb(1, -1)),
                lean(side),
                side.games.last().map(|(_, color)| color.is_white()),
                Reverse(side.rank),
            )
        });
        (both[0].id, both[1].id)
    };
    best.into_iter().map(seated).collect()
}

fn are_barred(one: &Waiting, other: &Waiting) -> bool {
    let just_met =
        |side: &Waiting, id| side.games.last().is_some_and(|&(opponent, _)| opponent == id);
    just_met(one, other.id)
        || just_met(other, one.id)
        || run_of_three(one).is_some() && run_of_three(one) == run_of_three(other)
}

fn run_of_three(side: &Waiting) -> Option<Color> {
    let [(_, first), (_, second), (_, third)] = *side.games.last_chunk()?;
    (first == second && second == third).then_some(first)
}
