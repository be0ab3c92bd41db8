//! Choosing a person's next puzzle, and what follows from their attempt at it.

mod mining;
mod runs;
pub mod supply;
pub mod tries;

use std::sync::Arc;

use app::calls::puzzles::{AnswerPuzzle, GetPuzzle, GetPuzzleHistory, GetPuzzleResults};
use app::play::Timestamp;
use app::ratings::RatingPoint;
use app::training::{
    Offered, Origin, Outcome, Puzzle, PuzzleChoice, PuzzleId, PuzzleResults, RunKind, Scored,
    Source, Theme, ThemeResult, TrainingFault,
};
use app::{PersonId, Result};
use rusqlite::Connection;

use super::{Trainer, cards};
use crate::limits::Activity;
use crate::routes::Routes;
use crate::time;
use supply::Supply;

const CARD: &str = "puzzle ";

pub fn routes(routes: Routes<Trainer>) -> Routes<Trainer> {
    routes
        .call(Trainer::next_puzzle)
        .call(Trainer::answer_puzzle)
        .call(Trainer::puzzle_results)
        .call(Trainer::puzzle_history)
        .call(Trainer::start_run)
        .call(Trainer::end_run)
        .call(Trainer::mine)
}

/// The missed puzzles that are due, longest first.
pub fn due(db: &Connection, supply: &Supply, person: PersonId) -> rusqlite::Result<Vec<Puzzle>> {
    let now = time::timestamp();
    let mut due: Vec<_> =
        cards::due_dates(db, person, CARD)?.into_iter().filter(|&(_, at)| at <= now).collect();
    due.sort_by_key(|&(_, at)| at);
    let ids = due.into_iter().filter_map(|(card, _)| card.strip_prefix(CARD)?.parse().ok());
    ids.filter_map(|id| supply.get(id).transpose()).collect()
}

/// Only a puzzle that has been missed has a card. Says whether this one has.
fn schedule(
    db: &Connection,
    person: PersonId,
    id: PuzzleId,
    outcome: &Outcome,
    now: Timestamp,
) -> rusqlite::Result<bool> {
    let card = format!("{CARD}{id}");
    let has_card = *outcome != Outcome::Solved || cards::exists(db, person, &card)?;
    if has_card {
        cards::rate(
            db,
            person,
            &card,
            cards::grade(
                matches!(outcome, Outcome::Solved | Outcome::Hinted),
                *outcome == Outcome::Hinted,
            ),
            now,
        )?;
    }
    Ok(has_card)
}

fn choose(
    db: &Connection,
    supply: &mut Supply,
    person: PersonId,
    choice: PuzzleChoice,
    rating: u16,
) -> rusqlite::Result<Option<Puzzle>> {
    let PuzzleChoice { source, theme, difficulty } = choice;
    if source == Source::Missed || source == Source::All && theme.is_none() {
        let missed = due(db, supply, person)?.into_iter().next();
        if missed.is_some() || source == Source::Missed {
            return Ok(missed);
        }
    }
    let target = difficulty.target(rating);
    match supply.pick(source, theme, target, |id| tries::is_new(db, person, id).unwrap_or(true))? {
        None => supply.pick(source, theme, target, |_| true),
        new => Ok(new),
    }
}

impl Trainer {
    pub(super) async fn with_supply<T: Send + 'static>(
        &self,
        work: impl FnOnce(&Connection, &mut Supply) -> rusqlite::Result<T> + Send + 'static,
    ) -> Result<T> {
        let shelf = self.resources.data.lichess_puzzles();
        self.database().read(move |db| work(db, &mut Supply::open(db, &shelf))).await
    }

    async fn next_puzzle(
        self: Arc<Self>,
        caller: PersonId,
        GetPuzzle { choice, id }: GetPuzzle,
    ) -> Result<Offered> {
        let offer = self.with_supply(move |db, supply| {
            let rating = tries::rating(db, caller, time::timestamp())?.shown();
            let puzzle = match id.map_or(Ok(None), |id| supply.get(id))? {
                None => choose(db, supply, caller, choice, rating.points)?,
                named => named,
            };
            let mut themes = Vec::new();
            for theme in Theme::all() {
                themes.extend((supply.available(choice.source, Some(theme))? > 0).then_some(theme));
            }
            let is_new =
                puzzle.as_ref().map_or(Ok(false), |puzzle| tries::is_new(db, caller, puzzle.id))?;
            Ok(Offered { puzzle, is_new, rating, themes })
        });
        offer.await
    }

    async fn answer_puzzle(
        self: Arc<Self>,
        caller: PersonId,
        AnswerPuzzle { id, attempt }: AnswerPuzzle,
    ) -> Result<Scored> {
        self.resources.limits.check(Activity::Training, caller)?;
        let puzzle = self
            .with_supply(move |_, supply| supply.get(id))
            .await?
            .ok_or(TrainingFault::NotFound)?;
        let outcome = puzzle.task.outcome(&attempt);
        self.mark_trainees(vec![caller]).await?;
        let write = self.database().write(move |db| {
            let now = time::timestamp();
            let before = tries::rating(db, caller, now)?.shown();
            tries::record(
                db,
                caller,
                &puzzle,
                (outcome != Outcome::Hinted).then_some(outcome == Outcome::Solved),
                now,
            )?;
            let rating = tries::rating(db, caller, now)?.shown();
            Ok(Scored {
                rating,
                change: rating.points as i16 - before.points as i16,
                returns: schedule(db, caller, id, &outcome, now)?,
            })
        });
        write.await
    }

    async fn puzzle_history(
        self: Arc<Self>,
        caller: PersonId,
        _: GetPuzzleHistory,
    ) -> Result<Vec<RatingPoint>> {
        self.database().read(move |db| tries::history(db, caller)).await
    }

    async fn puzzle_results(
        self: Arc<Self>,
        caller: PersonId,
        _: GetPuzzleResults,
    ) -> Result<PuzzleResults> {
        let (unmined, is_mining) =
            (self.unmined().await?.len() as u32, self.mining.available_permits() == 0);
        let read = self.with_supply(move |db, supply| {
            let tried = tries::by_themes(db, caller)?;
            let result = |theme: Theme| {
                let own = tried.iter().filter(|(themes, ..)| themes & theme.bit() != 0);
                let (tried, solved) = own.fold((0, 0), |sum, one| (sum.0 + one.1, sum.1 + one.2));
                Ok(ThemeResult {
                    theme,
                    available: supply.available(Source::All, Some(theme))?,
                    tried,
                    solved,
                })
            };
            Ok(PuzzleResults {
                rating: tries::rating(db, caller, time::timestamp())?.shown(),
                history: tries::history(db, caller)?,
                themes: Theme::all().map(result).collect::<rusqlite::Result<_>>()?,
                best_timed: runs::best(db, caller, RunKind::Timed)?,
                best_streak: runs::best(db, caller, RunKind::Streak)?,
                built_in: supply.count(Origin::Rookery, None)?,
                lichess: supply.count(Origin::Lichess, None)?,
                club: supply.count(Origin::Club, None)?,
                unmined,
                is_mining,
            })
        });
        read.await
    }
}
