//! One player's games, for their insights.

use app::GameId;
use app::library::{Excerpt, Filter, GameRow, LibraryId, Order, Selection, Sort};
use rules::{ByColor, Color, Line, Variant};

use crate::holdings::{self, View};
use crate::names::identity;
use crate::{Error, Library, Result, games, search};

/// What statistics need of a game.
pub struct Outline {
    pub row: GameRow,
    /// The main line, up to any null move. A bughouse match has none.
    pub line: Line,
    /// Each side's `TimeControl`, as the tags spell it.
    pub time_controls: ByColor<Option<String>>,
}

/// A player's name without case, accents or punctuation, which is equal for the same player.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct FoldedName(String);

impl FoldedName {
    pub fn of(name: &str) -> Self {
        Self(identity(name))
    }

    pub fn plays(&self, game: &GameRow, side: Color) -> bool {
        game.players[side].name.as_deref().is_some_and(|name| identity(name) == self.0)
    }
}

impl Library {
    /// The games of a selection that someone holds, oldest first.
    pub fn select(&self, selection: &Selection) -> Result<Vec<LibraryId>> {
        self.read(|db| Ok(search::resolve(db, selection)?.iter().map(LibraryId).collect()))
    }

    /// The games of the player of exactly this name, oldest first, and each only once however
    /// many annotated copies it has.
    pub fn games_named(&self, FoldedName(name): &FoldedName) -> Result<Vec<LibraryId>> {
        if name.is_empty() {
            return Ok(Vec::new());
        }
        let theirs = Filter { player: Filter::exactly(name), ..Filter::default() }.into();
        self.read(|db| {
            let games = search::resolve(db, &theirs)? & holdings::load(db, None, View::Counted)?;
            Ok(games.iter().map(LibraryId).collect())
        })
    }

    /// At most `count` of the games, which are those with the latest dates.
    pub fn latest(&self, games: Vec<LibraryId>, count: usize) -> Result<Vec<LibraryId>> {
        if games.len() <= count {
            return Ok(games);
        }
        let view = Filter { sort: Sort::Date, order: Order::Descending, ..Filter::default() };
        let excerpt = Excerpt { selection: Selection::Games(games), view };
        let all = self.read(|db| search::in_order(db, &excerpt))?;
        Ok(all.into_iter().take(count).map(LibraryId).collect())
    }

    /// The library's copies of games played here, for those that someone still holds.
    pub fn copies_of(&self, played: impl Iterator<Item = GameId>) -> Result<Vec<LibraryId>> {
        self.read(|db| {
            let (held, mut copies) = (holdings::load(db, None, View::Held)?, Vec::new());
            for game in played {
                copies.extend(games::played(db, game)?.filter(|&id| held.contains(id)));
            }
            copies.sort_unstable();
            Ok(copies.into_iter().map(LibraryId).collect())
        })
    }

    /// Visits the games in the order given, passing over any that has been erased.
    pub fn outline(&self, ids: &[LibraryId], mut visit: impl FnMut(Outline)) -> Result<()> {
        self.read(|db| {
            for &LibraryId(id) in ids {
                let record = match games::record(db, id) {
                    Err(Error::NoSuchGame) => continue,
                    record => record?,
                };
                let mut line = Line::new(record.start.clone());
                let has_one_board = record.start.variant() != Variant::Bughouse;
                for code in record.moves.iter().filter(|_| has_one_board) {
                    let Some(played) = code.in_position(line.position()) else { break };
                    line.push(played);
                }
                let tag = |wanted| record.tags.pairs().find(|&(name, _)| name == wanted);
                let time_controls =
                    ByColor { white: "WhiteTimeControl", black: "BlackTimeControl" }
                        .map(|own| Some(tag(own).or_else(|| tag("TimeControl"))?.1.to_owned()));
                visit(Outline { row: games::row(db, id)?, line, time_controls });
            }
            Ok(())
        })
    }
}
