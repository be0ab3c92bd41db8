//! What a review is filed under, and how a queued game is written down.

use rules::shakmaty::CastlingMode;
use rules::shakmaty::packed::PackedUciMove;
use rules::{Line, Position, UciMove, Variant};
use rusqlite::ToSql;
use rusqlite::types::{Assign, FromSql, FromSqlResult, ValueRef};
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

/// A hash of all that a review depends on: the rules, the start and the moves.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Key([u8; 16]);

impl Key {
    pub fn of(line: &Line) -> Self {
        let start = line.start();
        let mut bytes = format!("{}\n{}\n", start.variant().pgn_name(), start.fen()).into_bytes();
        for ply in line.plies() {
            bytes.extend(PackedUciMove::pack(ply.played.to_uci(CastlingMode::Chess960)).to_bytes());
        }
        let hash = Sha256::digest(bytes);
        Self(std::array::from_fn(|at| hash[at]))
    }
}

impl ToSql for Key {
    fn to_sql(&self, parameter: Assign) -> rusqlite::Result<()> {
        self.0.as_slice().to_sql(parameter)
    }
}

impl FromSql for Key {
    fn column_result(value: ValueRef<'_>) -> FromSqlResult<Self> {
        FromSql::column_result(value).map(Self)
    }
}

#[derive(Debug, Serialize, Deserialize)]
pub struct WrittenLine {
    variant: Variant,
    fen: String,
    moves: Vec<UciMove>,
}

impl WrittenLine {
    pub fn of(line: &Line) -> Self {
        let start = line.start();
        Self { variant: start.variant(), fen: start.fen(), moves: line.uci_moves().collect() }
    }

    /// `None` if the file has been damaged.
    pub fn read(&self) -> Option<Line> {
        let mut line = Line::new(Position::from_fen(&self.fen, self.variant).ok()?);
        for &uci in &self.moves {
            line.push(line.position().judge(uci).ok()?);
        }
        Some(line)
    }
}

#[cfg(test)]
mod tests {
    use super::super::testing::line;
    use super::*;

    #[test]
    fn only_the_same_moves_from_the_same_start_share_a_key() {
        let key = |pgn| Key::of(&line(pgn));
        assert_eq!(
            key("1. e4 {Best by test.} e5 (1... c5) 1-0"),
            key("[White \"A\"]\n\n1. e4 e5 *")
        );
        assert_ne!(key("1. e4 e5 2. Nf3 Nc6 3. Nc3 *"), key("1. e4 e5 2. Nc3 Nc6 3. Nf3 *"));
        assert_ne!(key("1. e4 *"), key("[FEN \"4k3/8/8/8/8/8/4P3/4K3 w - - 0 1\"]\n\n1. e4 *"));
    }

    #[test]
    fn a_queued_game_reads_back_the_same() {
        let castled = line(
            "[Variant \"Chess960\"]\n[FEN \"rk5r/6P1/8/8/8/8/8/RK5R w HAha - 0 1\"]\n\n\
             1. O-O O-O-O 2. gxh8=N *",
        );
        assert_eq!(WrittenLine::of(&castled).read(), Some(castled));
    }
}
