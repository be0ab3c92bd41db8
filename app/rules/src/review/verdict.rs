//! From what an engine found in two positions to the review of the move between them.

use super::exchange::{lead, taken, threat};
use super::{Better, Case, Label, MoveReview, Phase, Score, is_as_good, mate};
use crate::{Line, Move, Position, Role, Rules};

/// How much of the engine's line is kept to show what was better.
const BETTER_PLIES: usize = 10;
/// The points of win% by which a great move beats every other.
const GREAT_MARGIN: f64 = 20.0;
/// Under this win%, the best move only loses more slowly, and earns no praise and makes no exercise.
pub(super) const TENABLE: f64 = 35.0;
/// Over this win%, a player wins without any sacrifice.
const WON_ANYWAY: f64 = 90.0;
/// The least that a sacrifice gives up, in pawns: the exchange, or a piece for a pawn.
const SACRIFICE: i32 = 2;

/// A line that an engine expects from a position, and its score for the side to move.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Outlook {
    pub score: Score,
    /// Legal moves. None if the game is over.
    pub line: Vec<Move>,
}

/// What an engine found in a position.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Evaluation {
    pub best: Outlook,
    /// With the second best move, if that was looked for.
    pub runner_up: Option<Outlook>,
}

/// One move of a game, with the evaluations of the positions before and after it.
#[derive(Debug, Clone, Copy)]
pub struct Evidence<'a> {
    pub game: &'a Line,
    /// Of the move among the game's plies.
    pub index: usize,
    pub before: &'a Evaluation,
    pub after: &'a Evaluation,
}

