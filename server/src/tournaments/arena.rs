//! An arena's clock, its standings, and its next games.

use std::cmp::Reverse;

use app::play::Timestamp;
use app::tournament::{Row, Stage, TournamentFault, Who};
use app::{PersonId, Result};
use pairing::arena::{self, Game, USUAL_RATING, Waiting};
use rules::Color;

use super::state::State;

/// No game begins in the last moments, since it could not end in time.
const LAST_CALL_MILLIS: i64 = 15_000;
const SEEN_EVERY_MILLIS: i64 = 10_000;

impl State {
    pub fn start_arena(&mut self, now: Timestamp) -> Result<()> {
        if self.head.stage == Stage::Open {
            if self.entrants.len() < 2 {
                return Err(TournamentFault::TooFew.into());
            }
            self.head.ends_at =
                Some(Timestamp(now.0 + 60_000 * i64::from(self.settings().minutes)));
            self.go_to(Stage::Playing, now);
        }
        Ok(())
    }

    /// Gives an arena back the time for which the server was down, up to `up_since`.
    pub fn keep_arena_time(&mut self, up_since: Timestamp, now: Timestamp) {
        let Some(ends_at) = self.head.ends_at else { return };
        let seen_at = self.head.seen_at.unwrap_or(self.head.since);
        if seen_at < up_since || seen_at.0 + SEEN_EVERY_MILLIS <= now.0 {
            self.head.ends_at = Some(Timestamp(ends_at.0 + (up_since.0 - seen_at.0).max(0)));
            self.head.seen_at = Some(now);
        }
    }

    pub fn arena_standings(&self) -> Vec<Row> {
        let (places, mut games) = (self.places(), vec![Vec::new(); self.entrants.len()]);
        for pairing in &self.pairings {
            let in_time =
                pairing.progress.is_none_or(|game| Some(game.changed_at) <= self.head.ends_at);
            let Some(result) = pairing.result().filter(|_| in_time) else { continue };
            for (side, is_berserk) in Color::ALL.into_iter().zip(pairing.berserk) {
                let opponent_rating = self.entrants[places[&pairing.board.entrant(!side)]]
                    .rating
                    .unwrap_or(USUAL_RATING);
                let plies = pairing.progress.map_or(0, |game| game.plies);
                games[places[&pairing.board.entrant(side)]].push(Game {
                    outcome: result.outcome(side),
                    plies,
                    is_berserk,
                    opponent_rating,
                });
            }
        }
        let figures = self.entrants.iter().zip(&games).map(|(entrant, games)| {
            let sheet = arena::sheet(games);
            (
                (sheet.iter().copied().map(u32::from).sum::<u32>(), arena::performance(games)),
                entrant.id,
                sheet,
            )
        });
        let mut figures: Vec<_> = figures.collect();
        figures.sort_by_key(|&(score, ..)| Reverse(score));
        let row = |&(score, entrant, ref sheet): &((u32, Option<i32>), _, Vec<u8>)| Row {
            entrant,
            rank: figures.partition_point(|other| other.0 > score) as u32 + 1,
            values: vec![Some(score.0.into()), score.1.map(f64::from)],
            sheet: sheet.clone(),
        };
        figures.iter().map(row).collect()
    }

    /// Pairs those who are free and have the tournament's page open.
    pub fn pair_arena(&mut self, is_looking: impl Fn(PersonId) -> bool, now: Timestamp) {
        if self.head.ends_at < Some(Timestamp(now.0 + LAST_CALL_MILLIS)) {
            return;
        }
        let (places, mut playing) = (self.places(), vec![false; self.entrants.len()]);
        let seconds_since = |at: Timestamp| ((now.0 - at.0).max(0) / 1000) as u32;
        let mut all: Vec<_> = (0..self.entrants.len())
            .map(|id| Waiting { id, seconds: seconds_since(self.head.since), ..Waiting::default() })
            .collect();
        // Before anyone has a point, the order is that of the ratings.
        for (rank, row) in (1..).zip(self.arena_standings()) {
            let (entrant, one) =
                (&self.entrants[places[&row.entrant]], &mut all[places[&row.entrant]]);
            (one.rank, one.rating, one.is_bot) =
                (rank, entrant.rating.unwrap_or(USUAL_RATING), matches!(entrant.who, Who::Bot(_)));
        }
        for (pairing, side) in
            self.pairings.iter().flat_map(|one| Color::ALL.map(|side| (one, side)))
        {
            let [own, other] = [side, !side].map(|side| places[&pairing.board.entrant(side)]);
            all[own].games.push((other, side));
            all[own].seconds =
                seconds_since(pairing.progress.map_or(pairing.at, |game| game.changed_at));
            // A board whose result a director has taken back is off the screens, and gets no new game.
            playing[own] = pairing.is_in_play() && pairing.board.on_screen;
        }
        let is_in = |one: &Waiting| self.entrants[one.id].is_in(self.settings());
        // Someone who is looking at the game that they have just finished will soon be back.
        let is_about = |one: &Waiting| {
            playing[one.id]
                || one.seconds < 20
                || self.entrants[one.id].who.person().is_none_or(&is_looking)
        };
        let active = all.iter().filter(|one| is_in(one) && is_about(one)).count();
        all.retain(|one| {
            is_in(one)
                && !playing[one.id]
                && self.entrants[one.id].who.person().is_none_or(&is_looking)
        });
        for (white, black) in arena::pair(&all, active) {
            let sides = [&self.entrants[white], &self.entrants[black]];
            let (pair, berserk) = (
                sides.map(|one| one.id),
                sides.map(|one| one.is_berserk && self.settings().berserk),
            );
            self.seat(pair, now).berserk = berserk;
        }
    }
}
