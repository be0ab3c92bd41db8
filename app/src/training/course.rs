//! The lessons for beginners, and the endgames. A key is stored for whoever has done it.

use rules::{Role, UciMove};
use serde::{Deserialize, Serialize};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Aim {
    /// These squares, with that piece, while the opponent stands still.
    Visit(Role, &'static str),
    Check,
    /// From check, so any legal move will do.
    Escape,
    Castle,
    /// After that move of the opponent's.
    EnPassant(&'static str),
    Promote,
    Mate,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Basic {
    pub key: &'static str,
    pub aim: Aim,
    pub fen: &'static str,
}

const fn basic(key: &'static str, aim: Aim, fen: &'static str) -> Basic {
    Basic { key, aim, fen }
}

#[rustfmt::skip]
pub const BASICS: [Basic; 18] = [
    basic("rook", Aim::Visit(Role::Rook, "c6 f6 f3"), "7k/8/8/8/8/8/2R5/K7 w"),
    basic("bishop", Aim::Visit(Role::Bishop, "b5 e8 h5"), "7k/8/8/8/8/8/4B3/K7 w"),
    basic("queen", Aim::Visit(Role::Queen, "d5 b7 b3"), "7k/8/8/8/8/8/8/K2Q4 w"),
    basic("king", Aim::Visit(Role::King, "e3 d4 d5"), "7k/8/8/8/8/8/4K3/8 w"),
    basic("knight", Aim::Visit(Role::Knight, "f3 d4 c6"), "7k/8/8/8/8/8/8/K5N1 w"),
    basic("capture", Aim::Visit(Role::Rook, "b6 f6 f3"), "7k/8/1p3n2/8/8/5b2/8/KR6 w"),
    basic("pawn", Aim::Visit(Role::Pawn, "e4 d5 d6"), "7k/8/8/3p4/8/8/4P3/K7 w"),
    basic("promotion", Aim::Promote, "8/4P3/8/8/8/2k5/8/K7 w"),
    basic("check", Aim::Check, "4k3/8/8/8/8/8/8/R5K1 w"),
    basic("check-flee", Aim::Escape, "4r1k1/8/8/8/8/8/8/4K3 w"),
    basic("check-block", Aim::Escape, "7k/8/8/8/2B5/8/5PPP/r5K1 w"),
    basic("check-take", Aim::Escape, "6k1/8/8/8/8/8/3R1nPP/6RK w"),
    basic("castle-short", Aim::Castle, "4k3/8/8/8/8/8/5PPP/4K2R w K"),
    basic("castle-long", Aim::Castle, "4k3/8/8/8/8/8/PPP5/R3K3 w Q"),
    basic("en-passant", Aim::EnPassant("d7d5"), "4k3/3p4/8/4P3/8/8/8/4K3 b"),
    basic("mate-rook", Aim::Mate, "6k1/5ppp/8/8/8/8/8/R5K1 w"),
    basic("mate-queen", Aim::Mate, "4k3/Q7/4K3/8/8/8/8/8 w"),
    basic("stalemate", Aim::Mate, "7k/8/5K2/8/8/8/8/6Q1 w"),
];

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Group {
    Mates,
    Pawns,
    Pieces,
    Rooks,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Goal {
    Mate,
    /// By mate, or by a new queen or a piece more.
    Win,
    /// To a draw by the rules, or for [`HOLD_MOVES`].
    Hold,
}

pub const HOLD_MOVES: usize = 15;

/// The learner is the side to move.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Endgame {
    pub key: &'static str,
    pub group: Group,
    pub goal: Goal,
    pub fen: &'static str,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Outlook {
    Going,
    /// The learner's last move has lost the win or the draw.
    Slipped,
    Done,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct EndgameReply {
    /// Unless the game is over.
    pub reply: Option<UciMove>,
    pub outlook: Outlook,
}

const fn endgame(key: &'static str, group: Group, goal: Goal, fen: &'static str) -> Endgame {
    Endgame { key, group, goal, fen }
}

#[rustfmt::skip]
pub const ENDGAMES: [Endgame; 44] = [
    endgame("two-rooks", Group::Mates, Goal::Mate, "8/8/8/4k3/8/8/R7/1R4K1 w - - 0 1"),
    endgame("queen-and-rook", Group::Mates, Goal::Mate, "1k4q1/7r/8/8/3K4/8/8/8 b - - 0 1"),
    endgame("queen-mate", Group::Mates, Goal::Mate, "8/8/5k2/8/8/8/2Q5/1K6 w - - 0 1"),
    endgame("no-stalemate", Group::Mates, Goal::Mate, "7k/8/8/6Q1/3K4/8/8/8 w - - 0 1"),
    endgame("rook-at-the-edge", Group::Mates, Goal::Mate, "5k2/8/3K4/1R6/8/8/8/8 w - - 0 1"),
    endgame("promote-with-care", Group::Mates, Goal::Mate, "8/8/8/8/2k5/8/K1p5/8 b - - 0 1"),
    endgame("rook-mate", Group::Mates, Goal::Mate, "8/8/8/3k4/8/8/6K1/1R6 w - - 0 1"),
    endgame("two-bishops", Group::Mates, Goal::Mate, "8/5k2/8/4K3/8/3BB3/8/8 w - - 0 1"),
    endgame("outrun-the-king", Group::Pawns, Goal::Win, "8/8/6k1/8/1P6/8/8/7K w - - 0 1"),
    endgame("rule-of-the-square", Group::Pawns, Goal::Hold, "8/8/8/8/6P1/1k6/8/K7 b - - 0 1"),
    endgame("rooks-pawn-draw", Group::Pawns, Goal::Hold, "8/4k3/6K1/7P/8/8/8/8 b - - 0 1"),
    endgame("king-leads", Group::Pawns, Goal::Win, "5k2/8/4K3/5P2/8/8/8/8 w - - 0 1"),
    endgame("straight-back", Group::Pawns, Goal::Hold, "8/8/8/8/5k2/5p2/5K2/8 w - - 0 1"),
    endgame("take-the-opposition", Group::Pawns, Goal::Win, "8/2k5/8/8/2PK4/8/8/8 w - - 0 1"),
    endgame("defend-with-opposition", Group::Pawns, Goal::Hold, "8/8/3p4/3k4/8/8/2K5/8 w - - 0 1"),
    endgame("spare-tempo", Group::Pawns, Goal::Win, "8/8/5p2/8/5k2/8/5K2/8 b - - 0 1"),
    endgame("key-squares", Group::Pawns, Goal::Win, "8/2k5/8/8/8/5P2/3K4/8 w - - 0 1"),
    endgame("shouldering", Group::Pawns, Goal::Win, "8/8/8/2k5/4K3/8/7P/8 w - - 0 1"),
    endgame("protected-passed-pawn", Group::Pawns, Goal::Win, "8/8/4k3/1pP4p/1P6/8/5K2/8 w - - 0 1"),
    endgame("outside-passed-pawn", Group::Pawns, Goal::Win, "8/8/2k2p2/2p3p1/P1K3P1/5P2/8/8 w - - 0 1"),
    endgame("breakthrough", Group::Pawns, Goal::Win, "8/1p6/p7/P1P5/1P2k3/8/7K/8 w - - 0 1"),
    endgame("trebuchet", Group::Pawns, Goal::Win, "8/8/3K4/5p2/5P2/7k/8/8 w - - 0 1"),
    endgame("bishop-stops-pawn", Group::Pieces, Goal::Hold, "6B1/7K/8/8/8/4p3/3k4/8 w - - 0 1"),
    endgame("wrong-bishop", Group::Pieces, Goal::Hold, "8/4k3/8/6KP/8/3B4/8/8 b - - 0 1"),
    endgame("knight-stops-pawn", Group::Pieces, Goal::Hold, "8/7K/7N/8/8/2kp4/8/8 w - - 0 1"),
    endgame("rook-and-king-chase", Group::Pieces, Goal::Mate, "7R/8/8/5K2/1pk5/8/8/8 w - - 0 1"),
    endgame("rook-fence", Group::Pieces, Goal::Mate, "7K/8/2k5/1p6/8/8/8/6R1 w - - 0 1"),
    endgame("queen-against-pawn", Group::Pieces, Goal::Mate, "8/1K5Q/8/8/8/8/3pk3/8 w - - 0 1"),
    endgame("rooks-pawn-against-queen", Group::Pieces, Goal::Hold, "8/8/2K5/8/8/6Q1/7p/6k1 b - - 0 1"),
    endgame("bishops-pawn-against-queen", Group::Pieces, Goal::Hold, "1K6/2P5/1q6/8/5k2/8/8/8 w - - 0 1"),
    endgame("opposite-bishops", Group::Pieces, Goal::Hold, "8/3k4/6b1/3PP3/3K4/6B1/8/8 b - - 0 1"),
    endgame("safe-corner", Group::Pieces, Goal::Hold, "8/4B3/8/8/8/7k/1r6/7K w - - 0 1"),
    endgame("swap-rooks", Group::Rooks, Goal::Win, "5r2/5k2/8/2PK4/8/8/R7/8 w - - 0 1"),
    endgame("rook-behind-pawn", Group::Rooks, Goal::Win, "8/6k1/1P4p1/2r4p/7P/5KP1/8/3R4 w - - 0 1"),
    endgame("skewer-trick", Group::Rooks, Goal::Win, "7R/4k2P/8/8/8/2K5/8/7r w - - 0 1"),
    endgame("dodge-the-skewer", Group::Rooks, Goal::Hold, "8/7R/2k5/8/8/8/2K4p/7r w - - 0 1"),
    endgame("back-rank-defence", Group::Rooks, Goal::Hold, "8/8/8/5R2/8/1pk5/6r1/1K6 w - - 0 1"),
    endgame("cut-off-the-king", Group::Rooks, Goal::Win, "7r/5k2/8/8/2P5/2K5/8/R7 w - - 0 1"),
    endgame("philidor", Group::Rooks, Goal::Hold, "3k4/7R/8/2KP4/8/8/8/6r1 b - - 0 1"),
    endgame("check-from-behind", Group::Rooks, Goal::Hold, "8/8/8/8/6k1/R4p2/1r6/5K2 w - - 0 1"),
    endgame("frontal-defence", Group::Rooks, Goal::Hold, "7r/8/4k3/8/1KP5/8/8/3R4 b - - 0 1"),
    endgame("lucena", Group::Rooks, Goal::Win, "5K2/3k1P2/8/8/8/8/4R3/6r1 w - - 0 1"),
    endgame("short-side", Group::Rooks, Goal::Hold, "2R5/8/8/8/2p5/2k5/6r1/2K5 w - - 0 1"),
    endgame("vancura", Group::Rooks, Goal::Hold, "7R/1k6/7P/8/4K3/8/8/2r5 b - - 0 1"),
];