impl Evidence<'_> {
    /// The move's label and figures. Its reason or merit comes from its [`Self::case`].
    pub fn review(&self, phase: Phase, is_book: bool) -> MoveReview {
        let position = self.position();
        let (mover, runner_up) = (position.turn(), self.runner_up());
        let label = self.label(is_book, runner_up);
        let better =
            self.before.best.line.first().filter(|_| !self.is_engines_move()).map(|&best| {
                let shown = if label.is_error() { BETTER_PLIES } else { 1 };
                let line = self.before.best.line.iter().take(shown);
                Better {
                    san: position.san(best),
                    line: line.map(|&legal| position.uci(legal)).collect(),
                    is_exercise: self.is_exercise(label, runner_up),
                }
            });
        MoveReview {
            mover,
            phase,
            before: self.before.best.score.for_side(mover),
            after: self.after.best.score.for_side(!mover),
            label,
            better,
            reason: None,
            merit: None,
        }
    }

    /// What is to be explained about a move with this label: an error or a missed mate, or why the
    /// second best move falls short of a great or brilliant one.
    pub fn case(&self, label: Label) -> Option<Case> {
        let (best, mut game) = (&self.before.best, self.game.clone());
        game.truncate(self.index);
        if label.is_praise() {
            let Outlook { score, line } = self.before.runner_up.as_ref()?;
            let (&rival, sequel) = line.split_first()?;
            let after = Outlook { score: score.for_next_mover(), line: sequel.to_vec() };
            return Some(Case::new(game, rival, best, &after, false));
        }
        let misses_mate = || match best.score {
            Score::Mates(moves @ ..=mate::PLAIN) => {
                mate::is_given_by(&game, self.played(), moves) == Ok(false)
            }
            _ => false,
        };
        (label.is_error() || misses_mate())
            .then(|| Case::new(game, self.played(), best, &self.after.best, label.is_serious()))
    }

    /// In SAN, the second best move.
    pub fn rival(&self) -> Option<String> {
        Some(self.position().san(*self.before.runner_up.as_ref()?.line.first()?))
    }

    fn runner_up(&self) -> Option<Score> {
        self.before.runner_up.as_ref().map(|other| other.score)
    }

    /// Whether the move could be great, brilliant or an exercise, given what is known of the second
    /// best move. If nothing is, it is taken to be as bad as can be.
    pub fn may_stand_out(&self, is_book: bool) -> bool {
        let runner_up = self.runner_up().or(Some(Score::Mated(1)));
        let label = self.label(is_book, runner_up);
        label.is_praise() || self.is_exercise(label, runner_up)
    }

    pub fn is_engines_move(&self) -> bool {
        self.before.best.line.first() == Some(&self.played())
    }

    /// The mover's score before the move and with it.
    pub fn scores(&self) -> [Score; 2] {
        [self.before.best.score, self.after.best.score.for_last_mover()]
    }

    fn position(&self) -> &Position {
        self.game.position_at(self.index)
    }

    fn played(&self) -> Move {
        self.game.plies()[self.index].played
    }

    fn label(&self, is_book: bool, runner_up: Option<Score>) -> Label {
        let [before, after] = self.scores();
        if self.position().legal_moves().len() == 1 {
            return Label::Forced;
        }
        match Label::of_error(before, after) {
            // A gambit has a name for a reason, but so has the fool's mate.
            Some(error) if !self.is_engines_move() && (!is_book || error == Label::Blunder) => {
                error
            }
            _ if is_book && after != Score::Mates(0) => Label::Book,
            _ if self.is_engines_move() => {
                runner_up.and_then(|other| self.praise(other)).unwrap_or(Label::Best)
            }
            _ if after >= before => Label::Best,
            _ => Label::Good,
        }
    }

    /// What the engine's own move earns beyond "best".
    fn praise(&self, runner_up: Score) -> Option<Label> {
        let [before, after] = self.scores();
        let (chance, otherwise) = (before.min(after).win_percent(), runner_up.win_percent());
        if chance < TENABLE || is_as_good(before, runner_up) {
            None
        } else if otherwise < WON_ANYWAY && self.is_sacrifice() {
            Some(Label::Brilliant)
        } else {
            (chance - otherwise >= GREAT_MARGIN && !self.is_obvious()).then_some(Label::Great)
        }
    }

    /// The move puts a piece where it can be won, and would not get it straight back. With drops
    /// that is everyday play.
    fn is_sacrifice(&self) -> bool {
        let (position, played) = (self.position(), self.played());
        let after = self.game.position_at(self.index + 1);
        let mover = position.turn();
        let offered = threat(after, played.to()) - taken(played);
        let is_regained = match self.after.best.line[..] {
            [reply, next, ..] if reply.to() == played.to() => {
                let later = after.after(reply).after(next);
                lead(&later, mover) - threat(&later, next.to()) >= lead(position, mover)
            }
            _ => false,
        };
        let gives_a_piece = played.role() != Role::Pawn && offered >= SACRIFICE && !is_regained;
        gives_a_piece && !position.variant().has_drops()
    }

    /// Anyone would look at this move first: it mates, queens, answers a check, takes back, takes
    /// what is there for the taking, or saves a man under attack.
    fn is_obvious(&self) -> bool {
        let (position, played) = (self.position(), self.played());
        let after = self.game.position_at(self.index + 1);
        let last = self.game.plies()[..self.index].last().map(|ply| ply.played);
        let takes_back = last.is_some_and(|last| last.is_capture() && last.to() == played.to());
        let flees = || Some(threat(&position.after_null_move()?, played.from()?) > 0);
        after.is_checkmate()
            || played.promotion() == Some(Role::Queen)
            || position.is_check()
            || takes_back
            || played.is_capture() && taken(played) >= threat(after, played.to())
            || flees() == Some(true)
    }

    /// Any other move would be a mistake too, or the answer is mate, where any mate will do.
    fn is_exercise(&self, label: Label, runner_up: Option<Score>) -> bool {
        let best = self.before.best.score;
        let stands_alone = runner_up.and_then(|other| Label::of_error(best, other));
        label.is_serious()
            && best.win_percent() >= TENABLE
            && (best == Score::Mates(1) || stands_alone.is_some_and(Label::is_serious))
    }
}
