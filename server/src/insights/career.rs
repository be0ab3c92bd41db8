//! One player's games, each with what its review says of them.

use std::collections::HashMap;

use app::library::{LaxDate, LibraryId};
use app::ratings::Speed;
use app::review::{Focus, MAX_ALIASES, ReviewFault, Subject, allowance};
use app::{GameId, Person, PersonId, Result};
use rookery_library::insights::{FoldedName, Outline};
use rules::clock::TimeControl;
use rules::{ByColor, Color, GameResult, Variant};
use rusqlite::{Connection, OptionalExtension};

use super::losses::{self, Loss};
use super::{InsightsService, names};
use crate::database::column::Text;
use crate::people::persons;
use crate::reviews::digest::{Digest, Showing};
use crate::reviews::key::Key;
use crate::reviews::reports;

/// Of one name or person, only the games added last are read.
const MAX_GAMES: usize = 20_000;

/// A game as one of its sides saw it.
#[derive(Debug, Clone)]
pub struct Appearance {
    pub id: LibraryId,
    pub variant: Variant,
    pub side: Color,
    pub result: GameResult,
    pub date: Option<LaxDate>,
    /// The opening's name without its variation.
    pub family: Option<String>,
    pub speed: Option<Speed>,
    pub losses: Vec<Loss>,
    /// Unless the game cannot be reviewed.
    pub key: Option<Key>,
    pub showing: Option<Showing>,
}

impl Appearance {
    fn of(Outline { row, line, time_controls }: &Outline, side: Color) -> Self {
        let family = row.opening.as_ref().and_then(|opening| opening.name.split([':', ',']).next());
        let speed = |allowance| Speed::of(Some(TimeControl::even(allowance)));
        Self {
            id: row.id,
            variant: row.variant,
            side,
            result: row.result,
            date: row.date,
            family: family.map(str::to_owned),
            speed: time_controls[side].as_deref().and_then(allowance).map(speed),
            losses: losses::of(line, side),
            key: review::check(line).is_ok().then(|| Key::of(line)),
            showing: None,
        }
    }

    pub const fn lacks_review(&self) -> bool {
        self.key.is_some() && self.showing.is_none()
    }
}

/// Oldest first. Games without a date come before all others.
fn in_order(games: &mut [Appearance]) {
    games.sort_by_key(|game| (game.date, game.id));
}

impl InsightsService {
    /// The games in focus, oldest first. One in which a player had both sides is no result of theirs.
    pub async fn career(
        &self,
        caller: PersonId,
        Focus { subject, sides }: Focus,
    ) -> Result<(Option<Person>, Vec<Appearance>)> {
        let (person, games) = match subject {
            Subject::Me => (Some(self.person(caller).await?), self.played_by(caller).await?),
            Subject::Mine => (Some(self.person(caller).await?), self.own_games(caller).await?.1),
            Subject::Person(id) => (Some(self.person(id).await?), self.played_by(id).await?),
            Subject::Name(name) => (None, self.played_as(&name).await?),
        };
        let one_sided = games.chunk_by(|a, b| a.id == b.id).filter(|seats| seats.len() == 1);
        let games = one_sided.flatten().filter(|game| sides.includes(game.side));
        Ok((person, games.cloned().collect()))
    }

    /// The names that a person has said are theirs, and the games of those and their own, oldest first.
    pub async fn own_games(&self, person: PersonId) -> Result<(Vec<String>, Vec<Appearance>)> {
        let names = self.reviews.database.read(move |db| names::of(db, person)).await?;
        let mut games = self.played_by(person).await?;
        for name in names.iter().take(MAX_ALIASES) {
            games.extend(self.played_as(name).await?);
        }
        games.sort_by_key(|game| (game.date, game.id, game.side.is_black()));
        games.dedup_by_key(|game| (game.id, game.side));
        Ok((names, games))
    }

    pub async fn person(&self, id: PersonId) -> Result<Person> {
        let person = self.club.read(move |db| persons::get(db, id).optional()).await?;
        Ok(person.ok_or(ReviewFault::NoSuchPlayer)?)
    }

    pub async fn sides_held(&self, person: PersonId, game: GameId) -> Result<ByColor<bool>> {
        Ok(self.club.read(move |db| seats(db, person)).await?.remove(&game).unwrap_or_default())
    }

    /// The sides that a person has held here, oldest first.
    pub async fn played_by(&self, person: PersonId) -> Result<Vec<Appearance>> {
        let seats = self.club.read(move |db| seats(db, person)).await?;
        let read = self.reviews.scans.run(move |library| {
            let games = library.copies_of(seats.keys().copied())?;
            appearances(library, &games, |game, side| {
                game.row.played.and_then(|id| seats.get(&id)).is_some_and(|held| held[side])
            })
        });
        self.with_reviews(read.await?).await
    }

    /// The sides that a name has in the library, oldest first.
    pub async fn played_as(&self, name: &str) -> Result<Vec<Appearance>> {
        let name = FoldedName::of(name);
        let read = self.reviews.scans.run(move |library| {
            let games = library.games_named(&name)?;
            appearances(library, &games, |game, side| name.plays(&game.row, side))
        });
        self.with_reviews(read.await?).await
    }

    async fn with_reviews(&self, mut games: Vec<Appearance>) -> Result<Vec<Appearance>> {
        let takes_drops = self.reviews.takes(Variant::Crazyhouse);
        let read = self.reviews.database.read(move |db| {
            for game in &mut games {
                let digest = game.key.map_or(Ok(None), |key| reports::digest(db, key))?;
                game.showing =
                    digest.map(|Digest(mut sides)| std::mem::take(&mut sides[game.side]));
                if game.lacks_review() && game.variant.has_drops() && !takes_drops {
                    game.key = None;
                }
            }
            Ok(games)
        });
        read.await
    }
}

fn appearances(
    library: &rookery_library::Library,
    games: &[LibraryId],
    is_theirs: impl Fn(&Outline, Color) -> bool,
) -> rookery_library::Result<Vec<Appearance>> {
    let mut found = Vec::new();
    library.outline(&games[games.len().saturating_sub(MAX_GAMES)..], |game| {
        let is_duel = game.row.variant != Variant::Bughouse;
        let sides = Color::ALL.into_iter().filter(|&side| is_duel && is_theirs(&game, side));
        found.extend(sides.map(|side| Appearance::of(&game, side)));
    })?;
    in_order(&mut found);
    Ok(found)
}

/// The sides that a person holds in each of their games.
fn seats(db: &Connection, person: PersonId) -> rusqlite::Result<HashMap<GameId, ByColor<bool>>> {
    let mut select =
        db.prepare_cached("SELECT game_id, color = 'white' FROM seat WHERE person_id = ?")?;
    let mut seats: HashMap<_, ByColor<bool>> = HashMap::new();
    for seat in select.query_map([person.0], |row| row.try_into())? {
        let (Text(game), is_white): (Text<GameId>, bool) = seat?;
        seats.entry(game).or_default()[Color::from_white(is_white)] = true;
    }
    Ok(seats)
}
