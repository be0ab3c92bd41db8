//! Picking pieces up and putting them down: one path for mouse, pen, touch and keyboard.

use rules::Square;

use crate::scene::{Origin, Reach};

/// How far, in pixels, a press must travel to become a drag.
const DRAG_THRESHOLD: f64 = 3.0;

/// What the player meant.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Intent {
    PickUp(Origin),
    /// The move may be illegal, so that someone who knows chess can say why.
    Move {
        from: Origin,
        to: Square,
        dragged: bool,
    },
    /// A press with nothing in hand, on a square with nothing to pick up.
    Elsewhere(Square),
}

#[derive(Debug, Clone, Copy, PartialEq)]
struct Hold {
    origin: (f64, f64),
    dragging: bool,
    /// The piece was selected before this press, so a click lets go of it.
    again: bool,
}

#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct Gesture {
    selected: Option<Origin>,
    hold: Option<Hold>,
}

impl Gesture {
    pub const fn selected(&self) -> Option<Origin> {
        self.selected
    }

    pub fn dragged(&self) -> Option<Origin> {
        self.selected.filter(|_| self.hold.is_some_and(|hold| hold.dragging))
    }

    pub fn press(&mut self, place: Origin, at: (f64, f64), reach: &Reach) -> Option<Intent> {
        let held = self.selected.take();
        let again = held == Some(place);
        let is_target =
            held.zip(place.square()).is_some_and(|(from, to)| reach.targets(from).contains(to));
        self.hold = None;
        if !is_target && reach.can_lift(place) {
            self.selected = Some(place);
            self.hold = Some(Hold { origin: at, dragging: false, again });
            return (!again).then_some(Intent::PickUp(place));
        }
        let square = place.square()?;
        Some(held.map_or(Intent::Elsewhere(square), |from| Intent::Move {
            from,
            to: square,
            dragged: false,
        }))
    }

    pub fn travel(&mut self, (x, y): (f64, f64)) {
        if let Some(hold) = &mut self.hold {
            hold.dragging |= (x - hold.origin.0).hypot(y - hold.origin.1) >= DRAG_THRESHOLD;
        }
    }

    /// Lets go over `square`, or off the board.
    pub fn release(&mut self, square: Option<Square>) -> Option<Intent> {
        let (hold, from) = (self.hold.take()?, self.selected?);
        // A finger wobbles, so a drag that ends where it began is a click.
        if !hold.dragging || square == from.square() {
            self.selected.take_if(|_| hold.again);
            return None;
        }
        self.selected = None;
        square.map(|to| Intent::Move { from, to, dragged: true })
    }

    /// A press and release in one, as from a key or a screen reader.
    pub fn activate(&mut self, place: Origin, reach: &Reach) -> Option<Intent> {
        let intent = self.press(place, (0.0, 0.0), reach);
        self.release(place.square());
        intent
    }

    /// Lets go of a piece that is no longer there to be moved.
    pub fn keep_within(&mut self, reach: &Reach) {
        if self.selected.is_some_and(|from| !reach.can_lift(from)) {
            *self = Self::default();
        }
    }
}

#[cfg(test)]
mod tests {
    use rules::Square::{E1, E2, E4, E5, E7, G1, H1};
    use rules::{Color, Position, Variant};

    use super::*;
    use crate::scene::Origin::{Pocket, Square as At};

    fn reach(fen: &str) -> Reach {
        Reach::Moves(Position::from_fen(fen, Variant::Standard).unwrap())
    }

    fn start() -> Reach {
        Reach::Moves(Position::default())
    }

    fn dragging(from: Square) -> Gesture {
        let mut gesture = Gesture::default();
        gesture.press(At(from), (0.0, 0.0), &start());
        gesture.travel((0.0, 3.0));
        gesture
    }

    #[test]
    fn click_click_moves_on_the_second_press() {
        let mut gesture = Gesture::default();
        assert_eq!(gesture.activate(At(E7), &start()), Some(Intent::Elsewhere(E7)));
        assert_eq!(gesture.activate(At(E2), &start()), Some(Intent::PickUp(At(E2))));
        let moved = gesture.press(At(E4), (0.0, 0.0), &start());
        assert_eq!(moved, Some(Intent::Move { from: At(E2), to: E4, dragged: false }));
        assert_eq!((gesture.release(Some(E4)), gesture.selected()), (None, None));
    }

    #[test]
    fn another_own_piece_reselects_and_the_same_one_deselects() {
        let mut gesture = Gesture::default();
        gesture.activate(At(E2), &start());
        assert_eq!(gesture.activate(At(G1), &start()), Some(Intent::PickUp(At(G1))));
        assert_eq!((gesture.activate(At(G1), &start()), gesture.selected()), (None, None));
    }

    #[test]
    fn an_own_piece_that_is_a_target_is_a_move() {
        let (mut gesture, reach) = (Gesture::default(), reach("4k3/8/8/8/8/8/8/4K2R w K"));
        gesture.activate(At(E1), &reach);
        assert_eq!(
            gesture.activate(At(H1), &reach),
            Some(Intent::Move { from: At(E1), to: H1, dragged: false })
        );
    }

    #[test]
    fn a_drag_starts_after_three_pixels() {
        let mut gesture = Gesture::default();
        gesture.press(At(E2), (10.0, 10.0), &start());
        gesture.travel((12.0, 12.0));
        assert_eq!(gesture.dragged(), None);
        gesture.travel((10.0, 13.0));
        gesture.travel((10.0, 10.0));
        assert_eq!(gesture.dragged(), Some(At(E2)));
    }

    #[test]
    fn a_drop_reports_even_an_illegal_move_but_not_one_off_the_board() {
        assert_eq!(
            dragging(E2).release(Some(E5)),
            Some(Intent::Move { from: At(E2), to: E5, dragged: true })
        );
        let (mut off, mut back) = (dragging(E2), dragging(E2));
        assert_eq!((off.release(None), off.selected()), (None, None));
        assert_eq!((back.release(Some(E2)), back.selected()), (None, Some(At(E2))));
    }

    #[test]
    fn losing_the_held_piece_cancels_the_drag() {
        let mut gesture = dragging(E2);
        gesture.keep_within(&start());
        assert_eq!(gesture.dragged(), Some(At(E2)));
        gesture.keep_within(&reach("4k3/8/8/8/8/8/4r3/4K3 w"));
        assert_eq!(gesture.release(Some(E4)), None);
    }

    #[test]
    fn a_piece_in_hand_is_dragged_or_clicked_like_any_other() {
        let position = Position::from_fen("4k3/8/8/8/8/8/8/4K3[Nq] w", Variant::Crazyhouse);
        let (mut gesture, reach) = (Gesture::default(), Reach::Moves(position.unwrap()));
        let knight = Pocket(Color::White.knight());
        for other in [Color::White.rook(), Color::Black.queen()] {
            assert_eq!((gesture.activate(Pocket(other), &reach), gesture.selected()), (None, None));
        }
        gesture.press(knight, (0.0, 0.0), &reach);
        gesture.travel((0.0, 5.0));
        assert_eq!((gesture.release(None), gesture.selected()), (None, Some(knight)));
        let dropped = gesture.activate(At(E4), &reach);
        assert_eq!(dropped, Some(Intent::Move { from: knight, to: E4, dragged: false }));
    }
}
