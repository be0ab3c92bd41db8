//! The board as a grid with one tab stop.

use leptos::prelude::*;
use model::gesture::Intent;
use model::scene::{Origin, Reach};
use rules::Square;
use web_sys::KeyboardEvent;

use super::BoardEvent;
use super::hands::Hands;
use crate::browser;
use crate::text::t;
use crate::ui::Announcer;

#[derive(Clone, Copy)]
pub struct Keyboard {
    /// The square that holds the tab stop.
    pub cursor: RwSignal<Square>,
    hands: Hands,
    announcer: Announcer,
}

impl Keyboard {
    pub fn new(hands: Hands) -> Self {
        let own_king_pawn = hands.view.get_untracked().0.fold_wb(Square::E2, Square::E7);
        let keyboard =
            Self { cursor: RwSignal::new(own_king_pawn), hands, announcer: Announcer::get() };
        // Cells keep their place when the board turns, so the focus has to follow its square.
        Effect::watch(
            move || hands.view.track(),
            move |(), _, _| {
                let root = hands.root.get_untracked();
                if root.is_some_and(|root| browser::find(&root, ".square:focus").is_some()) {
                    keyboard.focus(keyboard.cursor.get_untracked());
                }
            },
            false,
        );
        keyboard
    }

    pub fn key(self, event: &KeyboardEvent) {
        if event.alt_key() || event.ctrl_key() || event.meta_key() {
            return;
        }
        let at = self.cursor.get_untracked();
        let walk = |right, down| self.focus(self.hands.view.get_untracked().walk(at, right, down));
        match event.key().as_str() {
            "ArrowLeft" => walk(-1, 0),
            "ArrowRight" => walk(1, 0),
            "ArrowUp" => walk(0, -1),
            "ArrowDown" => walk(0, 1),
            "Home" => walk(-7, 0),
            "End" => walk(7, 0),
            "PageUp" => walk(0, -7),
            "PageDown" => walk(0, 7),
            "Enter" | " " => self.activate(Origin::Square(at)),
            "Escape" => {
                self.hands.let_go();
                self.hands.report(BoardEvent::Cancel);
            }
            _ => return,
        }
        event.prevent_default();
    }

    pub fn activate(self, place: Origin) {
        let intent = self.hands.work(|gesture, reach| gesture.activate(place, reach));
        let Some(Intent::PickUp(from)) = intent else { return };
        self.announcer.say(match (&self.hands.scene.read_untracked().reach, from) {
            (_, Origin::Pocket(piece)) => t().board.picked_from_pocket(piece.role),
            (Reach::Anywhere(_), Origin::Square(square)) => t().board.picked_up_freely(square),
            (reach, Origin::Square(square)) => t().board.picked_up(square, reach.targets(from)),
        });
        if from.square().is_none() {
            self.focus(self.cursor.get_untracked());
        }
    }

    fn focus(self, square: Square) {
        self.cursor.set(square);
        let (column, row) = self.hands.view.get_untracked().cell(square);
        if let Some(root) = self.hands.root.get_untracked() {
            browser::focus(
                &root,
                &format!(".rank:nth-child({}) > :nth-child({})", row + 1, column + 1),
            );
        }
    }
}
