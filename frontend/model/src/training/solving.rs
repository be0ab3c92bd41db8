//! Solving a task move by move. A wrong move is taken back, and only the first attempt is reported.

use app::training::{Attempt, Judgement, Task};
use rules::tree::{Brush, Shape};
use rules::{Color, Illegal, Line, Move, Position, Rules, UciMove};

use crate::analysis::lines::arrow;
use crate::scene::{Reach, Scene};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Stage {
    Asking,
    /// These three pass by themselves.
    Replying(Move),
    Refused(Move),
    Revealing,
    Solved,
    Revealed,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Solving {
    task: Task,
    line: Line,
    stage: Stage,
    attempt: Attempt,
    has_erred: bool,
    is_reported: bool,
    /// At this turn: the first shows the piece, and the second the move.
    hints: u8,
}

/// Nothing to solve yet.
impl Default for Solving {
    fn default() -> Self {
        let task = Task {
            fen: Position::default().fen(),
            last_move: None,
            solution: Vec::new(),
            others: Vec::new(),
        };
        Self {
            task,
            line: Line::default(),
            stage: Stage::Revealed,
            attempt: Attempt::default(),
            has_erred: false,
            is_reported: true,
            hints: 0,
        }
    }
}

impl Solving {
    pub fn new(task: Task) -> Option<Self> {
        Some(Self {
            line: task.start()?,
            task,
            stage: Stage::Asking,
            is_reported: false,
            ..Self::default()
        })
    }

    pub const fn stage(&self) -> Stage {
        self.stage
    }

    pub const fn is_over(&self) -> bool {
        matches!(self.stage, Stage::Solved | Stage::Revealed)
    }

    pub const fn is_flawless(&self) -> bool {
        !self.has_erred && !self.attempt.hinted
    }

    /// How many moves of the solution are on the board.
    pub fn ply(&self) -> usize {
        self.line.plies().len() - usize::from(self.task.last_move.is_some())
    }

    pub fn line(&self) -> &Line {
        &self.line
    }

    /// Where the solver first had the move.
    pub fn start(&self) -> &Position {
        self.line.position_at(usize::from(self.task.last_move.is_some()))
    }

    pub fn side(&self) -> Color {
        self.start().turn()
    }

    fn next(&self) -> Option<Move> {
        self.line.position().judge(*self.task.solution.get(self.ply())?).ok()
    }

    /// The move that a hint is about, and whether it gives all of it.
    pub fn hinted(&self) -> Option<(Move, bool)> {
        self.next()
            .filter(|_| self.hints > 0 && self.stage == Stage::Asking)
            .map(|next| (next, self.hints > 1))
    }

    pub const fn is_hinted(&self) -> bool {
        self.attempt.hinted
    }

    pub const fn is_reported(&self) -> bool {
        self.is_reported
    }

    /// For one that was given before the task was last left.
    pub const fn recall_hint(&mut self) {
        self.attempt.hinted = true;
    }

    pub fn hint(&mut self) {
        if self.stage == Stage::Asking {
            (self.hints, self.attempt.hinted) = (self.hints.saturating_add(1), true);
        }
    }

    /// The move with the position before it. `None` if no move is being asked for.
    pub fn play(&mut self, uci: UciMove) -> Result<Option<(Position, Move)>, Illegal> {
        if !matches!(self.stage, Stage::Asking | Stage::Refused(_)) {
            return Ok(None);
        }
        let position = self.line.position().clone();
        let tried = position.judge(uci)?;
        self.attempt.moves.push(position.uci(tried));
        self.stage = match self.task.judge(self.ply(), &position, tried) {
            Judgement::Right(reply) => Stage::Replying(reply),
            Judgement::Solved => Stage::Solved,
            Judgement::Wrong => Stage::Refused(tried),
        };
        if self.stage == Stage::Refused(tried) {
            self.has_erred = true;
        } else {
            self.line.push(tried);
            self.hints = 0;
        }
        Ok(Some((position, tried)))
    }

    pub fn reveal(&mut self) {
        if !self.is_over() {
            (self.stage, self.has_erred) = (Stage::Revealing, true);
        }
    }

    /// Ends a stage that passes by itself. Returns the move that this has played, with the position before it.
    pub fn advance(&mut self) -> Option<(Position, Move)> {
        let (played, is_last) = (self.next(), self.ply() + 1 >= self.task.solution.len());
        let (stage, played) = match self.stage {
            Stage::Replying(reply) => (Stage::Asking, Some(reply)),
            Stage::Refused(_) => (Stage::Asking, None),
            Stage::Revealing if is_last || played.is_none() => (Stage::Revealed, played),
            Stage::Revealing => (Stage::Revealing, played),
            other => (other, None),
        };
        let before = self.line.position().clone();
        self.stage = stage;
        played.inspect(|&played| self.line.push(played)).map(|played| (before, played))
    }

    /// The attempt, once: at the first error, or when it is solved.
    pub fn report(&mut self) -> Option<Attempt> {
        let is_due = !self.is_reported && (self.has_erred || self.is_over());
        self.is_reported |= is_due;
        is_due.then(|| self.attempt.clone())
    }

    pub fn scene(&self) -> Scene {
        match self.stage {
            Stage::Refused(tried) => Scene::of(&self.line.position().after(tried), Some(tried)),
            stage => scene_of(&self.line, stage == Stage::Asking),
        }
    }

    pub fn marks(&self) -> Vec<Shape> {
        Vec::from_iter(match (self.stage, self.hinted()) {
            (Stage::Refused(tried), _) => {
                Some(Shape::Circle { brush: Brush::Red, square: tried.to() })
            }
            (_, Some((next, true))) => arrow(Brush::Green, UciMove::from_standard(next)),
            (_, hinted) => hinted
                .and_then(|(next, _)| next.from())
                .map(|square| Shape::Circle { brush: Brush::Green, square }),
        })
    }
}

/// The end of a line.
pub fn scene_of(line: &Line, may_move: bool) -> Scene {
    let reach = if may_move { Reach::Moves(line.position().clone()) } else { Reach::Nothing };
    Scene { reach, ..Scene::of(line.position(), line.plies().last().map(|ply| ply.played)) }
}

#[cfg(test)]
mod tests {
    use app::training::Outcome;

    use super::*;

    fn ladder() -> Solving {
        let solution = ["b5b7", "g8h8", "a6a8"].map(|uci| uci.parse().unwrap()).into();
        Solving::new(Task {
            fen: "7k/8/R7/1R6/8/8/8/K7 b".into(),
            last_move: "h8g8".parse().ok(),
            solution,
            others: Vec::new(),
        })
        .unwrap()
    }

    fn play(solving: &mut Solving, uci: &str) -> Option<Outcome> {
        solving.play(uci.parse().unwrap()).unwrap();
        solving.advance();
        solving.report().map(|attempt| solving.task.outcome(&attempt))
    }

    #[test]
    fn only_the_first_error_is_reported_and_the_task_can_still_be_finished() {
        let mut solving = ladder();
        let reports = ["b5b7", "a1a2", "a1b1", "a6a8"].map(|uci| play(&mut solving, uci));
        assert_eq!(reports, [None, Some(Outcome::Wrong(1, "Ka2".into())), None, None]);
        assert_eq!((solving.stage(), solving.is_flawless()), (Stage::Solved, false));
    }

    #[test]
    fn a_hint_is_reported_and_the_solution_can_be_shown_at_any_stage() {
        let mut solving = ladder();
        solving.hint();
        assert_eq!(solving.marks().len(), 1);
        assert_eq!(
            ["b5b7", "a6a8"].map(|uci| play(&mut solving, uci)),
            [None, Some(Outcome::Hinted)]
        );

        let mut solving = ladder();
        solving.play("b5b7".parse().unwrap()).unwrap();
        solving.reveal();
        assert_eq!(
            solving.report().map(|attempt| solving.task.outcome(&attempt)),
            Some(Outcome::GaveUp)
        );
        while solving.advance().is_some() {}
        assert!(solving.stage() == Stage::Revealed && solving.line().position().is_checkmate());
    }
}
