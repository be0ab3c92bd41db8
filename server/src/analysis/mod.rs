//! The analysis board's server: live analysis, and opening and saving annotated games.

mod live;

use app::analysis::{AnalysisFault, Edition, FEED_PATH, Opened, Saved};
use app::library::{LibraryId, Owner};
use app::play::Timestamp;
use app::services::AnalysisService;
use app::{Error, GameId, PersonId, Result};
use async_trait::async_trait;
use axum::Extension;
use axum::extract::State;
use axum::extract::ws::WebSocketUpgrade;
use axum::response::Response;
use axum::routing::get;
use rules::Color;
use rules::clock::Millis;
use rules::game::Seat;
use rules::pgn::{self, Cause, PgnError, PgnGame};

use self::live::Searches;
use crate::http::{Routes, feed};
use crate::limits::Activity;
use crate::people::Visitor;
use crate::play::{PgnFile, courtesy};
use crate::services::{Parts, Services};
use crate::shelves::{Desk, fault};
use crate::store::games;

/// Each reads a whole game.
const MAX_CALLS: usize = 8;

/// A longer wait for a move of an untimed game was a break, and is not counted as thought.
const LONGEST_THOUGHT: Millis = Millis::from_secs(15 * 60);

pub struct Analyst {
    parts: Parts,
    calls: Desk,
    searches: Searches,
}

impl Analyst {
    pub fn new(parts: &Parts) -> Self {
        Self {
            parts: parts.clone(),
            calls: Desk::new(&parts.library, MAX_CALLS),
            searches: Searches::default(),
        }
    }
}

#[async_trait]
impl AnalysisService for Analyst {
    async fn library_game(&self, caller: PersonId, id: LibraryId) -> Result<Opened> {
        self.calls.run(move |library| library.open_game(Owner::Person(caller), id)).await
    }

    async fn played_game(&self, caller: PersonId, game: GameId) -> Result<Opened> {
        let store = &self.parts.store;
        courtesy::refuse_running_game(store, game).await?;
        let played = store.read(move |db| games::load(db, game)).await?.ok_or(Error::NoSuchGame)?;
        let holds = |color| played.info.holds(caller, Seat::first_board(color));
        let played_black = holds(Color::Black) && !holds(Color::White);
        let time_used = match played.info.time_control {
            Some(_) => Vec::new(),
            None => time_used(&store.read(move |db| games::move_instants(db, game)).await?),
        };
        let work = self.calls.try_run(move |library| {
            let opened = match library.open_played(Owner::Person(caller), game).map_err(fault)? {
                Some(opened) => opened,
                None => Opened { pgn: PgnFile::of(played)?.game.to_pgn(), ..Opened::default() },
            };
            Ok(Opened { played_black, time_used, ..opened })
        });
        work.await
    }

    async fn save(
        &self,
        caller: PersonId,
        pgn: String,
        base: Option<Edition>,
        collection: String,
    ) -> Result<Saved> {
        self.parts.limits.check(Activity::Import, caller)?;
        let work = self.calls.try_run(move |library| {
            let game = only_game(&pgn)?;
            library
                .save_notes(Owner::Person(caller), &game, base.as_ref(), &collection)
                .map_err(fault)
        });
        work.await
    }
}

/// The time since the move before, for each move. The first follows none.
fn time_used(instants: &[Timestamp]) -> Vec<Option<Millis>> {
    let gap = |index: usize| {
        let gap = instants[index].0 - instants[index.checked_sub(1)?].0;
        Some(Millis(gap.try_into().ok()?)).filter(|&gap| gap <= LONGEST_THOUGHT)
    };
    (0..instants.len()).map(gap).collect()
}

fn only_game(text: &str) -> Result<PgnGame> {
    let mut games = pgn::read(text);
    match games.next() {
        Some(Ok(game)) if game.bughouse.is_none() && games.next().is_none() => Ok(game),
        Some(Err(PgnError { cause: Cause::TooLarge | Cause::TooManyMoves, .. })) => {
            Err(Error::TooLarge { limit: pgn::MAX_GAME_BYTES as u64 })
        }
        Some(Err(PgnError { cause: Cause::TagTooLong, .. })) => {
            Err(AnalysisFault::TagTooLong.into())
        }
        _ => Err(AnalysisFault::NotOneGame.into()),
    }
}

pub fn routes() -> Routes {
    vec![(FEED_PATH, get(upgrade))]
}

async fn upgrade(
    State(services): State<Services>,
    Extension(visitor): Extension<Visitor>,
    upgrade: WebSocketUpgrade,
) -> Response {
    let (analyst, person) = (services.analyst, visitor.person);
    feed::serve(upgrade, visitor, move |question| {
        analyst.searches.start(&analyst.parts, person, question)
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_break_and_a_clock_set_back_are_not_thought() {
        let instants = [5_000, 7_500, 3_600_000, 3_599_000, 3_600_000].map(Timestamp);
        assert_eq!(
            time_used(&instants),
            [None, Some(Millis(2_500)), None, None, Some(Millis(1_000))]
        );
    }
}
