//! Opening names: lichess's public list, by position, through the `esca` crate.

use std::collections::HashMap;
use std::iter;
use std::sync::LazyLock;

use app::library::Opening;
use foldhash::fast::RandomState;
use rules::{Line, Position, Variant};
use rusqlite::{Connection, OptionalExtension};
use shakmaty::san::SanPlus;

use crate::Result;
use crate::moves::PositionKey;
use crate::names::entry;
use crate::query::{Found, Names, Query};

/// No line of the list goes this many plies without passing a named position, so a game that has
/// is out of book.
const MAX_GAP: usize = 18;

/// A way to each named position, as esca answers only one position at a time, and too slowly for
/// an import. A line has the number of plies that it keeps of the line before, and further moves.
const ROUTES: &str = include_str!("../openings/routes.txt");

/// A named position's place in the list, which is all that an import needs for most games.
#[derive(Debug, Clone, Copy)]
pub struct Named(u16);

impl Named {
    fn name(self) -> esca::openings::Opening {
        LIST.names[usize::from(self.0)]
    }
}

struct List {
    positions: HashMap<PositionKey, Named, RandomState>,
    names: Vec<esca::openings::Opening>,
}

static LIST: LazyLock<List> = LazyLock::new(|| {
    let mut path = vec![Position::default()];
    let follow = |route: &str| {
        let mut words = route.split(' ');
        path.truncate(words.next()?.parse::<usize>().ok()? + 1);
        for san in words {
            let before = path.last()?;
            path.push(before.after(san.parse::<SanPlus>().ok()?.san.to_move(before).ok()?));
        }
        let end = path.last()?;
        Some((PositionKey::of(end), look_up(end)?))
    };
    let numbered = ROUTES.lines().filter_map(follow).zip(0..);
    let (positions, names) = numbered.map(|((key, name), at)| ((key, Named(at)), name)).unzip();
    List { positions, names }
});

fn look_up(position: &Position) -> Option<esca::openings::Opening> {
    esca::openings::lookup(&esca::Position::from_fen(&position.fen()).ok()?)
}

/// The last named position of a standard game's opening, by whatever order of moves it was
/// reached. The first call loads the list.
pub fn opening(line: &Line) -> Option<Opening> {
    let named = last_named(line.start().variant(), keys(line))?.name();
    Some(Opening { eco: named.eco.into(), name: named.name.into() })
}

/// How many of a game's moves are book: those up to the position that [`opening`] names.
pub fn book_plies(line: &Line) -> usize {
    end_of_book(line.start().variant(), keys(line)).map_or(0, |(plies, _)| plies)
}

fn keys(line: &Line) -> impl Iterator<Item = PositionKey> {
    (0..=line.plies().len()).map(|plies| PositionKey::of(line.position_at(plies)))
}

/// Like [`opening`], from the keys of a game's positions, the first included.
pub fn last_named(variant: Variant, keys: impl Iterator<Item = PositionKey>) -> Option<Named> {
    end_of_book(variant, keys).map(|(_, named)| named)
}

fn end_of_book(
    variant: Variant,
    keys: impl Iterator<Item = PositionKey>,
) -> Option<(usize, Named)> {
    if variant != Variant::Standard {
        return None;
    }
    let list = &LIST.positions;
    let (mut named, mut horizon) = (None, MAX_GAP);
    for (ply, key) in keys.enumerate() {
        if ply > horizon {
            break;
        }
        if let Some(&found) = list.get(&key) {
            (named, horizon) = (Some((ply, found)), ply + MAX_GAP);
        }
    }
    named
}

/// A row of the `opening` table, which has the names that games were given. Ids have no gaps.
#[derive(Debug, Clone, Copy)]
pub struct OpeningId(pub u16);

/// Gives names their rows. It must not outlive a transaction that fails.
#[derive(Default)]
pub struct OpeningIds(HashMap<u16, OpeningId, RandomState>);

impl OpeningIds {
    pub fn of(&mut self, db: &Connection, named: Named) -> Result<OpeningId> {
        if let Some(&id) = self.0.get(&named.0) {
            return Ok(id);
        }
        let esca::openings::Opening { eco, name } = named.name();
        let mut select = db.prepare_cached("SELECT id FROM opening WHERE eco = ? AND name = ?")?;
        let id = match select.query_row([eco, name], |row| row.get(0)).optional()? {
            Some(id) => id,
            None => db
                .prepare_cached("INSERT INTO opening VALUES (NULL, ?, ?, ?) RETURNING id")?
                .query_row([eco, name, &entry(name)], |row| row.get(0))?,
        };
        self.0.insert(named.0, OpeningId(id));
        Ok(OpeningId(id))
    }
}

