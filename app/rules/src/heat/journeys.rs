//! Each piece followed through a game.

use std::ops::Range;

use super::Counts;
use crate::{Color, Move, Piece, Position, Role, Rules, Square};

/// A piece's time on one square.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Stay {
    pub square: Square,
    /// What it was there: a pawn that promotes arrives as its new piece.
    pub piece: Piece,
    /// The positions in which it stood there, each by the number of plies before it.
    pub plies: Range<usize>,
    /// What it captured as it arrived.
    pub took: Option<Role>,
}

/// One piece, from the start or its drop until its capture or the end.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Journey {
    /// In order, and at least one.
    pub stays: Vec<Stay>,
    /// The ply that captured it. If it is dropped again, that is another journey.
    pub captured: Option<usize>,
}

/// Every piece of a game: those of the start position from a1 to h8, then the drops in order.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Journeys(Vec<Journey>);

impl Journeys {
    /// `moves` are legal one after another from `start`, with `None` for a null move.
    pub fn of(start: &Position, moves: &[Option<Move>]) -> Self {
        let mut tracker = Tracker { all: Vec::new(), on: [None; 64], end: moves.len() + 1 };
        for (square, piece) in start.board() {
            tracker.arrive(None, Stay { square, piece, plies: 0..tracker.end, took: None });
        }
        let mut side = start.turn();
        for (ply, &played) in (1..).zip(moves) {
            if let Some(played) = played {
                tracker.follow(ply, side, played);
            }
            side = !side;
        }
        Self(tracker.all)
    }

    pub fn all(&self) -> &[Journey] {
        &self.0
    }

    /// The place in [`Self::all`] of the piece that is on a square after `ply` plies.
    pub fn on(&self, square: Square, ply: usize) -> Option<usize> {
        let is_there = |stay: &Stay| stay.square == square && stay.plies.contains(&ply);
        self.0.iter().position(|journey| journey.stays.iter().any(is_there))
    }

    /// The stays of a side's pieces, or of one kind of them.
    pub fn stays(&self, side: Color, role: Option<Role>) -> impl Iterator<Item = &Stay> {
        self.0.iter().flat_map(|journey| &journey.stays).filter(move |stay| {
            stay.piece.color == side && role.is_none_or(|role| stay.piece.role == role)
        })
    }

    /// In how many of the game's positions such a piece stood on each square.
    pub fn presence(&self, side: Color, role: Option<Role>) -> Counts {
        self.tally(side, role, |stay| stay.plies.len() as u32)
    }

    /// How often such a piece made a capture that brought it to each square.
    pub fn captures(&self, side: Color, role: Option<Role>) -> Counts {
        self.tally(side, role, |stay| stay.took.is_some().into())
    }

    fn tally(&self, side: Color, role: Option<Role>, weight: fn(&Stay) -> u32) -> Counts {
        let mut counts = [0; 64];
        self.stays(side, role).for_each(|stay| counts[stay.square as usize] += weight(stay));
        counts
    }
}

struct Tracker {
    all: Vec<Journey>,
    /// Which journey is on each square.
    on: [Option<usize>; 64],
    /// A stay lasts until here unless a later move ends it.
    end: usize,
}

impl Tracker {
    fn follow(&mut self, ply: usize, side: Color, played: Move) {
        let plies = ply..self.end;
        let stay = |square, role: Role| Stay {
            square,
            piece: role.of(side),
            plies: plies.clone(),
            took: played.capture(),
        };
        if let (Move::Castle { king, rook }, Some(wing)) = (played, played.castling_side()) {
            // Both leave before either lands: in Chess960 they can swap, or one can stay put.
            let steps =
                [(king, wing.king_to(side), Role::King), (rook, wing.rook_to(side), Role::Rook)];
            let left = steps.map(|(from, to, role)| {
                (from != to).then(|| (self.leave(from, ply), stay(to, role)))
            });
            left.into_iter().flatten().for_each(|(journey, stay)| self.arrive(journey, stay));
            return;
        }
        let victim = match played {
            Move::EnPassant { from, to } => Square::from_coords(to.file(), from.rank()),
            _ => played.to(),
        };
        if let Some(journey) = self.leave(victim, ply) {
            self.all[journey].captured = Some(ply);
        }
        let journey = played.from().and_then(|from| self.leave(from, ply));
        self.arrive(journey, stay(played.to(), played.promotion().unwrap_or(played.role())));
    }

    fn leave(&mut self, square: Square, ply: usize) -> Option<usize> {
        let journey = self.on[square as usize].take()?;
        self.all[journey].stays.last_mut()?.plies.end = ply;
        Some(journey)
    }

    /// Continues a journey, or starts one.
    fn arrive(&mut self, journey: Option<usize>, stay: Stay) {
        let journey = journey.unwrap_or_else(|| {
            self.all.push(Journey { stays: Vec::new(), captured: None });
            self.all.len() - 1
        });
        self.on[stay.square as usize] = Some(journey);
        self.all[journey].stays.push(stay);
    }
}
