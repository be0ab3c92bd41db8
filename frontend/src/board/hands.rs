//! What the player is holding. Pointer and keyboard both work through this.

use leptos::html::Div;
use leptos::prelude::*;
use model::geometry::View;
use model::gesture::{Gesture, Intent};
use model::scene::{Origin, Reach, Scene};
use rules::tree::Shape;
use rules::{Piece, Role, Square, UciMove};

use super::BoardEvent;
use super::marks::MarkLayer;
use super::pieces::PieceLayer;
use crate::browser;
use crate::settings::Settings;

/// A pawn's move that waits for the choice of its new piece.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Promotion {
    pub pawn: Piece,
    pub from: Square,
    pub to: Square,
}

#[derive(Clone, Copy)]
pub struct Hands {
    pub scene: Memo<Scene>,
    pub view: Memo<View>,
    pub root: NodeRef<Div>,
    pub piece_layer: NodeRef<Div>,
    pub selected: RwSignal<Option<Origin>>,
    /// The square under the pointer, while a piece is selected.
    pub hovered: RwSignal<Option<Square>>,
    pub promotion: RwSignal<Option<Promotion>>,
    pub drawn: RwSignal<Vec<Shape>>,
    /// Not signals: they change with every movement of the pointer.
    pub gesture: StoredValue<Gesture>,
    pub pieces: StoredValue<PieceLayer, LocalStorage>,
    pub marks: StoredValue<MarkLayer>,
    /// A move that the board shows already, and has yet to report.
    ahead: StoredValue<Option<UciMove>>,
    caught_up: Trigger,
    settings: RwSignal<Settings>,
    on_event: Callback<BoardEvent>,
}

impl Hands {
    pub fn new(scene: Memo<Scene>, view: Memo<View>, on_event: Callback<BoardEvent>) -> Self {
        let hands = Self {
            scene,
            view,
            root: NodeRef::new(),
            piece_layer: NodeRef::new(),
            selected: RwSignal::new(None),
            hovered: RwSignal::new(None),
            promotion: RwSignal::new(None),
            drawn: RwSignal::default(),
            gesture: StoredValue::default(),
            pieces: StoredValue::new_local(PieceLayer::default()),
            marks: StoredValue::default(),
            ahead: StoredValue::new(None),
            caught_up: Trigger::new(),
            settings: Settings::get(),
            on_event,
        };
        Effect::new(move |shown: Option<String>| {
            let fen = scene.read().fen.clone();
            if shown.is_some_and(|shown| shown != fen) {
                hands.erase();
            }
            if !hands.is_ahead() {
                hands.follow_scene();
            }
            fen
        });
        hands
    }

    fn follow_scene(self) {
        self.work(|gesture, reach| {
            gesture.keep_within(reach);
            None
        });
        let (scene, view) = (self.scene.read(), self.view.get());
        let is_gone = |choice: Promotion| {
            !scene.reach.targets(Origin::Square(choice.from)).contains(choice.to)
        };
        if self.promotion.get_untracked().is_some_and(is_gone) {
            self.promotion.set(None);
        }
        if let Some(layer) = self.piece_layer.get() {
            self.pieces.write_value().show(&layer, &scene.board, view);
        }
    }

    /// Advances the gesture, shows what it now holds, and acts on what it meant.
    pub fn work(self, step: impl FnOnce(&mut Gesture, &Reach) -> Option<Intent>) -> Option<Intent> {
        self.catch_up();
        let mut gesture = self.gesture.get_value();
        let intent = step(&mut gesture, &self.scene.read_untracked().reach);
        self.gesture.set_value(gesture);
        if gesture.dragged().is_none() {
            let landed = matches!(intent, Some(Intent::Move { dragged: true, .. }));
            self.pieces.write_value().let_go(landed);
        }
        match intent {
            Some(Intent::PickUp(from @ Origin::Square(square))) => {
                let targets = self.scene.read_untracked().reach.targets(from);
                self.pieces.write_value().pick_up(square, targets);
                self.report(BoardEvent::PickUp(square));
            }
            Some(Intent::Move { from, to, .. }) => self.put_down(from, to),
            Some(Intent::Elsewhere(square)) => {
                self.erase();
                self.report(BoardEvent::Elsewhere(square));
            }
            Some(Intent::PickUp(Origin::Pocket(_))) | None => {}
        }
        if self.ahead.read_value().is_none() {
            self.show_selection();
        }
        intent
    }

    fn show_selection(self) {
        let selected = self.gesture.read_value().selected();
        if self.selected.get_untracked() != selected {
            self.selected.set(selected);
            self.hovered.update_untracked(|hovered| *hovered = None);
        }
    }

    /// Shows a legal move at once and reports it after that frame, which so waits for nothing
    /// else on the page. If the move is not taken, the scene puts the piece back.
    fn make_move(self, attempt: UciMove) {
        let next = self.scene.read_untracked().foresee(attempt);
        let Some((next, layer)) = next.zip(self.piece_layer.get_untracked()) else {
            return self.report(BoardEvent::Move(attempt));
        };
        let view = self.view.get_untracked();
        self.pieces.write_value().show(&layer, &next.board, view);
        self.marks.write_value().show(&next, view, Vec::new());
        self.ahead.set_value(Some(attempt));
        self.report(BoardEvent::PutDown);
        browser::after_paint(move || self.catch_up());
    }

    fn catch_up(self) {
        if let Some(attempt) = self.ahead.try_update_value(Option::take).flatten() {
            self.show_selection();
            self.report(BoardEvent::Move(attempt));
            self.caught_up.notify();
        }
    }

    /// Whether the board shows a move that its scene lacks. An effect that asks is run again.
    pub fn is_ahead(self) -> bool {
        self.caught_up.track();
        self.ahead.read_value().is_some()
    }

    /// Puts back whatever is held.
    pub fn let_go(self) {
        self.work(|gesture, _| {
            *gesture = Gesture::default();
            None
        });
    }

    pub fn report(self, event: BoardEvent) {
        self.on_event.run(event);
    }

    fn put_down(self, origin: Origin, to: Square) {
        let promotion = self.scene.with_untracked(|scene| {
            let from = origin.square()?;
            let pawn = scene.board.piece_at(from)?;
            (rules::promotes(pawn, to) && scene.reach.targets(origin).contains(to))
                .then_some(Promotion { pawn, from, to })
        });
        if promotion.is_some() && !self.settings.read_untracked().auto_queen {
            self.promotion.set(promotion);
        } else {
            self.make_move(origin.to(to, promotion.map(|_| Role::Queen)));
        }
    }

    fn erase(self) {
        if !self.drawn.read_untracked().is_empty() {
            self.drawn.set(Vec::new());
        }
    }
}
