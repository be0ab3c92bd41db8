//! One of the basics. The opponent stands still, but for stepping out of check.

use app::training::course::{Aim, Basic};
use rules::tree::{Brush, Shape};
use rules::{Bitboard, Illegal, Line, Move, Position, Role, Rules, Square, UciMove, Variant};

use super::solving::scene_of;
use crate::scene::{Reach, Scene};

/// Why a legal move was taken back.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Miss {
    OtherPiece,
    Stalemate,
    OnlyCheck,
    Other,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Lesson {
    aim: Aim,
    scene: Scene,
    /// The squares still to visit.
    targets: Bitboard,
    pub miss: Option<Miss>,
    pub is_done: bool,
}

impl Lesson {
    pub fn new(Basic { aim, fen, .. }: Basic) -> Self {
        let mut line = Line::new(Position::from_fen(fen, Variant::Standard).unwrap_or_default());
        if let Aim::EnPassant(uci) = aim
            && let Some(step) = uci.parse().ok().and_then(|uci| line.position().judge(uci).ok())
        {
            line.push(step);
        }
        let targets = if let Aim::Visit(_, squares) = aim {
            squares.split(' ').filter_map(|name| name.parse::<Square>().ok()).collect()
        } else {
            Bitboard::EMPTY
        };
        Self { aim, scene: scene_of(&line, true), targets, miss: None, is_done: false }
    }

    pub fn scene(&self) -> Scene {
        self.scene.clone()
    }

    pub const fn targets(&self) -> Bitboard {
        self.targets
    }

    pub fn marks(&self) -> Vec<Shape> {
        self.targets
            .into_iter()
            .map(|square| Shape::Circle { brush: Brush::Green, square })
            .collect()
    }

    /// The move with the position before it, if it stays on the board.
    pub fn play(&mut self, uci: UciMove) -> Result<Option<(Position, Move)>, Illegal> {
        let Reach::Moves(before) = self.scene.reach.clone() else { return Ok(None) };
        let played = before.judge(uci)?;
        let after = before.after(played);
        // A pawn cannot go back for one.
        let passes_a_target = played.role() == Role::Pawn
            && self
                .targets
                .into_iter()
                .any(|target| target != played.to() && target.rank() <= played.to().rank());
        let is_right = match self.aim {
            Aim::Visit(role, _) => played.role() == role && !passes_a_target,
            Aim::Check => after.is_check(),
            Aim::Escape => true,
            Aim::Castle => played.is_castle(),
            Aim::EnPassant(_) => played.is_en_passant(),
            Aim::Promote => played.is_promotion(),
            Aim::Mate => after.is_checkmate(),
        };
        self.miss = (!is_right).then(|| match self.aim {
            Aim::Visit(role, _) if played.role() != role => Miss::OtherPiece,
            Aim::Mate if after.is_stalemate() => Miss::Stalemate,
            Aim::Mate if after.is_check() => Miss::OnlyCheck,
            _ => Miss::Other,
        });
        if !is_right {
            return Ok(None);
        }
        self.targets.discard(played.to());
        self.is_done = self.targets.is_empty();
        let flight = || {
            after
                .legal_moves()
                .into_iter()
                .min_by_key(|legal| (legal.is_capture(), legal.role() != Role::King))
                .map(|legal| after.after(legal))
        };
        self.scene = match after.after_null_move().or_else(flight).filter(|_| !self.is_done) {
            Some(next) => {
                Scene { reach: Reach::Moves(next.clone()), ..Scene::of(&next, Some(played)) }
            }
            None => Scene::of(&after, Some(played)),
        };
        Ok(Some((before, played)))
    }
}

#[cfg(test)]
mod tests {
    use app::training::course::BASICS;

    use super::*;

    fn can_finish(lesson: &Lesson, moves: usize) -> bool {
        let Reach::Moves(position) = &lesson.scene.reach else { return lesson.is_done };
        let finishes = |&legal: &Move| {
            let mut next = lesson.clone();
            next.play(position.uci(legal)).unwrap().is_some() && can_finish(&next, moves - 1)
        };
        moves > 0 && position.legal_moves().iter().any(finishes)
    }

    #[test]
    fn every_basic_can_be_done_in_a_move_for_each_target() {
        for basic in BASICS {
            let lesson = Lesson::new(basic);
            let start = Position::from_fen(basic.fen, Variant::Standard).unwrap();
            assert_eq!(start.is_check(), basic.aim == Aim::Escape, "{}", basic.key);
            assert!(can_finish(&lesson, lesson.targets.count().max(1)), "{}", basic.key);
        }
    }

    #[test]
    fn a_pawn_cannot_leave_a_target_behind() {
        let mut lesson = Lesson::new(*BASICS.iter().find(|basic| basic.key == "pawn").unwrap());
        let stays = ["e2e3", "e3e4", "e4e5", "e4d5", "d5d6"]
            .map(|uci| lesson.play(uci.parse().unwrap()).unwrap().is_some());
        assert_eq!((stays, lesson.is_done), ([true, true, false, true, true], true));
    }

    #[test]
    fn stalemate_is_named_and_taken_back() {
        let mut lesson = Lesson::new(BASICS[BASICS.len() - 1]);
        assert_eq!(lesson.play("g1g6".parse().unwrap()), Ok(None));
        assert_eq!((lesson.miss, lesson.is_done), (Some(Miss::Stalemate), false));
    }
}
