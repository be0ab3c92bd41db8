//! Mouse, pen and touch, through pointer events alone.

use leptos::prelude::*;
use model::geometry::Point;
use model::scene::{Origin, Reach};
use model::shapes::{brush, parts, stroke, toggle};
use rules::tree::{Brush, Shape};
use rules::{Piece, Square};
use wasm_bindgen::JsCast;
use web_sys::{Element, Event, PointerEvent};

use super::BoardEvent;
use super::hands::Hands;

const MAIN_BUTTON: i16 = 0;
const RIGHT_BUTTON: i16 = 2;

/// A press in progress, and where the board was when it began: measuring anew would force layout.
#[derive(Clone, Copy)]
struct Press {
    pointer: i32,
    buttons: u16,
    corner: (f64, f64),
    square_size: f64,
    /// Whether it handles a piece or draws, as opposed to being free to scroll the page.
    is_work: bool,
}

impl Press {
    fn point(self, event: &PointerEvent) -> Point {
        let (x, y) = pixels(event);
        Point {
            x: (x - self.corner.0) / self.square_size,
            y: (y - self.corner.1) / self.square_size,
        }
    }
}

fn pixels(event: &PointerEvent) -> (f64, f64) {
    (event.client_x().into(), event.client_y().into())
}

#[derive(Clone, Copy)]
pub struct Pointer {
    hands: Hands,
    pen: Signal<Option<Brush>>,
    keep_shape: Option<Callback<Shape, bool>>,
    press: StoredValue<Option<Press>>,
    /// The shape being drawn.
    sketch: RwSignal<Option<Shape>>,
}

impl Pointer {
    pub fn new(
        hands: Hands,
        pen: Signal<Option<Brush>>,
        keep_shape: Option<Callback<Shape, bool>>,
    ) -> Self {
        Self { hands, pen, keep_shape, press: StoredValue::new(None), sketch: RwSignal::new(None) }
    }

    pub fn shapes(self) -> Vec<Shape> {
        self.hands.drawn.get().into_iter().chain(self.sketch.get()).collect()
    }

    /// A press on a piece in hand. The board takes the pointer over from the pocket.
    pub fn down_in_pocket(self, event: &PointerEvent, piece: Piece) {
        if let Some(press) = self.begin(event).filter(|_| event.button() == MAIN_BUTTON) {
            self.press.set_value(Some(press));
            self.hands
                .work(|gesture, reach| gesture.press(Origin::Pocket(piece), pixels(event), reach));
            self.capture(press);
        }
    }

    fn begin(self, event: &PointerEvent) -> Option<Press> {
        if !event.is_primary() {
            self.abandon();
            return None;
        }
        let frame = self.hands.root.get_untracked()?.get_bounding_client_rect();
        Some(Press {
            pointer: event.pointer_id(),
            buttons: event.buttons(),
            corner: (frame.left(), frame.top()),
            square_size: frame.width() / 8.0,
            is_work: self.pen.get_untracked().is_some()
                || self.hands.selected.get_untracked().is_some(),
        })
    }

    pub fn down(self, event: &PointerEvent) {
        let Some(mut press) = self.begin(event) else { return };
        let Some(square) = self.square(press, event) else { return };
        press.is_work |= self.hands.scene.with_untracked(|scene| {
            scene.reach != Reach::Nothing && scene.board.occupied().contains(square)
        });
        self.press.set_value(Some(press));

        match (event.button(), self.pen.get_untracked()) {
            (MAIN_BUTTON, Some(pen)) => self.sketch.set(Some(stroke(pen, square, square))),
            (MAIN_BUTTON, None) => {
                self.hands.pieces.write_value().forget_drop();
                self.hands.work(|gesture, reach| {
                    gesture.press(Origin::Square(square), pixels(event), reach)
                });
            }
            (RIGHT_BUTTON, _) => {
                let only_cancels = self.hands.selected.get_untracked().is_some()
                    || self.hands.scene.read_untracked().premoves.any();
                self.hands.let_go();
                self.hands.report(BoardEvent::Cancel);
                let brush = brush(
                    event.shift_key() || event.ctrl_key(),
                    event.alt_key() || event.meta_key(),
                );
                self.sketch.set((!only_cancels).then(|| stroke(brush, square, square)));
            }
            _ => {}
        }
        self.capture(press);
    }

    /// Keeps a drag alive outside the board.
    fn capture(self, press: Press) {
        let holds = self.hands.gesture.read_value().selected().is_some();
        if (holds || self.sketch.get_untracked().is_some())
            && let Some(root) = self.hands.root.get_untracked()
        {
            root.set_pointer_capture(press.pointer).ok();
        }
    }

    /// Follows [`Self::down`] for a finger. Switching `touch-action` instead would restyle every square.
    pub fn claim_touch(self, event: &Event) {
        if self.press.get_value().is_some_and(|press| press.is_work) && event.cancelable() {
            event.prevent_default();
        }
    }

    pub fn travel(self, event: &PointerEvent) {
        let Some(press) = self.own_press(event) else {
            let cell = event.target().and_then(|cell| cell.dyn_into::<Element>().ok());
            return self
                .hover(cell.and_then(|cell| cell.get_attribute("data-square")?.parse().ok()));
        };
        self.hover(self.square(press, event));
        // A second mouse button arrives as a movement.
        if event.buttons() != press.buttons {
            return self.abandon();
        }
        if let Some((sketch, to)) = self.sketch.get_untracked().zip(self.square(press, event)) {
            let (brush, from, _) = parts(sketch);
            return self.sketch.set(Some(stroke(brush, from, to)));
        }
        self.hands.gesture.write_value().travel(pixels(event));
        let dragged = self.hands.gesture.get_value().dragged();
        if let Some((from, layer)) = dragged.zip(self.hands.piece_layer.get_untracked()) {
            self.hands.pieces.write_value().carry(&layer, from, press.point(event));
        }
    }

    pub fn up(self, event: &PointerEvent) {
        let Some(press) = self.own_press(event) else { return };
        self.press.set_value(None);
        let square = self.square(press, event);
        if let Some(shape) = self.sketch.get_untracked() {
            self.sketch.set(None);
            if square.is_some() && !self.keep_shape.is_some_and(|keep| keep.run(shape)) {
                toggle(&mut self.hands.drawn.write(), shape);
            }
        }
        self.hands.work(|gesture, _| gesture.release(square));
    }

    pub fn abandon(self) {
        self.press.set_value(None);
        self.sketch.set(None);
        self.hands.let_go();
    }

    fn hover(self, square: Option<Square>) {
        if self.hands.hovered.get_untracked() != square {
            self.hands.hovered.set(square);
        }
    }

    fn own_press(self, event: &PointerEvent) -> Option<Press> {
        self.press.get_value().filter(|press| press.pointer == event.pointer_id())
    }

    fn square(self, press: Press, event: &PointerEvent) -> Option<Square> {
        self.hands.view.get_untracked().square_at(press.point(event))
    }
}
