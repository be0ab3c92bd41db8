//! The named patterns, looked for in a line that is known to win something.

mod attacks;
mod defenders;
mod lines;

use shakmaty::attacks::king_attacks;

use super::exchange::taken;
use super::gain::Gain;
use super::{Man, Tactic};
use crate::{Bitboard, Line, Move, Ply, Position, Rules, Square};

/// In plies. A longer mate is too long to spell out in a sentence.
const LONGEST_BACK_RANK_MATE: usize = 9;

/// How likely a line's defence is to be played, the likeliest first.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Defence {
    Best,
    /// It takes the man that has just moved.
    Natural,
    Other,
}

/// A pattern, the number of the winner's moves in which it is looked for, and against which defences.
/// Later in a line a pattern is more often incidental than the point.
type Rule = (fn(&Blow) -> Option<Tactic>, usize, Defence);

/// In order of precedence. The second list has its turn only if nothing of the first is found.
const RULES: [&[Rule]; 2] = [
    &[
        (attacks::hanging_piece, 1, Defence::Other),
        (lines::skewer, 2, Defence::Best),
        (lines::pin, 3, Defence::Other),
        (attacks::fork, 3, Defence::Other),
        (lines::discovered_attack, 2, Defence::Other),
    ],
    &[
        (attacks::trapped_piece, 1, Defence::Best),
        (defenders::removed, 1, Defence::Best),
        (defenders::overloaded, 1, Defence::Best),
        (lines::pin_to_queen, 1, Defence::Other),
        (attacks::passed_pawn, 1, Defence::Best),
    ],
];

/// The first pattern by which the side that plays ply `first` gets its gain, and the ply that
/// sets it.
pub fn find(line: &Line, first: usize, defence: Defence, gain: Gain) -> Option<(usize, Tactic)> {
    if gain.is_mate()
        && gain.plies - first <= LONGEST_BACK_RANK_MATE
        && let Some(mate) = back_rank_mate(line.position())
    {
        return Some((gain.plies - 1, mate));
    }
    // The other patterns do not allow for a man dropped to block or to defend.
    if line.start().variant().has_drops() {
        return None;
    }
    // A second move is the point only against a likely defence, and a third only after forcing ones.
    let is_forcing = |ply: &Ply| ply.played.is_capture() || ply.after.is_check();
    let moves = match defence {
        Defence::Other => 1,
        _ if line.plies().iter().skip(first).step_by(2).take(2).all(is_forcing) => 3,
        _ => 2,
    };
    RULES.into_iter().find_map(|rules| {
        (first..gain.plies).step_by(2).take(moves).enumerate().find_map(|(earlier, index)| {
            let (played, after) = (line.plies()[index].played, line.position_at(index + 1));
            let blow = Blow { line, first, index, gain, played, after };
            let applies = |&&(_, moves, least): &&Rule| earlier < moves && defence <= least;
            let mut rules = rules.iter().filter(applies).filter(|_| !played.is_castle());
            rules.find_map(|(pattern, ..)| pattern(&blow)).map(|tactic| (index, tactic))
        })
    })
}

/// One of the winner's moves.
struct Blow<'a> {
    line: &'a Line,
    /// The winner's first ply.
    first: usize,
    index: usize,
    gain: Gain,
    played: Move,
    after: &'a Position,
}

impl Blow<'_> {
    fn before(&self) -> &Position {
        self.line.position_at(self.index)
    }

    /// The plies from the winner's first move up to this one.
    fn prelude(&self) -> &[Ply] {
        &self.line.plies()[self.first..self.index]
    }

    /// Each reply of the loser's with the winner's next move, on the way to the gain.
    fn sequel(&self) -> impl Iterator<Item = (Move, Move)> {
        let (turns, _) = self.line.plies()[self.index + 1..self.gain.plies].as_chunks::<2>();
        turns.iter().map(|[reply, next]| (reply.played, next.played))
    }

    /// Whether more than a pawn is won, and not by this move's own capture after a first one.
    fn is_decisive(&self) -> bool {
        self.gain.pawns > 1 && (self.prelude().is_empty() || taken(self.played) < self.gain.pawns)
    }

    /// The loser's reply and the winner's next move, if that is a capture on the way to the gain.
    fn payoff(&self) -> Option<(Move, Move)> {
        self.sequel().next().filter(|(_, next)| next.is_capture())
    }

    /// The winner's move, within `moves`, that takes the man now on `square`, wherever it has gone.
    fn capture_of(&self, mut square: Square, moves: usize) -> Option<Move> {
        self.sequel().take(moves).find_map(|(reply, next)| {
            if reply.from() == Some(square) {
                square = reply.to();
            }
            (next.to() == square).then_some(next)
        })
    }

    fn man(&self, square: Square) -> Option<Man> {
        Man::on(self.after, square)
    }

    fn attacks(&self, from: Square, to: Square) -> bool {
        self.after.board().attacks_from(from).contains(to)
    }
}

/// A king is mated along its home rank, shut in by nothing but its own men.
fn back_rank_mate(mated: &Position) -> Option<Tactic> {
    let (board, home) = (mated.board(), Bitboard::from(mated.turn().backrank()));
    let king = mated.checked_king().filter(|&king| home.contains(king) && mated.is_checkmate())?;
    let by = (mated.checkers() & home).first()?;
    let is_shut_in = (king_attacks(king) & !home).into_iter().all(|exit| {
        mated.us().contains(exit)
            && board.attacks_to(exit, !mated.turn(), board.occupied()).is_empty()
    });
    is_shut_in
        .then_some(Tactic::BackRankMate { by: Man::on(mated, by)?, king: Man::on(mated, king)? })
}
