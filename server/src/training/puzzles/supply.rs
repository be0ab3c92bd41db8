//! All the puzzles that a club has: Rookery's, lichess's if they were added, and its own.

use std::path::Path;

use app::training::{Origin, Puzzle, PuzzleId, Source, Theme};
use fastrand::Rng;
use puzzles::{Shelf, built_in};
use rusqlite::{Connection, OptionalExtension, Result, params};

use crate::database::column::Text;

/// A puzzle is drawn from those within this many points of the rating, while there are any.
const SPREAD: u16 = 100;

pub struct Supply<'a> {
    db: &'a Connection,
    /// It is opened for each call, so puzzles that have just been added are there.
    shelf: Option<Shelf>,
    dice: Rng,
}

impl<'a> Supply<'a> {
    /// A damaged shelf takes none of the other puzzles with it.
    pub fn open(db: &'a Connection, shelf: &Path) -> Self {
        let opened =
            Shelf::open(shelf).inspect_err(|cause| tracing::warn!("{}: {cause}", shelf.display()));
        Self { db, shelf: opened.ok().flatten(), dice: Rng::new() }
    }

    pub fn get(&self, id @ PuzzleId(origin, number): PuzzleId) -> Result<Option<Puzzle>> {
        match origin {
            Origin::Rookery => Ok(built_in::all().get(number as usize).cloned()),
            Origin::Lichess => self.shelf.as_ref().map_or(Ok(None), |shelf| shelf.get(number)),
            Origin::Club => {
                let mut query = self.db.prepare_cached(
                    "SELECT task, rating, themes FROM club_puzzle WHERE number = ?",
                )?;
                let found = query.query_row([number], |row| row.try_into()).optional()?;
                Ok(found.map(|(Text(task), rating, themes)| Puzzle {
                    id,
                    task,
                    rating,
                    themes: Theme::of_bits(themes),
                }))
            }
        }
    }

    pub fn count(&self, origin: Origin, theme: Option<Theme>) -> Result<u32> {
        match origin {
            Origin::Lichess => self.shelf.as_ref().map_or(Ok(0), |shelf| shelf.count(theme)),
            _ => Ok(self.listed(origin, theme)?.len() as u32),
        }
    }

    pub fn available(&self, source: Source, theme: Option<Theme>) -> Result<u32> {
        match source {
            Source::All => {
                Ok(self.count(Origin::Rookery, theme)? + self.count(Origin::Lichess, theme)?)
            }
            Source::Club => self.count(Origin::Club, theme),
            Source::Missed => Ok(0),
        }
    }

    /// lichess's come before Rookery's, since their ratings are measured.
    pub fn pick(
        &mut self,
        source: Source,
        theme: Option<Theme>,
        rating: u16,
        mut is_wanted: impl FnMut(PuzzleId) -> bool,
    ) -> Result<Option<Puzzle>> {
        let near = rating.saturating_sub(SPREAD / 2) + self.dice.u16(..=SPREAD);
        let shelf = self.shelf.as_ref().filter(|_| source != Source::Club);
        let lichess = shelf
            .map_or(Ok(None), |shelf| shelf.pick(theme, near, &mut self.dice, &mut is_wanted))?;
        let distance = |other: u16| other.abs_diff(rating).max(SPREAD);
        let mut listed = self
            .listed(if source == Source::Club { Origin::Club } else { Origin::Rookery }, theme)?;
        listed.retain(|&(_, own)| {
            lichess.as_ref().is_none_or(|other| distance(own) < distance(other.rating))
        });
        self.dice.shuffle(&mut listed);
        listed.sort_by_key(|&(_, own)| distance(own));
        listed
            .into_iter()
            .find(|&(id, _)| is_wanted(id))
            .map_or(Ok(lichess), |(id, _)| self.get(id))
    }

    /// Different puzzles, one for each of the ratings while they last.
    pub fn series(
        &mut self,
        theme: Option<Theme>,
        ratings: impl Iterator<Item = u16>,
    ) -> Result<Vec<Puzzle>> {
        let mut all = Vec::<Puzzle>::new();
        for rating in ratings {
            let next =
                self.pick(Source::All, theme, rating, |id| all.iter().all(|other| other.id != id))?;
            all.extend(next);
        }
        all.sort_by_key(|puzzle| puzzle.rating);
        Ok(all)
    }

    /// With their ratings.
    fn listed(&self, origin: Origin, theme: Option<Theme>) -> Result<Vec<(PuzzleId, u16)>> {
        if origin == Origin::Rookery {
            let themed = built_in::all()
                .iter()
                .filter(|puzzle| theme.is_none_or(|theme| puzzle.themes.contains(&theme)));
            return Ok(themed.map(|puzzle| (puzzle.id, puzzle.rating)).collect());
        }
        let mut query = self
            .db
            .prepare_cached("SELECT number, rating FROM club_puzzle WHERE themes & ?1 = ?1")?;
        query
            .query_map(params![theme.map_or(0, Theme::bit)], |row| {
                Ok((PuzzleId(origin, row.get(0)?), row.get(1)?))
            })?
            .collect()
    }
}
