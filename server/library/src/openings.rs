//! Opening names: lichess's public list, by position, through the `esca` crate.

use std::collections::HashMap;
use std::iter;

use app::library::Opening;
use esca::CLASSIC;
pub use esca::openings::Opening as Named;
use esca::openings::lookup;
use rules::{Line, Position, Variant};
use rusqlite::{Connection, OptionalExtension};

use crate::Result;
use crate::moves::MoveCode;
use crate::text::{Found, Names, Query, fold};

/// No line of the list goes this many plies without passing a named position, so a game that has
/// is out of book.
const MAX_GAP: usize = 18;

/// The last named position of a standard game's opening, by whatever order of moves it was
/// reached. The first call loads the list.
pub fn opening(line: &Line) -> Option<Opening> {
    let moves = line.plies().iter().map(|ply| MoveCode::new(Some(ply.played)));
    let Named { eco, name } = Namer::new().name(line.start(), moves)?;
    Some(Opening { eco: eco.into(), name: name.into() })
}

/// Names many games. The list can only be asked about esca's own positions, so each game's start
/// is played again in those.
pub struct Namer {
    usual_start: Option<esca::Position>,
    /// By move code. Getting a move from esca means generating all, so each is asked for once.
    moves: Vec<Option<esca::Move>>,
    positions: Vec<esca::Position>,
}

impl Namer {
    pub fn new() -> Self {
        Self {
            usual_start: convert(&Position::default()),
            moves: vec![None; usize::from(MoveCode::PASS.0)],
            positions: Vec::new(),
        }
    }

    pub fn name(
        &mut self,
        start: &Position,
        mut moves: impl Iterator<Item = MoveCode>,
    ) -> Option<Named> {
        let start = match start.variant() {
            Variant::Standard if *start == Position::default() => self.usual_start.clone()?,
            Variant::Standard => convert(start)?,
            Variant::Chess960 | Variant::Crazyhouse => return None,
        };
        self.positions.clear();
        self.positions.push(start);
        let (mut named, mut horizon, mut searched) = (None, MAX_GAP, 0);
        loop {
            while self.positions.len() <= horizon
                && let Some(next) = moves.next().and_then(|code| self.after(code))
            {
                self.positions.push(next);
            }
            // Backwards, because a look-up is dear and only the last name matters.
            let mut unsearched = self.positions.iter().enumerate().skip(searched).rev();
            let Some((ply, found)) = unsearched.find_map(|(ply, at)| Some((ply, lookup(at)?)))
            else {
                return named;
            };
            named = Some(found);
            if self.positions.len() <= horizon {
                return named;
            }
            (horizon, searched) = (ply + MAX_GAP, self.positions.len());
        }
    }

    /// `None` for a null move. Any other must be legal.
    fn after(&mut self, code: MoveCode) -> Option<esca::Position> {
        let position = self.positions.last()?;
        let known = self.moves.get_mut(usize::from(code.0))?;
        if known.is_none() {
            *known = position.parse_uci(&CLASSIC, &code.uci().to_string()).ok();
        }
        Some(position.play(&CLASSIC, (*known)?))
    }
}

fn convert(position: &Position) -> Option<esca::Position> {
    position.is_reachable().then(|| esca::Position::from_fen(&position.fen()).ok())?
}

/// A row of the `opening` table, which has the names that games were given. Ids have no gaps.
#[derive(Debug, Clone, Copy)]
pub struct OpeningId(pub u16);

/// Gives names their rows. It must not outlive a transaction that fails.
#[derive(Default)]
pub struct OpeningIds(HashMap<Named, OpeningId>);

impl OpeningIds {
    pub fn of(&mut self, db: &Connection, named: Named) -> Result<OpeningId> {
        if let Some(&id) = self.0.get(&named) {
            return Ok(id);
        }
        let Named { eco, name } = named;
        let mut select = db.prepare_cached("SELECT id FROM opening WHERE eco = ? AND name = ?")?;
        let id = match select.query_row([eco, name], |row| row.get(0)).optional()? {
            Some(id) => id,
            None => db
                .prepare_cached("INSERT INTO opening VALUES (NULL, ?, ?, ?) RETURNING id")?
                .query_row([eco, name, &fold(name)], |row| row.get(0))?,
        };
        self.0.insert(named, OpeningId(id));
        Ok(OpeningId(id))
    }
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
        let mut select = db.prepare_cached("SELECT eco, words FROM opening ORDER BY id")?;
        let mut rows = select.query([])?;
        while let Some(row) = rows.next()? {
            let text = |column| row.get_ref(column)?.as_str().map_err(rusqlite::Error::from);
            codes.push(fold(text(0)?).as_bytes());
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
