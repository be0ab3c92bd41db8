//! One player's games, each with what its review says of them.

use std::collections::HashMap;

use app::library::{LaxDate, LibraryId};
use app::ratings::Speed;
use app::review::{Focus, ReviewFault, Subject, allowance};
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

/// Of one player, only the latest games are read.
pub const MAX_GAMES: usize = 20_000;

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

impl InsightsService {
    /// The games in focus, oldest first. One in which a player had both sides is no result of theirs.
    pub async fn career(
        &self,
        caller: PersonId,
        Focus { subject, sides }: Focus,
    ) -> Result<(Option<Person>, Vec<Appearance>)> {
        let (id, names) = match subject {
            Subject::Me => (Some(caller), Vec::new()),
            Subject::Mine => (Some(caller), self.names_of(caller).await?),
            Subject::Person(id) => (Some(id), Vec::new()),
            Subject::Name(name) => (None, vec![name]),
        };
        let person = match id {
            Some(id) => Some(self.person(id).await?),
            None => None,
        };
        let games = self.games_of(caller, id, &names, MAX_GAMES).await?;
        let one_sided = games.chunk_by(|a, b| a.id == b.id).filter(|seats| seats.len() == 1);
        let games = one_sided.flatten().filter(|game| sides.includes(game.side));
        Ok((person, games.cloned().collect()))
    }

    /// The names that a person has said are theirs.
    pub async fn names_of(&self, person: PersonId) -> Result<Vec<String>> {
        self.reviews.database.read(move |db| names::of(db, person)).await
    }

    /// The latest `count` of the games that a person has played here or under their names, oldest first.
    pub async fn own_games(&self, person: PersonId, count: usize) -> Result<Vec<Appearance>> {
        self.games_of(person, Some(person), &self.names_of(person).await?, count).await
    }

    pub async fn person(&self, id: PersonId) -> Result<Person> {
        let person = self.club.read(move |db| persons::get(db, id).optional()).await?;
        Ok(person.ok_or(ReviewFault::NoSuchPlayer)?)
    }

    pub async fn sides_held(&self, person: PersonId, game: GameId) -> Result<ByColor<bool>> {
        Ok(self.club.read(move |db| seats(db, person)).await?.remove(&game).unwrap_or_default())
    }

    /// The sides that a person has held here, and that the names have in the library, in the latest
    /// `count` games. They come oldest first, and games without a date before all others.
    async fn games_of(
        &self,
        caller: PersonId,
        person: Option<PersonId>,
        names: &[String],
        count: usize,
    ) -> Result<Vec<Appearance>> {
        let turn = self.turns.wait(caller).await;
        let names: Vec<_> = names.iter().map(|name| FoldedName::of(name)).collect();
        let read = move |db: &_| person.map_or(Ok(HashMap::new()), |person| seats(db, person));
        let seats = self.club.read(read).await?;
        let read = self.reviews.scans.run(move |library| {
            // It lasts as long as the work, even if the caller has gone.
            let _turn = turn;
            let mut ids = library.copies_of(seats.keys().copied())?;
            for name in &names {
                ids.extend(library.games_named(name)?);
            }
            ids.sort_unstable();
            ids.dedup();
            let mut found = Vec::new();
            library.outline(&library.latest(ids, count)?, |game| {
                let held = game.row.played.and_then(|id| seats.get(&id));
                let is_theirs = |&side: &Color| {
                    held.is_some_and(|held| held[side])
                        || names.iter().any(|name| name.plays(&game.row, side))
                };
                let sides =
                    Color::ALL.into_iter().filter(|_| game.row.variant != Variant::Bughouse);
                found.extend(sides.filter(is_theirs).map(|side| Appearance::of(&game, side)));
            })?;
            found.sort_by_key(|game| (game.date, game.id));
            Ok(found)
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
