use crate::helpmate::is_proved_unable_to_mate;
use crate::{Color, Ending, Move, Piece, Position, Reason, Rules, UciMove, Variant};

/// One move and the position it led to.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Ply {
    pub played: Move,
    pub after: Position,
}

/// A start position and the legal moves played from it: what the rules need to end a game.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Line {
    start: Position,
    plies: Vec<Ply>,
}

impl Line {
    pub const fn new(start: Position) -> Self {
        Self { start, plies: Vec::new() }
    }

    pub const fn start(&self) -> &Position {
        &self.start
    }

    pub fn plies(&self) -> &[Ply] {
        &self.plies
    }

    /// The position after the last move.
    pub fn position(&self) -> &Position {
        self.position_at(self.plies.len())
    }

    /// The position after `count` moves, or the last one if there are fewer.
    pub fn position_at(&self, count: usize) -> &Position {
        self.plies[..count.min(self.plies.len())].last().map_or(&self.start, |ply| &ply.after)
    }

    /// Each move with the position it was played in.
    pub fn moves(&self) -> impl Iterator<Item = (&Position, Move)> {
        self.plies.iter().enumerate().map(|(index, ply)| (self.position_at(index), ply.played))
    }

    pub fn uci_moves(&self) -> impl Iterator<Item = UciMove> {
        self.moves().map(|(before, played)| before.uci(played))
    }

    /// Appends a move that is known to be legal in [`Self::position`].
    pub fn push(&mut self, legal: Move) {
        let after = self.position().after(legal);
        self.plies.push(Ply { played: legal, after });
    }

    /// Puts a piece from the other bughouse board in a pocket. It joins the last position, so that
    /// each move stays legal in the position before it.
    pub fn receive(&mut self, piece: Piece) {
        self.plies.last_mut().map_or(&mut self.start, |ply| &mut ply.after).receive(piece);
    }

    /// Keeps the first `count` moves, and no room for more.
    pub fn truncate(&mut self, count: usize) {
        self.plies.truncate(count);
        self.plies.shrink_to_fit();
    }

    /// How often the present position has stood on the board, this time included.
    pub fn repetitions(&self) -> usize {
        let now = self.position();
        (0..=self.plies.len()).rev().step_by(2).filter(|&at| self.position_at(at) == now).count()
    }

    /// The ending that the position forces, whatever the players want.
    pub fn forced_ending(&self) -> Option<Ending> {
        let position = self.position();
        if position.variant() == Variant::Bughouse {
            return position
                .is_checkmate()
                .then(|| Ending::win(!position.turn(), Reason::Checkmate));
        }
        // Mate comes first: it wins even on the seventy-fifth move.
        if position.legal_moves().is_empty() {
            Some(if position.is_check() {
                Ending::win(!position.turn(), Reason::Checkmate)
            } else {
                Ending::draw(Reason::Stalemate)
            })
        } else if position.is_insufficient_material() {
            Some(Ending::draw(Reason::InsufficientMaterial))
        } else if self.repetitions() >= 5 {
            Some(Ending::draw(Reason::FivefoldRepetition))
        } else {
            (self.quiet_plies() >= 150).then_some(Ending::draw(Reason::SeventyFiveMoves))
        }
    }

    /// The draw that a player may claim now.
    pub fn claimable_draw(&self) -> Option<Reason> {
        if self.start.variant() == Variant::Bughouse {
            None
        } else if self.repetitions() >= 3 {
            Some(Reason::ThreefoldRepetition)
        } else {
            (self.quiet_plies() >= 100).then_some(Reason::FiftyMoves)
        }
    }

    /// The draw that the side to move may claim by announcing this legal move.
    pub fn claimable_draw_with(&self, legal: Move) -> Option<Reason> {
        let after = self.position().after(legal);
        let earlier = (0..self.plies.len()).rev().step_by(2);
        if self.start.variant() == Variant::Bughouse {
            None
        } else if earlier.filter(|&at| *self.position_at(at) == after).count() >= 2 {
            Some(Reason::ThreefoldRepetition)
        } else {
            let is_fiftieth = !legal.is_zeroing() && self.quiet_plies() >= 99;
            (is_fiftieth && !after.legal_moves().is_empty()).then_some(Reason::FiftyMoves)
        }
    }

    /// A loss by flag, resignation or penalty, which is a draw if the other side cannot mate.
    pub fn forfeit(&self, loser: Color, reason: Reason) -> Ending {
        if is_proved_unable_to_mate(self.position(), !loser) {
            Ending::draw(reason)
        } else {
            Ending::win(!loser, reason)
        }
    }

    /// Plies without a capture or pawn move. With drops no move is final, so none count.
    fn quiet_plies(&self) -> u32 {
        let position = self.position();
        if position.variant().has_drops() { 0 } else { position.halfmoves() }
    }
}
