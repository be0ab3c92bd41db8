//! A position with a solution. The page judges each move at once, and the server the whole attempt.

use rules::{Line, Move, Position, Rules, UciMove, Variant};
use serde::{Deserialize, Serialize};

/// This JSON is also stored.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Task {
    pub fen: String,
    /// The opponent's move from `fen`, after which the solver is to move.
    pub last_move: Option<UciMove>,
    /// The solver's moves with the replies between them.
    pub solution: Vec<UciMove>,
    /// Other first moves, each a whole solution.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub others: Vec<UciMove>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Judgement {
    /// The solution goes on with this reply.
    Right(Move),
    Solved,
    Wrong,
}

/// The solver's own moves, up to the first wrong one or to where they gave up.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Attempt {
    pub moves: Vec<UciMove>,
    pub hinted: bool,
}

/// This JSON is also stored.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Outcome {
    Solved,
    Hinted,
    /// Which of the solver's moves it was, from 0, and its SAN.
    Wrong(usize, String),
    GaveUp,
}

impl Task {
    /// Up to the solver's first turn. `None` if it is not legal.
    pub fn start(&self) -> Option<Line> {
        let mut line = Line::new(Position::from_fen(&self.fen, Variant::Standard).ok()?);
        if let Some(last) = self.last_move {
            line.push(line.position().judge(last).ok()?);
        }
        Some(line)
    }

    /// With the whole solution.
    pub fn solved(&self) -> Option<Line> {
        let mut line = self.start()?;
        for &uci in &self.solution {
            line.push(line.position().judge(uci).ok()?);
        }
        Some(line)
    }

    /// `position` is where `ply` moves of the solution lead. Any mate solves it.
    pub fn judge(&self, ply: usize, position: &Position, tried: Move) -> Judgement {
        let (is_tried, after) =
            (|&uci: &UciMove| position.judge(uci) == Ok(tried), position.after(tried));
        if after.is_checkmate() || ply == 0 && self.others.iter().any(is_tried) {
            Judgement::Solved
        } else if self.solution.get(ply).is_some_and(is_tried) {
            let reply = self.solution.get(ply + 1).filter(|_| ply + 2 < self.solution.len());
            reply
                .and_then(|&reply| after.judge(reply).ok())
                .map_or(Judgement::Solved, Judgement::Right)
        } else {
            Judgement::Wrong
        }
    }

    /// An illegal move counts as giving up.
    pub fn outcome(&self, attempt: &Attempt) -> Outcome {
        let Some(mut position) = self.start().map(|line| line.position().clone()) else {
            return Outcome::GaveUp;
        };
        for (turn, &uci) in attempt.moves.iter().enumerate() {
            let Ok(tried) = position.judge(uci) else { break };
            match self.judge(2 * turn, &position, tried) {
                Judgement::Right(reply) => position = position.after(tried).after(reply),
                Judgement::Solved if attempt.hinted => return Outcome::Hinted,
                Judgement::Solved => return Outcome::Solved,
                Judgement::Wrong => return Outcome::Wrong(turn, position.san(tried)),
            }
        }
        Outcome::GaveUp
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn moves(text: &str) -> Vec<UciMove> {
        text.split_whitespace().map(|uci| uci.parse().unwrap()).collect()
    }

    #[test]
    fn an_attempt_is_judged_move_by_move_and_any_mate_solves_it() {
        let fen = "7k/8/R7/1R6/8/8/8/K7 b - - 0 1".to_owned();
        let task = Task {
            fen,
            last_move: "h8g8".parse().ok(),
            solution: moves("b5b7 g8h8 a6a8"),
            others: moves("a6a7"),
        };
        let outcome = |tried, hinted| task.outcome(&Attempt { moves: moves(tried), hinted });
        assert_eq!(outcome("b5b7 a6a8", false), Outcome::Solved);
        assert_eq!(outcome("a6a7", true), Outcome::Hinted);
        assert_eq!(outcome("b5b7 a6a7 a7a8", false), Outcome::Wrong(1, "Raa7".into()));
        assert_eq!(
            [outcome("b5b7", false), outcome("a1h8", false)],
            [Outcome::GaveUp, Outcome::GaveUp]
        );

        let two_mates = Task {
            fen: "7k/5ppp/8/8/8/8/8/RR5K w - - 0 1".into(),
            last_move: None,
            solution: moves("a1a8"),
            others: Vec::new(),
        };
        assert_eq!(
            two_mates.outcome(&Attempt { moves: moves("b1b8"), hinted: false }),
            Outcome::Solved
        );
    }
}
