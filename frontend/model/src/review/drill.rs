//! Looking for a better move than the one that was played, in a review or as an exercise.

use app::review::Trial;
use rules::tree::{Brush, Shape};
use rules::{Bitboard, Illegal, Line, Move, Position, UciMove};

use crate::analysis::lines::{arrow, follow};
use crate::scene::{Reach, Scene, squares_of};

#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub enum Stage {
    #[default]
    Asking,
    /// The move is on the board while the server judges it.
    Checking(Move),
    /// A wrong move stays for a moment, with the reply that punishes it.
    Refuted(Move),
    /// The answer is known, and the board shows this many moves of its line.
    Over { line: Line, shown: usize },
}

#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Drill {
    position: Position,
    last_move: Option<UciMove>,
    mistake: Option<UciMove>,
    best: Vec<UciMove>,
    hinted: bool,
    stage: Stage,
    /// The latest move that was judged, unless the answer has been asked for since.
    judged: Option<(Move, Trial)>,
}

impl Drill {
    /// `best` is the engine's line from `position`, where `mistake` was played after `last_move`.
    pub fn new(
        position: Position,
        last_move: Option<UciMove>,
        mistake: UciMove,
        best: Vec<UciMove>,
    ) -> Self {
        Self { position, last_move, mistake: Some(mistake), best, ..Self::default() }
    }

    pub const fn position(&self) -> &Position {
        &self.position
    }

    pub const fn stage(&self) -> &Stage {
        &self.stage
    }

    pub const fn judged(&self) -> Option<&(Move, Trial)> {
        self.judged.as_ref()
    }

    pub const fn is_over(&self) -> bool {
        matches!(self.stage, Stage::Over { .. })
    }

    /// The reader found a move that will do, with or without a hint.
    pub fn is_solved(&self) -> bool {
        self.judged.as_ref().is_some_and(|(_, trial)| trial.verdict.is_right())
    }

    pub fn mistake(&self) -> Option<Move> {
        self.position.judge(self.mistake?).ok()
    }

    pub fn best(&self) -> Option<Move> {
        self.position.judge(*self.best.first()?).ok()
    }

    /// The engine's move, once its piece has been pointed out.
    pub fn hinted(&self) -> Option<Move> {
        self.best().filter(|_| self.hinted)
    }

    pub const fn hint(&mut self) {
        self.hinted = true;
    }

    /// Puts a move on the board to be judged. `None` if no move is being asked for.
    pub fn attempt(&mut self, attempt: UciMove) -> Result<Option<Move>, Illegal> {
        if !matches!(self.stage, Stage::Asking | Stage::Refuted(_)) {
            return Ok(None);
        }
        let tried = self.position.judge(attempt)?;
        self.stage = Stage::Checking(tried);
        Ok(Some(tried))
    }

    /// Takes the verdict on `tried`, or with `None` takes the move back. A late one is ignored.
    pub fn settle(&mut self, tried: Move, trial: Option<Trial>) {
        if self.stage != Stage::Checking(tried) {
            return;
        }
        self.stage = match &trial {
            None => Stage::Asking,
            Some(trial) if trial.verdict.is_right() => {
                let moves = [&[self.position.uci(tried)], trial.reply.as_slice()].concat();
                Stage::Over { line: follow(&self.position, &moves), shown: 1 }
            }
            Some(_) => Stage::Refuted(tried),
        };
        self.judged = trial.map(|trial| (tried, trial));
    }

    /// Takes a refuted move back.
    pub fn resume(&mut self) {
        if matches!(self.stage, Stage::Refuted(_)) {
            self.stage = Stage::Asking;
        }
    }

    pub fn reveal(&mut self) {
        self.stage = Stage::Over { line: follow(&self.position, &self.best), shown: 1 };
        self.judged = None;
    }

    pub fn show(&mut self, moves: usize) {
        if let Stage::Over { line, shown } = &mut self.stage {
            *shown = moves.min(line.plies().len());
        }
    }

    pub fn scene(&self) -> Scene {
        match self.stage {
            Stage::Asking => Scene {
                reach: Reach::Moves(self.position.clone()),
                last_move: self.last_move.map_or(Bitboard::EMPTY, squares_of),
                ..Scene::of(&self.position, None)
            },
            Stage::Checking(tried) | Stage::Refuted(tried) => {
                Scene::of(&self.position.after(tried), Some(tried))
            }
            Stage::Over { ref line, shown } => Scene::of(
                line.position_at(shown),
                line.moves().take(shown).last().map(|(_, last)| last),
            ),
        }
    }

    pub fn marks(&self) -> Vec<Shape> {
        let shapes = match self.stage {
            Stage::Asking => [
                self.mistake().and_then(|played| arrow(Brush::Red, UciMove::from_standard(played))),
                self.hinted().and_then(|best| {
                    Some(Shape::Circle { brush: Brush::Green, square: best.from()? })
                }),
            ],
            Stage::Refuted(_) => {
                let reply = self.judged.as_ref().and_then(|(_, trial)| trial.reply.first());
                [reply.and_then(|&reply| arrow(Brush::Red, reply)), None]
            }
            Stage::Checking(_) | Stage::Over { .. } => [None, None],
        };
        shapes.into_iter().flatten().collect()
    }
}

#[cfg(test)]
mod tests {
    use app::review::Verdict;
    use rules::Square;
    use rules::review::Score;

    use super::*;

    fn uci(text: &str) -> UciMove {
        text.parse().expect("a move")
    }

    fn drill() -> Drill {
        Drill::new(Position::default(), None, uci("f2f3"), vec![uci("e2e4"), uci("e7e5")])
    }

    fn trial(verdict: Verdict) -> Option<Trial> {
        Some(Trial { verdict, score: Score::DRAW, reply: vec![uci("d7d5")] })
    }

    #[test]
    fn a_wrong_move_shows_its_refutation_and_is_taken_back() {
        let mut drill = drill();
        let asking = drill.scene();
        let tried = drill.attempt(uci("g2g4")).unwrap().unwrap();
        assert_eq!(drill.attempt(uci("e2e4")), Ok(None));
        drill.settle(tried, trial(Verdict::Worse));
        assert_eq!(
            drill.marks(),
            [Shape::Arrow { brush: Brush::Red, from: Square::D7, to: Square::D5 }]
        );
        drill.resume();
        assert_eq!(drill.scene(), asking);
    }

    #[test]
    fn a_move_as_good_as_the_engines_ends_the_drill_on_its_own_line() {
        let mut drill = drill();
        let tried = drill.attempt(uci("d2d4")).unwrap().unwrap();
        drill.settle(tried, trial(Verdict::AsGood));
        drill.show(9);
        assert!(drill.is_over());
        assert!(drill.scene().fen.starts_with("rnbqkbnr/ppp1pppp/8/3p4/3P4/"));
    }

    #[test]
    fn a_verdict_that_comes_after_the_answer_was_shown_is_ignored() {
        let mut drill = drill();
        let tried = drill.attempt(uci("g2g4")).unwrap().unwrap();
        drill.reveal();
        let revealed = drill.clone();
        drill.settle(tried, trial(Verdict::Worse));
        assert_eq!(drill, revealed);
    }
}
