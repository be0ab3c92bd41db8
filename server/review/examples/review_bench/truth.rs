//! Whether a claim of mate or material holds under a long search. It shares no code with the
//! reviews that it tests.

use rules::material::{balance, value};
use rules::review::{Lapse, Outlook, Prize, Reason, Score};
use rules::{Color, Line, Rules};

/// The material must be won within so many plies after the winner's first move.
const WITHIN: usize = 14;
/// And still be there so many plies later, as far as the engine's line goes.
const KEPT_FOR: usize = 4;

pub struct Test {
    /// The game up to the winner's first move, after which the engine defends as it likes.
    pub line: Line,
    prize: Prize,
    winner: Color,
    /// The winner's lead in material before the claim's moves.
    lead: i32,
}

impl Test {
    /// For a reason that claims mate or material, in the position at the end of `game`.
    pub fn of(game: &Line, reason: &Reason) -> Option<Self> {
        if matches!(reason.prize, Prize::Stalemate | Prize::PerpetualCheck | Prize::Edge(_)) {
            return None;
        }
        let (start, mut line) = (game.plies().len(), game.clone());
        for &uci in reason.line.iter().take(reason.lapse.first_ply() + 1) {
            line.push(line.position().judge(uci).ok()?);
        }
        // To take back is to win only the difference.
        let takes_back =
            reason.lapse == Lapse::Allowed && reason.line[0].to() == reason.line[1].to();
        let since = if takes_back { start } else { line.plies().len() - 1 };
        let winner = !line.position().turn();
        let lead = balance(line.position_at(since).board()) * winner.fold_wb(1, -1);
        Some(Self { line, prize: reason.prize, winner, lead })
    }

    /// `defence` is the engine's, unless the defender has no move.
    pub fn holds(&self, defence: Option<&Outlook>) -> bool {
        let Some(defence) = defence else { return self.line.position().is_checkmate() };
        // The loser may get a pawn back later.
        let least = match (self.prize, defence.score) {
            (Prize::Mate { moves: Some(count) }, score) => return score == Score::Mated(count - 1),
            (_, Score::Mated(_)) => return true,
            (Prize::Mate { .. }, _) => return false,
            (Prize::Man(role), _) => value(role) - 1,
            (Prize::Trade { won, given }, _) => value(won) - value(given) - 1,
            (Prize::Promotion, _) => 3,
            _ => 1,
        };
        let (start, mut line) = (self.line.plies().len(), self.line.clone());
        defence.line.iter().for_each(|&legal| line.push(legal));
        let is_quiet = |&at: &usize| {
            let next = line.plies().get(at).map(|ply| ply.played);
            !line.position_at(at).is_check()
                && next.is_none_or(|next| !next.is_capture() && !next.is_promotion())
        };
        let is_won = |at: usize| {
            let lead = balance(line.position_at(at).board()) * self.winner.fold_wb(1, -1);
            lead - self.lead >= least.max(1)
        };
        let end = line.plies().len();
        (start..=end.min(start + WITHIN))
            .filter(is_quiet)
            .any(|at| (at..=end.min(at + KEPT_FOR)).filter(is_quiet).all(is_won))
    }
}
