//! The analysis board's server: live analysis, and opening and saving annotated games.

mod live;

use std::sync::Arc;

use app::analysis::{AnalysisFault, FEED_PATH, Opened, PeoplesMoves, Question, Saved};
use app::calls::Access;
use app::calls::analysis::{OpenLibraryGame, OpenPlayedGame, Predict, SaveNotes};
use app::library::Owner;
use app::play::Timestamp;
use app::{Error, PersonId, Result};
use axum::Extension;
use axum::extract::State;
use axum::extract::ws::WebSocketUpgrade;
use axum::response::Response;
use axum::routing::get;
use rookery_library::Library;
use rules::clock::Millis;
use rules::game::Seat;
use rules::pgn::{self, Cause, PgnError, PgnGame};
use rules::{ByColor, Color, Variant};

use self::live::Searches;
use crate::library::{LibraryTurns, fault};
use crate::limits::Activity;
use crate::people::Visitor;
use crate::play::{PgnFile, engine_ban, games};
use crate::policy::Permission;
use crate::resources::Resources;
use crate::reviews::faults;
use crate::routes::Routes;
use crate::sockets::feed;
use crate::training::Trainer;

/// Each reads a whole game.
const MAX_CALLS: usize = 8;

/// A longer wait for a move of an untimed game was a break, and is not counted as thought.
const LONGEST_THOUGHT: Millis = Millis::from_secs(15 * 60);

pub struct Analyst {
    resources: Resources,
    calls: LibraryTurns,
    searches: Searches,
    trainer: Arc<Trainer>,
}

pub fn routes() -> Routes<Analyst> {
    Routes::new()
        .call(Analyst::library_game)
        .call(Analyst::played_game)
        .call(Analyst::save)
        .call(Analyst::predict)
        .stream(FEED_PATH, Access::Visitor, get(upgrade))
}

impl Analyst {
    pub fn new(resources: &Resources, trainer: Arc<Trainer>) -> Self {
        Self {
            resources: resources.clone(),
            calls: LibraryTurns::new(&resources.library, MAX_CALLS),
            searches: Searches::default(),
            trainer,
        }
    }

    async fn predict(
        self: Arc<Self>,
        caller: PersonId,
        Predict { rating, fen, moves }: Predict,
    ) -> Result<PeoplesMoves> {
        let Resources { limits, policy, database, nets, .. } = &self.resources;
        limits.check(Activity::EngineWork, caller)?;
        policy.require(caller, Permission::EngineHelp)?;
        let (line, _) =
            Question { fen, variant: Variant::Standard, moves, lines: 1, threat: false }
                .validate()?;
        engine_ban::refuse_running_position(database, caller, line.position()).await?;
        let found = nets.predict(rating, &line).await.map_err(faults::of_engine)?;
        let moves = found
            .chances
            .iter()
            .map(|&(legal, _)| (line.position().uci(legal), found.percent_for(legal)));
        Ok(PeoplesMoves {
            rating: found.net,
            moves: moves.filter(|&(_, percent)| percent > 0).collect(),
        })
    }

    async fn library_game(
        self: Arc<Self>,
        caller: PersonId,
        OpenLibraryGame { game: id }: OpenLibraryGame,
    ) -> Result<Opened> {
        let read = self.calls.run(move |library| {
            let (opened, mut row) = (library.open_game(Owner::Person(caller), id)?, None);
            let id = opened.edition.as_ref().map_or(id, |edition| edition.game);
            library.outline(&[id], |outline| row = Some(outline.row))?;
            Ok((opened, row))
        });
        let (opened, row) = read.await?;
        let sides = match row {
            Some(row) => self.trainer.sides_of(caller, row).await?,
            None => ByColor::default(),
        };
        Ok(Opened { played_black: sides.black && !sides.white, ..opened })
    }

    async fn played_game(
        self: Arc<Self>,
        caller: PersonId,
        OpenPlayedGame { game }: OpenPlayedGame,
    ) -> Result<Opened> {
        let database = &self.resources.database;
        engine_ban::refuse_running_game(database, game).await?;
        let played = games::require(database, game).await?;
        let holds = |color| played.info.holds(caller, Seat::first_board(color));
        let played_black = holds(Color::Black) && !holds(Color::White);
        let time_used = match played.info.time_control {
            Some(_) => Vec::new(),
            None => time_used(&database.read(move |db| games::move_instants(db, game)).await?),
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
        self: Arc<Self>,
        caller: PersonId,
        SaveNotes { pgn, base, collection, retag }: SaveNotes,
    ) -> Result<Saved> {
        self.resources.limits.check(Activity::Import, caller)?;
        let work = self.calls.try_run(move |library| {
            let game = only_game(&pgn)?;
            let save = if retag { Library::save_tags } else { Library::save_notes };
            save(library, Owner::Person(caller), &game, base.as_ref(), &collection).map_err(fault)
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

async fn upgrade(
    State(analyst): State<Arc<Analyst>>,
    Extension(visitor): Extension<Visitor>,
    upgrade: WebSocketUpgrade,
) -> Response {
    let person = visitor.person;
    feed::serve(upgrade, visitor, move |question| {
        analyst.searches.start(&analyst.resources, person, question)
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
