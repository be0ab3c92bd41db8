//! What the player is holding. Pointer and keyboard both work through this.

use leptos::html::Div;
use leptos::prelude::*;
use model::geometry::View;
use model::gesture::{Gesture, Intent};
use model::scene::{Reach, Scene};
use rules::tree::Shape;
use rules::{Piece, Role, Square, UciMove};

use super::BoardEvent;
use super::pieces::PieceLayer;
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
    pub selected: RwSignal<Option<Square>>,
    /// The square under the pointer, while a piece is selected.
    pub hovered: RwSignal<Option<Square>>,
    pub promotion: RwSignal<Option<Promotion>>,
    pub drawn: RwSignal<Vec<Shape>>,
    /// Not signals: they change with every movement of the pointer.
    pub gesture: StoredValue<Gesture>,
    pub pieces: StoredValue<PieceLayer, LocalStorage>,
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
            settings: Settings::get(),
            on_event,
        };
        Effect::new(move |shown: Option<String>| {
            let fen = scene.read().fen.clone();
            if shown.is_some_and(|shown| shown != fen) {
                hands.erase();
            }
            hands.follow_scene();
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
        let is_gone = |choice: Promotion| !scene.reach.targets(choice.from).contains(choice.to);
        if self.promotion.get_untracked().is_some_and(is_gone) {
            self.promotion.set(None);
        }
        if let Some(layer) = self.piece_layer.get() {
            self.pieces.write_value().show(&layer, &scene.board, view);
        }
    }

    /// Advances the gesture, shows what it now holds, and acts on what it meant.
    pub fn work(self, step: impl FnOnce(&mut Gesture, &Reach) -> Option<Intent>) -> Option<Intent> {
        let mut gesture = self.gesture.get_value();
        let intent = step(&mut gesture, &self.scene.read_untracked().reach);
        self.gesture.set_value(gesture);
        if gesture.dragged().is_none() {
            let landed = matches!(intent, Some(Intent::Move { dragged: true, .. }));
            self.pieces.write_value().let_go(landed);
        }
        if self.selected.get_untracked() != gesture.selected() {
            self.selected.set(gesture.selected());
            self.hovered.update_untracked(|hovered| *hovered = None);
        }
        match intent? {
            Intent::PickUp(square) => self.report(BoardEvent::PickUp(square)),
            Intent::Move { from, to, .. } => self.put_down(from, to),
            Intent::Elsewhere(square) => {
                self.erase();
                self.report(BoardEvent::Elsewhere(square));
            }
        }
        intent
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

    fn put_down(self, from: Square, to: Square) {
        let pawn = self.scene.with_untracked(|scene| {
            let piece = scene.board.piece_at(from)?;
            (rules::promotes(piece, to) && scene.reach.targets(from).contains(to)).then_some(piece)
        });
        match pawn {
            Some(pawn) if !self.settings.read_untracked().auto_queen => {
                self.promotion.set(Some(Promotion { pawn, from, to }));
            }
            _ => self.report(BoardEvent::Move(UciMove::Normal {
                from,
                to,
                promotion: pawn.map(|_| Role::Queen),
            })),
        }
    }

    fn erase(self) {
        if !self.drawn.read_untracked().is_empty() {
            self.drawn.set(Vec::new());
        }
    }
}
