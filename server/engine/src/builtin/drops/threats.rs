//! Cheap guesses about a move, made before it is played, by which most moves get little time.

use rules::shakmaty::{Board, attacks};
use rules::{Bitboard, Move, Piece, Position, Role, Rules};

use super::Premiums;
use super::eval::WORTH;

/// Where `piece` would attack the other side's king.
pub fn checking_squares(board: &Board, piece: Piece) -> Bitboard {
    let reverse = piece.role.of(!piece.color);
    let king = board.king_of(reverse.color).filter(|_| piece.role != Role::King);
    king.map_or(Bitboard::EMPTY, |king| attacks::attacks(king, reverse, board.occupied()))
}

/// One position's checks and defended squares.
pub struct Threats<'a> {
    position: &'a Position,
    checks: [Bitboard; 6],
}

impl<'a> Threats<'a> {
    pub fn new(position: &'a Position) -> Self {
        let checks =
            Role::ALL.map(|role| checking_squares(position.board(), role.of(position.turn())));
        Self { position, checks }
    }

    /// Whether the piece that moves will attack the king.
    pub const fn checks(&self, candidate: Move) -> bool {
        self.checks[candidate.role() as usize - 1].contains(candidate.to())
    }

    /// True for every check, discovered ones too, and for a few other moves.
    pub fn may_check(&self, candidate: Move) -> bool {
        let sees_king = self.checks[Role::Queen as usize - 1];
        match candidate {
            Move::Put { .. } => self.checks(candidate),
            Move::Normal { from, promotion: None, .. } => {
                self.checks(candidate) || sees_king.contains(from)
            }
            _ => true,
        }
    }

    /// What the move wins, less what the first reply on its square takes back.
    pub fn exchange(&self, candidate: Move, premiums: &Premiums) -> i32 {
        let (board, us, to) = (self.position.board(), self.position.turn(), candidate.to());
        let won = candidate.capture().map_or(0, |role| WORTH[role] + premiums[!us][role])
            + candidate.promotion().map_or(0, |role| WORTH[role] / 2);
        let occupied =
            candidate.from().map_or(board.occupied(), |from| board.occupied().without(from));
        let takers = board.attacks_to(to, !us, occupied);
        let Some(taker) =
            Role::ALL.into_iter().find(|&role| takers.intersects(board.by_role(role)))
        else {
            return won;
        };
        let staked = WORTH[candidate.role()];
        let is_defended = board.attacks_to(to, us, occupied).intersects(occupied);
        won - match taker {
            _ if !is_defended => staked,
            Role::King => 0,
            _ => (staked - WORTH[taker]).max(0),
        }
    }
}

#[cfg(test)]
mod tests {
    use fastrand::Rng;
    use rules::Variant;

    use super::*;

    #[test]
    fn no_check_escapes_the_guess() {
        let mut dice = Rng::with_seed(1);
        for _ in 0..30 {
            let mut position = Position::initial(Variant::Crazyhouse);
            for _ in 0..200 {
                let (threats, legal) = (Threats::new(&position), position.legal_moves());
                for &check in legal.iter().filter(|&&played| position.after(played).is_check()) {
                    assert!(threats.may_check(check), "{check} in {}", position.fen());
                }
                let Some(played) = dice.choice(legal) else { break };
                position = position.after(played);
            }
        }
    }
}
