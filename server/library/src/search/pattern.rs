//! Looking for men on squares by replaying the games. The moves are known to be legal, so a plain
//! array of squares will do, which is some twenty times quicker than a position.

use app::library::{Filter, LibraryFault};
use rules::shakmaty::Board;
use rules::{Color, File, Piece, Position, Role, Rules, Square, UciMove, Variant};
use rusqlite::Row;

use crate::material::{Men, Wanted};
use crate::moves::MoveCode;
use crate::record::start_of;
use crate::{Error, Result};

/// What stands on a square: nothing, or a role with [`BLACK`] added for one side.
type Code = u8;
const EMPTY: Code = 0;
const BLACK: Code = 8;
const CODES: usize = 16;

const fn code(Piece { color, role }: Piece) -> Code {
    role as Code + if color.is_white() { 0 } else { BLACK }
}

fn piece(code: Code) -> Option<Piece> {
    Some(Role::try_from(code % BLACK).ok()?.of(Color::from_white(code < BLACK)))
}

pub struct Pattern {
    /// For each square and what may stand there, 1 if that does not fit.
    misfits: Box<[[u8; CODES]; 64]>,
    has_squares: bool,
    material: Option<Wanted>,
    usual_start: Squares,
}

#[derive(Clone, Copy)]
struct Squares {
    codes: [Code; 64],
    /// How many of them do not fit.
    misfits: u8,
}

impl Pattern {
    /// What [`Self::first_ply`] reads.
    pub const COLUMNS: &str = "variant, start_fen, moves";

    pub fn of(filter: &Filter, material: Option<Wanted>) -> Result<Option<Self>> {
        let (men, pawns) = (board(&filter.pattern)?, board(&filter.pawns)?);
        let has_squares = men.is_some() || pawns.is_some();
        if !has_squares && material.is_none() {
            return Ok(None);
        }
        let pawn = |piece: Option<Piece>| piece.filter(|piece| piece.role == Role::Pawn);
        let fits = |square, found: Option<Piece>| {
            let wanted = men.as_ref().and_then(|men| men.piece_at(square));
            (wanted.is_none() || wanted == found)
                && pawns.as_ref().is_none_or(|pawns| pawn(pawns.piece_at(square)) == pawn(found))
        };
        let row = |square| std::array::from_fn(|code| u8::from(!fits(square, piece(code as Code))));
        let usual_start = Squares { codes: [EMPTY; 64], misfits: 0 };
        let mut pattern =
            Self { misfits: Box::new(Square::ALL.map(row)), has_squares, material, usual_start };
        pattern.usual_start = pattern.squares(&Position::default());
        Ok(Some(pattern))
    }

    /// Whether it asks more than the index of material can answer.
    pub const fn needs_replay(&self) -> bool {
        self.has_squares
    }

    /// After how many moves a game's main line first matches.
    pub fn first_ply(&self, row: &Row) -> Result<Option<u32>> {
        let is_usual =
            row.get::<_, u8>(0)? == 0 && row.get_ref(1)?.data_type() == rusqlite::types::Type::Null;
        let (mut squares, mut mover) = match (!is_usual).then(|| start_of(row)).transpose()? {
            None => (self.usual_start, Color::White),
            Some(start) if start.variant() == Variant::Bughouse => return Ok(None),
            Some(start) => (self.squares(&start), start.turn()),
        };
        let moves = row.get_ref(2)?.as_blob().or(Err(Error::Damaged("a game")))?.as_chunks().0;
        let mut moves = moves.iter().map(|&bytes| MoveCode(u16::from_le_bytes(bytes)));
        // Material that has been refused is not counted again until it changes.
        let mut is_refused = false;
        for ply in 0.. {
            if squares.misfits == 0 && !is_refused {
                if self.has_material(&squares) {
                    return Ok(Some(ply));
                }
                is_refused = true;
            }
            let Some(played) = moves.next() else { break };
            is_refused &= !self.play(&mut squares, mover, played.uci());
            mover = !mover;
        }
        Ok(None)
    }

    fn has_material(&self, squares: &Squares) -> bool {
        let men = || {
            Square::ALL
                .into_iter()
                .filter_map(|at| Some((at, piece(squares.codes[usize::from(at)])?)))
        };
        self.material.as_ref().is_none_or(|wanted| wanted.admits(Men::of(men()).material()))
    }

    fn squares(&self, position: &Position) -> Squares {
        let codes = Square::ALL.map(|square| position.board().piece_at(square).map_or(EMPTY, code));
        let misfits =
            self.misfits.iter().zip(codes).map(|(row, code)| row[usize::from(code)]).sum();
        Squares { codes, misfits }
    }

    /// Returns what stood there.
    fn put(&self, squares: &mut Squares, square: Square, new: Code) -> Code {
        let old = std::mem::replace(&mut squares.codes[usize::from(square)], new);
        let misfit = |code: Code| self.misfits[usize::from(square)][usize::from(code) % CODES];
        squares.misfits = squares.misfits + misfit(new) - misfit(old);
        old
    }

    /// Returns whether the material has changed.
    fn play(&self, squares: &mut Squares, mover: Color, played: UciMove) -> bool {
        match played {
            UciMove::Null => false,
            UciMove::Put { role, to } => {
                self.put(squares, to, code(role.of(mover)));
                true
            }
            UciMove::Normal { from, to, promotion } => {
                let moved = self.put(squares, from, EMPTY);
                let met =
                    self.put(squares, to, promotion.map_or(moved, |role| code(role.of(mover))));
                if met == code(mover.rook()) {
                    let (king, rook) =
                        if from < to { (File::G, File::F) } else { (File::C, File::D) };
                    self.put(squares, to, EMPTY);
                    self.put(squares, Square::from_coords(king, from.rank()), moved);
                    self.put(squares, Square::from_coords(rook, from.rank()), met);
                    return false;
                }
                let is_en_passant =
                    (moved == code(mover.pawn())) & (met == EMPTY) & (from.file() != to.file());
                if is_en_passant {
                    self.put(squares, Square::from_coords(to.file(), from.rank()), EMPTY);
                }
                (met != EMPTY) | is_en_passant | promotion.is_some()
            }
        }
    }
}

/// A whole FEN will do too.
fn board(text: &str) -> Result<Option<Board>> {
    let Some(field) = text.split([' ', '[']).find(|field| !field.is_empty()) else {
        return Ok(None);
    };
    field.replace('~', "").parse().map(Some).or(Err(LibraryFault::BadPattern.into()))
}
