//! A person's exercises. They are drawn afresh from the reviews each time and only the schedule is
//! stored, so a deleted game or a name given up takes its exercises with it.

use std::collections::HashSet;

use app::analysis::Findability;
use app::library::LibraryId;
use app::play::Timestamp;
use app::review::{Answered, Attempt, Exercise, GameRef, ReviewFault, Training};
use app::{PersonId, Result};
use rookery_library::insights::FoldedName;
use rs_fsrs::Rating;
use rules::{Color, Line};

use super::{Trainer, cards};
use crate::insights::career::{Appearance, MAX_GAMES};
use crate::insights::{figures, names};
use crate::reviews::digest::ExerciseKey;
use crate::reviews::key::Key;
use crate::reviews::reports;
use crate::time;

/// How many of the latest new exercises are looked at for a findable one.
const WEIGHED: usize = 20;

/// Each is a game and a ply, from the latest game.
pub struct Exercises {
    pub due: Vec<(Timestamp, (LibraryId, usize))>,
    pub new: Vec<(LibraryId, usize)>,
    later: Vec<Timestamp>,
}

impl Trainer {
    pub async fn exercises(&self, person: PersonId, games: &[Appearance]) -> Result<Exercises> {
        let due_dates = self.database().read(move |db| cards::due_dates(db, person, "")).await?;
        let (now, mut seen) = (time::timestamp(), HashSet::new());
        let (mut due, mut new, mut later) = (Vec::new(), Vec::new(), Vec::new());
        for game in games.iter().rev() {
            for slip in game.showing.iter().flat_map(|showing| &showing.slips) {
                let Some(exercise) =
                    slip.exercise.as_ref().filter(|&exercise| seen.insert(exercise))
                else {
                    continue;
                };
                match due_dates.get(&exercise.0) {
                    None => new.push((game.id, slip.ply)),
                    Some(&at) if at <= now => due.push((at, (game.id, slip.ply))),
                    Some(&at) => later.push(at),
                }
            }
        }
        Ok(Exercises { due, new, later })
    }

    pub async fn next_exercise(&self, person: PersonId) -> Result<Training> {
        let games = self.insights.own_games(person, MAX_GAMES).await?;
        let Exercises { due, new, later } = self.exercises(person, &games).await?;
        let exercise = match due.iter().min() {
            Some(&(_, (game, ply))) => {
                self.exercise(game, ply, false).await?.map(|(found, _)| found)
            }
            None => self.first_findable(person, &new).await?,
        };
        let unreviewed = games.iter().filter(|game| game.lacks_review()).map(|game| game.key);
        Ok(Training {
            exercise,
            due: due.len() as u32,
            new: new.len() as u32,
            later: later.len() as u32,
            next_due: later.into_iter().min(),
            unreviewed: unreviewed.collect::<HashSet<_>>().len() as u32,
            aliases: self.insights.names_of(person).await?,
        })
    }

    /// The first of these that people of this person's strength often find, or else the very first.
    async fn first_findable(
        &self,
        person: PersonId,
        new: &[(LibraryId, usize)],
    ) -> Result<Option<Exercise>> {
        let (rating, mut first) = (self.strength_of(person).await?, None);
        for &(game, ply) in new.iter().take(WEIGHED) {
            let Some((exercise, line)) = self.exercise(game, ply, true).await? else { continue };
            let chance = self.chance_to_find(&line, ply, &exercise.reviewed, rating).await;
            if chance.is_none_or(Findability::is_findable) {
                return Ok(Some(exercise));
            }
            first.get_or_insert(exercise);
        }
        Ok(first)
    }

    /// With its game's moves. `None` if the game has just been erased.
    async fn exercise(
        &self,
        game: LibraryId,
        ply: usize,
        is_new: bool,
    ) -> Result<Option<(Exercise, Line)>> {
        let Some(outline) = self.outline(game).await? else { return Ok(None) };
        let key = Key::of(&outline.line);
        let review = self.reviews.database.read(move |db| reports::load(db, key)).await?;
        let reviewed = review.and_then(|review| review.moves.into_iter().nth(ply - 1)?);
        let last_move = figures::moment(&outline.line, ply - 1).map(|moment| moment.played);
        let parts = figures::moment(&outline.line, ply).zip(reviewed);
        let game = outline.row;
        Ok(parts.map(|(mistake, reviewed)| {
            (Exercise { game, mistake, last_move, reviewed, is_new }, outline.line)
        }))
    }

    pub async fn outline(
        &self,
        game: LibraryId,
    ) -> Result<Option<rookery_library::insights::Outline>> {
        let read = self.reviews.scans.run(move |library| {
            let mut found = None;
            library.outline(&[game], |outline| found = Some(outline)).map(|()| found)
        });
        read.await
    }

    pub async fn answer_exercise(
        &self,
        person: PersonId,
        game: GameRef,
        ply: usize,
        attempt: Attempt,
    ) -> Result<Answered> {
        let (loaded, review) = self.reviews.reviewed(game).await?;
        if !review.reviewed().any(|(index, one)| index + 1 == ply && one.is_exercise()) {
            return Err(ReviewFault::NothingToRetry.into());
        }
        let exercise = ExerciseKey::of(loaded.line.position_at(ply - 1));
        let (trial, rating) = match attempt {
            Attempt::GaveUp => (None, Rating::Again),
            Attempt::Move { uci, hinted } => {
                let trial = self.reviews.judge(person, (loaded.line, &review), ply, uci).await?;
                let rating = cards::grade(trial.verdict.is_right(), hinted);
                (Some(trial), rating)
            }
        };
        self.mark_trainees(vec![person]).await?;
        let now = time::timestamp();
        let due = self
            .reviews
            .database
            .write(move |db| cards::rate(db, person, &exercise.0, rating, now))
            .await?;
        let returns_in_seconds = u32::try_from((due.0 - now.0) / 1000).unwrap_or(u32::MAX);
        Ok(Answered { trial, returns_in_seconds })
    }

    /// Keeps the name as the library spells it.
    pub async fn adopt(&self, person: PersonId, name: String) -> Result<()> {
        let name = FoldedName::of(&name);
        let wanted = name.clone();
        let games = self.reviews.scans.run(move |library| library.games_named(&wanted)).await?;
        let latest = self.outline(*games.last().ok_or(ReviewFault::NoSuchPlayer)?).await?;
        let spelling = latest.and_then(|game| {
            let side = Color::ALL.into_iter().find(|&side| name.plays(&game.row, side))?;
            game.row.players[side].name.clone()
        });
        let spelling = spelling.ok_or(ReviewFault::NoSuchPlayer)?;
        self.mark_trainees(vec![person]).await?;
        self.database().try_write(move |db| names::add(db, person, &spelling)).await
    }

    /// The schedule is kept, in case the name is adopted again.
    pub async fn disown(&self, person: PersonId, name: String) -> Result<()> {
        self.reviews.database.write(move |db| names::remove(db, person, &name)).await
    }
}
