//! Guessing one side's moves in a game, or finding the solution of a position.

use rules::notation::read_move;
use rules::pgn::PgnGame;
use rules::{Color, Illegal, Line, Move, Position, Rules, UciMove, Variant};

use crate::scene::{Reach, Scene};

/// A set-up position with more moves than this is a game to read.
const MAX_SOLUTION_PLIES: usize = 15;

/// The moves that an EPD line names as best.
fn best_moves(game: &PgnGame) -> Vec<Move> {
    let named = game.tags.get("BestMove").unwrap_or_default().split_whitespace();
    named.filter_map(|san| read_move(game.tree.start(), san).ok()).collect()
}

/// The main line as far as any null move. Without one, the move that is named as best.
pub fn solution(game: &PgnGame) -> Line {
    let mut line = Line::new(game.tree.start().clone());
    let played = game.tree.main_line().map_while(|node| game.tree[node].played());
    played.for_each(|played| line.push(played));
    if let Some(&best) = best_moves(game).first().filter(|_| line.plies().is_empty()) {
        line.push(best);
    }
    line
}

/// Whether it is a position with a solution, which a reader would not want to be shown.
pub fn is_problem(game: &PgnGame) -> bool {
    let (start, plies) = (game.tree.start(), solution(game).plies().len());
    let is_set_up = !start.is_initial() && start.variant() != Variant::Chess960;
    let is_short = is_set_up && plies <= MAX_SOLUTION_PLIES && game.tags.get("GameId").is_none();
    plies > 0 && (is_short || game.tags.get("ChapterMode") == Some("gamebook"))
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Mark {
    /// The move of the game or the solution, or else any mate.
    Same,
    /// Another, which the engine finds no worse.
    AsGood,
    Worse,
    /// Another, with no engine to judge it.
    Other,
    /// The reader asked for the move.
    Shown,
}

/// What was said of a guess. Moves are in standard notation.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Answer {
    pub mark: Mark,
    pub guess: String,
    pub expected: String,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Score {
    pub same: u32,
    pub as_good: u32,
    pub asked: u32,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Guessing {
    line: Line,
    /// Other first moves that solve it.
    also_right: Vec<Move>,
    side: Color,
    ply: usize,
    /// A guess that is on the board while the engine judges it.
    checking: Option<Move>,
    /// Only the first guess at a move counts.
    has_missed: bool,
    answer: Option<Answer>,
    score: Score,
}

impl Guessing {
    /// Begins at a ply, or at the start if the side has no move after that.
    pub fn new(game: &PgnGame, side: Color, ply: usize) -> Self {
        let line = solution(game);
        let has_move = line.moves().skip(ply).any(|(before, _)| before.turn() == side);
        Self {
            line,
            also_right: best_moves(game),
            side,
            ply: if has_move { ply } else { 0 },
            checking: None,
            has_missed: false,
            answer: None,
            score: Score::default(),
        }
    }

    pub const fn side(&self) -> Color {
        self.side
    }

    pub const fn ply(&self) -> usize {
        self.ply
    }

    pub const fn answer(&self) -> Option<&Answer> {
        self.answer.as_ref()
    }

    pub const fn score(&self) -> Score {
        self.score
    }

    pub fn position(&self) -> &Position {
        self.line.position_at(self.ply)
    }

    pub fn expected(&self) -> Option<Move> {
        self.line.plies().get(self.ply).map(|ply| ply.played)
    }

    pub fn is_over(&self) -> bool {
        self.expected().is_none()
    }

    pub fn is_asking(&self) -> bool {
        !self.is_over() && self.position().turn() == self.side && self.checking.is_none()
    }

    pub fn awaits_reply(&self) -> bool {
        !self.is_over() && self.position().turn() != self.side
    }

    /// Plays the other side's move, if it is due.
    pub fn reply(&mut self) {
        self.ply += usize::from(self.awaits_reply());
    }

    /// Takes a guess. One that only the engine can judge is returned, and awaits [`Self::settle`].
    pub fn guess(&mut self, attempt: UciMove) -> Result<Option<Move>, Illegal> {
        if !self.is_asking() {
            return Ok(None);
        }
        let tried = self.position().judge(attempt)?;
        let is_right = self.expected() == Some(tried)
            || self.position().after(tried).is_checkmate()
            || self.ply == 0 && self.also_right.contains(&tried);
        self.checking = Some(tried);
        if is_right {
            self.settle(tried, Some(Mark::Same));
        }
        Ok(self.checking)
    }

    /// Takes the verdict on `tried`, or with `None` takes the move back. A late one is ignored.
    pub fn settle(&mut self, tried: Move, mark: Option<Mark>) {
        if self.checking.take_if(|checking| *checking == tried).is_some()
            && let Some(mark) = mark
        {
            self.mark(tried, mark);
        }
    }

    pub fn show(&mut self) {
        if let Some(expected) = self.expected().filter(|_| !self.awaits_reply()) {
            self.checking = None;
            self.mark(expected, Mark::Shown);
        }
    }

    fn mark(&mut self, tried: Move, mark: Mark) {
        let Some(expected) = self.expected() else { return };
        let (guess, expected) = (self.position().san(tried), self.position().san(expected));
        self.answer = Some(Answer { mark, guess, expected });
        if !self.has_missed {
            self.score.asked += 1;
            self.score.same += u32::from(mark == Mark::Same);
            self.score.as_good += u32::from(mark == Mark::AsGood);
        }
        self.has_missed = matches!(mark, Mark::Worse | Mark::Other);
        if self.has_missed {
            return;
        }
        // A solution of the reader's own ends the line, since the rest would not follow from it.
        if mark == Mark::Same && self.expected() != Some(tried) {
            self.line.truncate(self.ply);
            self.line.push(tried);
        }
        self.ply += 1;
    }

    pub fn scene(&self) -> Scene {
        if let Some(tried) = self.checking {
            return Scene::of(&self.position().after(tried), Some(tried));
        }
        let last = self.ply.checked_sub(1).map(|last| self.line.plies()[last].played);
        let reach =
            if self.is_asking() { Reach::Moves(self.position().clone()) } else { Reach::Nothing };
        Scene { reach, ..Scene::of(self.position(), last) }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const TWO_MATES: &str = "6k1/5ppp/8/8/8/8/8/RR4K1 w - -";

    fn read(pgn: &str) -> PgnGame {
        rules::pgn::read(pgn).next().unwrap().unwrap()
    }

    fn guess(guessing: &mut Guessing, uci: &str) -> Option<Move> {
        guessing.guess(uci.parse().unwrap()).unwrap()
    }

    #[test]
    fn only_the_first_guess_at_a_move_is_scored() {
        let mut guessing = Guessing::new(&read("1. e4 e5 2. Nf3 Nc6 3. Bb5 a6 *"), Color::Black, 0);
        assert!(guessing.awaits_reply());
        guessing.reply();
        assert_eq!(guess(&mut guessing, "e7e5"), None);
        guessing.reply();
        let tried = guess(&mut guessing, "d8h4").unwrap();
        guessing.settle(tried, Some(Mark::Worse));
        assert_eq!((guessing.ply(), guessing.is_asking()), (3, true));
        guess(&mut guessing, "b8c6");
        guessing.reply();
        let tried = guess(&mut guessing, "g8f6").unwrap();
        guessing.settle(tried, Some(Mark::AsGood));
        assert!(guessing.is_over());
        assert_eq!(guessing.answer().unwrap().expected, "a6");
        assert_eq!(guessing.score(), Score { same: 1, as_good: 1, asked: 3 });
    }

    #[test]
    fn a_guess_that_could_not_be_judged_or_is_judged_late_does_not_count() {
        let mut guessing = Guessing::new(&read("1. e4 e5 2. Nf3 *"), Color::White, 0);
        let tried = guess(&mut guessing, "d2d4").unwrap();
        guessing.settle(tried, None);
        assert_eq!((guessing.score(), guessing.is_asking()), (Score::default(), true));
        guess(&mut guessing, "d2d4");
        guessing.show();
        guessing.settle(tried, Some(Mark::AsGood));
        assert_eq!(
            (guessing.score(), guessing.ply()),
            (Score { same: 0, as_good: 0, asked: 1 }, 1)
        );
    }

    #[test]
    fn a_problem_is_a_short_line_from_a_position_and_any_mate_solves_it() {
        let problem = read(&format!("{TWO_MATES} bm Ra8#;"));
        assert!(is_problem(&problem));
        assert!(!is_problem(&read("1. e4 e5 *")) && !is_problem(&read(TWO_MATES)));
        let mut guessing = Guessing::new(&problem, Color::White, 0);
        assert_eq!(guess(&mut guessing, "b1b8"), None);
        assert!(guessing.position().is_checkmate() && guessing.score().same == 1);
    }
}
