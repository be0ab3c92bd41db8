//! A tournament as its pages show it.

use app::play::Timestamp;
use app::tournament::{Board, Row, Stage, Tournament};
use pairing::standings::Table;
use pairing::{Bye, Entry};

use super::chores::BREAK_MILLIS;
use super::state::State;

/// Of an arena's finished games. A director has them all, to correct any.
const LATEST_SHOWN: usize = 60;

impl State {
    /// Without a round that has not started.
    pub fn standings(&self) -> Vec<Row> {
        if self.is_arena() {
            return self.arena_standings();
        }
        let rounds =
            self.head.round - u8::from(self.head.round > 0 && !self.has_started(self.head.round));
        let (mut event, mut struck) = (self.event(rounds), Vec::new());
        // Who leaves a round robin with under half their games played is struck out, games and all.
        if self.settings().format.is_round_robin() {
            let games = self.rounds()
                - self.rounds() / self.entrants.len().max(1) * (self.entrants.len() % 2);
            let has_few = |&place: &usize| {
                2 * event.players[place].rounds.iter().filter_map(|entry| entry.game()).count()
                    < games
            };
            struck.extend(
                (0..self.entrants.len())
                    .filter(|&place| self.entrants[place].has_withdrawn)
                    .filter(has_few),
            );
        }
        for (place, player) in event.players.iter_mut().enumerate() {
            let is_void = |entry: &&mut Entry| {
                entry
                    .opponent()
                    .is_some_and(|other| struck.contains(&other) || struck.contains(&place))
            };
            player
                .rounds
                .iter_mut()
                .filter(is_void)
                .for_each(|entry| *entry = Entry::Bye(Bye::Zero));
        }
        let mut rows = Table::of(&event).standings(&event.order);
        let struck_ranks: Vec<_> =
            rows.extract_if(.., |row| struck.contains(&row.player)).map(|row| row.rank).collect();
        let row = |row: pairing::standings::Standing| Row {
            entrant: self.entrants[row.player].id,
            rank: (row.rank - struck_ranks.iter().filter(|&&rank| rank < row.rank).count()) as u32,
            values: row.values,
            sheet: Vec::new(),
        };
        rows.into_iter().map(row).collect()
    }

    /// When an arena ends, or a round starts by itself.
    pub fn due_at(&self) -> Option<Timestamp> {
        match self.head.stage {
            Stage::Playing => self.head.ends_at,
            Stage::Published if self.settings().automatic && self.head.round > 1 => {
                Some(Timestamp(self.head.since.0 + BREAK_MILLIS))
            }
            _ => None,
        }
    }

    /// `time_left` is for whoever sends it to fill in.
    pub fn view(&self, is_for_director: bool) -> Tournament {
        let mut public = self.clone();
        if self.head.stage == Stage::Draft
            && !is_for_director
            && public.discard(self.head.round, self.head.since).is_ok()
        {
            return public.view(false);
        }
        let first_shown = if self.is_arena() && !is_for_director {
            self.pairings.len().saturating_sub(LATEST_SHOWN)
        } else {
            0
        };
        let shown = self
            .pairings
            .iter()
            .enumerate()
            .filter(|(index, one)| *index >= first_shown || one.is_in_play());
        Tournament {
            id: self.id,
            owner: self.owner,
            stage: self.head.stage,
            round: self.head.round,
            boards: shown
                .map(|(_, one)| Board { result: one.result(), ..one.board.clone() })
                .collect(),
            standings: self.standings(),
            apart: if is_for_director { public.head.apart } else { Vec::new() },
            warnings: if is_for_director { self.warnings() } else { Vec::new() },
            time_left: None,
            collection: self.collection,
            settings: public.head.settings,
            entrants: public.entrants,
        }
    }
}
