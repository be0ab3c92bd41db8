use std::time::Duration;

use crate::Square;
use crate::review::Score;

/// What an annotator or a clock added to a move. The root's notes introduce the game.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Notes {
    /// The comment that leads into the move, at the start of a variation or just after one.
    pub before: String,
    /// The comment on the move. It may have line breaks, and paragraphs are divided by `\n\n`.
    pub after: String,
    pub glyphs: Vec<Nag>,
    /// The mover's time left (`%clk`).
    pub clock: Option<Duration>,
    /// The time spent on the move (`%emt`).
    pub elapsed: Option<Duration>,
    pub eval: Option<Eval>,
    pub shapes: Vec<Shape>,
}

impl Notes {
    /// Whether a glyph says how good the move is.
    pub fn judges_move(&self) -> bool {
        self.glyphs.iter().any(|glyph| glyph.judges_move())
    }

    pub const fn new() -> Self {
        Self {
            before: String::new(),
            after: String::new(),
            glyphs: Vec::new(),
            clock: None,
            elapsed: None,
            eval: None,
            shapes: Vec::new(),
        }
    }

    pub fn is_empty(&self) -> bool {
        *self == Self::new()
    }
}

/// An engine's opinion of the position after a move (`%eval`).
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Eval {
    /// For White.
    pub score: Score,
    pub depth: Option<u16>,
}

/// A mark drawn on the board (`%csl`, `%cal`).
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Shape {
    Circle { brush: Brush, square: Square },
    Arrow { brush: Brush, from: Square, to: Square },
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Brush {
    Green,
    Red,
    Yellow,
    Blue,
}

/// A numeric annotation glyph: `$1` is `!`.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Nag(pub u8);

/// Each glyph's usual symbol comes first, then the other ways in which it is typed.
const SYMBOLS: &[(u8, &[&str])] = &[
    (1, &["!"]),
    (2, &["?"]),
    (3, &["!!", "‼", "!!!"]),
    (4, &["??", "⁇", "???"]),
    (5, &["!?", "⁉"]),
    (6, &["?!", "⁈"]),
    (7, &["□"]),
    (10, &["="]),
    (11, &["="]),
    (13, &["∞", "~", "unclear", "÷"]),
    (14, &["⩲", "+=", "+/=", "²"]),
    (15, &["⩱", "=+", "=/+", "³"]),
    (16, &["±", "+/-"]),
    (17, &["∓", "-/+", "µ"]),
    (18, &["+−", "+-", "+--"]),
    (19, &["−+", "-+", "--+"]),
    (22, &["⨀", "⊙"]),
    (23, &["⨀"]),
    (32, &["⟳"]),
    (33, &["⟳"]),
    (36, &["↑"]),
    (37, &["↑"]),
    (40, &["→"]),
    (41, &["→"]),
    (44, &["=∞", "=/∞", "∞/=", "=/~", "~/=", "⯹", "©"]),
    (45, &["=∞"]),
    (132, &["⇆", "⇄"]),
    (133, &["⇆"]),
    (138, &["⊕", "⨁"]),
    (139, &["⊕"]),
    (140, &["∆", "Δ"]),
    (142, &["⌓", "≥"]),
    (143, &["≤"]),
    (146, &["N", "TN"]),
];

impl Nag {
    /// `!`, `?` and their like, of which PGN gives a move one at most.
    pub const fn judges_move(self) -> bool {
        matches!(self.0, 1..=6)
    }

    pub const GOOD: Self = Self(1);
    pub const MISTAKE: Self = Self(2);
    pub const BRILLIANT: Self = Self(3);
    pub const BLUNDER: Self = Self(4);
    pub const INTERESTING: Self = Self(5);
    pub const DUBIOUS: Self = Self(6);
    /// A diagram is to be printed here.
    pub const DIAGRAM: Self = Self(201);

    /// How books print the glyph, if they do.
    pub fn symbol(self) -> Option<&'static str> {
        SYMBOLS.iter().find(|(number, _)| *number == self.0)?.1.first().copied()
    }

    pub(crate) fn from_symbol(symbol: &str) -> Option<Self> {
        let row = SYMBOLS.iter().find(|(_, all)| all.contains(&symbol))?;
        Some(Self(row.0))
    }
}
