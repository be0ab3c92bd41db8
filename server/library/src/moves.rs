//! Moves and positions as the numbers that are stored.

use rules::{Move, Position, Role, Rules, UciMove};
use shakmaty::packed::PackedUciMove;
use shakmaty::{CastlingMode, EnPassantMode};
use xxhash_rust::xxh3::xxh3_64_with_seed;

/// A move in shakmaty's packed UCI form. The king always castles onto its rook, so that a move
/// has one code in every variant.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct MoveCode(pub u16);

impl MoveCode {
    /// The null move. The index also files a game's last position under it.
    pub const PASS: Self = Self(0x8000);

    pub fn new(played: Option<Move>) -> Self {
        played.map_or(Self::PASS, |played| {
            let packed = PackedUciMove::pack(played.to_uci(CastlingMode::Chess960));
            Self(u16::from_le_bytes(packed.to_bytes()))
        })
    }

    /// The move, if it is one and is legal in `position`.
    pub fn in_position(self, position: &Position) -> Option<Move> {
        self.uci().to_move(position).ok()
    }

    pub fn uci(self) -> UciMove {
        PackedUciMove::from_bytes(self.0.to_le_bytes()).unpack()
    }
}

/// A hash of all that makes two positions the same under the repetition rule.
///
/// Unlike a Zobrist hash it tells which rook may castle, and Crazyhouse with empty pockets from
/// chess. It is also quicker to compute afresh than that is to update.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct PositionKey(pub u64);

impl PositionKey {
    pub fn of(position: &Position) -> Self {
        let board = position.board();
        let en_passant = position.ep_square(EnPassantMode::Legal).map_or(0, u64::from);
        let roles = |a, b, c| board.by_role(a) | board.by_role(b) | board.by_role(c);
        // Three boards spell each square's role in binary.
        let boards = [
            roles(Role::Pawn, Role::Bishop, Role::Queen),
            roles(Role::Knight, Role::Bishop, Role::King),
            roles(Role::Rook, Role::Queen, Role::King),
            board.white(),
            position.castles().castling_rights(),
        ];
        let mut seed = en_passant << 1 | u64::from(position.turn().is_white());
        if let Some(pockets) = position.pockets() {
            let mut drops = position.promoted().0.to_le_bytes().to_vec();
            drops.extend(pockets.into_iter().flatten());
            seed = xxh3_64_with_seed(&drops, seed);
        }
        Self(xxh3_64_with_seed(boards.map(|squares| squares.0.to_le_bytes()).as_flattened(), seed))
    }
}

#[cfg(test)]
mod tests {
    use rules::Variant;

    use super::*;

    fn key(fen: &str) -> PositionKey {
        PositionKey::of(&Position::from_fen(fen, Variant::Chess960).unwrap())
    }

    #[test]
    fn keys_tell_apart_all_that_the_repetition_rule_does() {
        let mut keys = [
            "4k3/8/8/3pP3/8/8/8/4KQRR w - -",
            "4k3/8/8/3pP3/8/8/8/4KQRR b - -",
            "4k3/8/8/3pP3/8/8/8/4KQRR w - d6",
            "4k3/8/8/3pP3/8/8/8/4KQRR w H -",
            "4k3/8/8/3pP3/8/8/8/4KQRR w G -",
            "4k3/8/8/3pP3/8/8/8/4KQRR[] w - -",
            "4k3/8/8/3pP3/8/8/8/4KQRR[N] w - -",
            "4k3/8/8/3pP3/8/8/8/4KQRR[n] w - -",
            "4k3/8/8/3pP3/8/8/8/4KQ~RR[] w - -",
        ]
        .map(key);
        keys.sort();
        assert!(keys.is_sorted_by(|a, b| a < b));
    }

    #[test]
    fn keys_ignore_counters_and_an_en_passant_that_cannot_be_played() {
        assert_eq!(key("4k3/8/8/3p4/8/8/8/4K3 w - d6 0 9"), key("4k3/8/8/3p4/8/8/8/4K3 w - - 7 1"));
    }

    /// Libraries on disk hold these values.
    #[test]
    fn stored_numbers_never_change() {
        let start = Position::default();
        assert_eq!(PositionKey::of(&start).0, 17_023_983_205_322_328_370);
        let e4 = "e2e4".parse::<UciMove>().unwrap().to_move(&start).unwrap();
        assert_eq!(MoveCode::new(Some(e4)).0, 12 | 28 << 6);
        assert_eq!(MoveCode::PASS.uci(), UciMove::Null);
    }
}