/// Folds the names of the table afresh.
pub fn rebuild_keys(db: &Connection) -> Result<()> {
    let mut select = db.prepare("SELECT id, name FROM opening")?;
    let names = select.query_map([], |row| row.try_into())?;
    for (id, name) in names.collect::<Result<Vec<(u16, String)>, _>>()? {
        db.execute("UPDATE opening SET name_key = ? WHERE id = ?", (entry(&name), id))?;
    }
    Ok(())
}

/// The folded codes and names of the table, by id.
pub struct OpeningNames {
    codes: Names,
    pub names: Names,
}

impl OpeningNames {
    pub fn load(db: &Connection) -> Result<Self> {
        // No opening has the id 0.
        let [mut codes, mut names] = [(); 2].map(|()| Names::from_iter([""]));
        let mut select = db.prepare_cached("SELECT eco, name_key FROM opening ORDER BY id")?;
        let mut rows = select.query([])?;
        while let Some(row) = rows.next()? {
            let text = |column| row.get_ref(column)?.as_str().map_err(rusqlite::Error::from);
            codes.push(entry(text(0)?).as_bytes());
            names.push(text(1)?.as_bytes());
        }
        Ok(Self { codes, names })
    }

    /// Which words of the query each opening has in its code or name.
    pub fn find(&self, query: &Query) -> Vec<Found> {
        let found = iter::zip(query.find_in(&self.codes), query.find_in(&self.names));
        found.map(|(in_code, in_name)| in_code | in_name).collect()
    }
}

#[cfg(test)]
mod tests {
    use rules::Rules;
    use shakmaty::san::San;

    use super::*;

    fn name(start: Position, moves: &str) -> Option<String> {
        let mut line = Line::new(start);
        for san in moves.split_whitespace() {
            line.push(san.parse::<San>().unwrap().to_move(line.position()).unwrap());
        }
        opening(&line).map(|Opening { eco, name }| format!("{eco} {name}"))
    }

    #[test]
    fn the_routes_reach_every_named_position() {
        let hint = "run openings/make-routes for this version of esca";
        assert_eq!(LIST.positions.len(), esca::openings::count(), "{hint}");
    }

    #[test]
    fn names_agree_with_asking_esca_about_every_position() {
        let mut random = fastrand::Rng::with_seed(1);
        for _ in 0..40 {
            let (mut line, mut expected) = (Line::new(Position::default()), None);
            for _ in 0..MAX_GAP {
                let (position, mut moves) = (line.position(), line.position().legal_moves());
                random.shuffle(&mut moves);
                let in_book = moves.iter().find(|&&next| look_up(&position.after(next)).is_some());
                let Some(&played) = in_book.or(moves.first()) else { break };
                line.push(played);
                expected = look_up(line.position()).or(expected);
                let found = opening(&line);
                let found = found.as_ref().map(|found| (&*found.eco, &*found.name));
                assert_eq!(found, expected.map(|named| (named.eco, named.name)));
            }
        }
    }

    #[test]
    fn transpositions_get_the_same_name_and_keep_it_out_of_book() {
        let nimzo = Some("E20 Nimzo-Indian Defense".into());
        assert_eq!(name(Position::default(), "d4 Nf6 c4 e6 Nc3 Bb4"), nimzo);
        assert_eq!(name(Position::default(), "c4 e6 Nc3 Bb4 d4 Nf6 h4 a5 Rh3"), nimzo);
    }

    #[test]
    fn lines_are_followed_through_castling() {
        let moves = "e4 e5 Nf3 Nc6 Bb5 a6 Ba4 Nf6 O-O Be7 Re1 b5 Bb3 O-O c3 d5";
        assert_eq!(name(Position::default(), moves).unwrap(), "C89 Ruy Lopez: Marshall Attack");
    }

    #[test]
    fn the_longest_line_of_the_list_is_followed_to_its_end() {
        let moves = "e4 e5 Nf3 Nc6 Bb5 a6 Ba4 Nf6 O-O Be7 Re1 b5 Bb3 O-O c3 d5 exd5 Nxd5 Nxe5 Nxe5 \
            Rxe5 c6 d4 Bd6 Re1 Qh4 g3 Qh3 Be3 Bg4 Qd3 Rae8 Nd2 Re6 a4 Qh5 axb5";
        assert!(name(Position::default(), moves).unwrap().ends_with("Spassky Variation"));
    }

    #[test]
    fn a_set_up_position_can_have_a_name_but_the_start_and_variants_have_none() {
        let fen = "rnbqkbnr/pp1ppppp/8/2p5/4P3/8/PPPP1PPP/RNBQKBNR w KQkq - 0 2";
        let sicilian = Position::from_fen(fen, Variant::Standard).unwrap();
        assert_eq!(name(sicilian, "").unwrap(), "B20 Sicilian Defense");
        assert_eq!(name(Position::default(), ""), None);
        assert_eq!(name(Position::initial(Variant::Crazyhouse), "e4 c5"), None);
    }
}
