//! The pieces' elements. They are kept from move to move and placed by `translate`, so a move
//! touches only what changed and a drag costs no layout.

use leptos::prelude::document;
use model::geometry::{Point, View};
use model::pieces::{Step, diff};
use model::scene::Origin;
use rules::shakmaty::Board;
use rules::{Bitboard, Color, Piece, Square};
use wasm_bindgen::JsCast;
use web_sys::{Element, HtmlElement};

use super::piece_class;

struct Drag {
    from: Origin,
    /// The piece under the pointer.
    held: HtmlElement,
    /// Lives as long as the drag: the ghost on the square, or the piece out of the pocket.
    extra: HtmlElement,
}

pub struct PieceLayer {
    shown: Board,
    view: View,
    elements: [Option<HtmlElement>; 64],
    /// Captured pieces, which fade while their captor slides in.
    leaving: Vec<HtmlElement>,
    raised: Option<HtmlElement>,
    /// The pieces that the last one picked up could take, or castle with.
    ready: Vec<HtmlElement>,
    drag: Option<Drag>,
    /// The piece that the player has just carried to its square, which must not slide there again.
    carried: Option<Square>,
}

impl Default for PieceLayer {
    fn default() -> Self {
        let (shown, view) = (Board::empty(), View(Color::White));
        Self {
            shown,
            view,
            elements: [const { None }; 64],
            leaving: Vec::new(),
            raised: None,
            ready: Vec::new(),
            drag: None,
            carried: None,
        }
    }
}

impl PieceLayer {
    pub fn show(&mut self, layer: &Element, board: &Board, view: View) {
        let (steps, turned) = (diff(&self.shown, board), self.view != view);
        if steps.is_empty() && !turned {
            return;
        }
        self.sweep();
        let carried = self.carried.take();
        let mut arrivals = Vec::new();
        for step in steps {
            match step {
                Step::Slide { from, to, piece } => {
                    let motion = if carried == Some(from) { "" } else { "sliding" };
                    arrivals.extend(
                        self.elements[from.to_usize()]
                            .take()
                            .map(|element| (element, to, piece, motion)),
                    );
                }
                Step::Appear(square, piece) => {
                    arrivals.extend(create(layer).map(|new| (new, square, piece, "")))
                }
                Step::Vanish(square) => {
                    self.leaving.extend(self.elements[square.to_usize()].take())
                }
            }
        }
        for element in &self.leaving {
            element
                .class_list()
                .add_1(if carried.is_some() || turned { "gone" } else { "leaving" })
                .ok();
        }
        (self.shown, self.view) = (board.clone(), view);
        for (element, square, piece, motion) in arrivals {
            put(&element, piece, motion, view.cell(square));
            self.elements[square.to_usize()] = Some(element.clone());
            self.raise(Some(element));
        }
        if turned {
            board.occupied().into_iter().for_each(|square| self.rest(square));
        }
    }

    /// Gives a piece, and those on its targets, compositor layers of their own. This repaints the
    /// rest, which the move then need not do. A layer for every piece would slow each frame.
    pub fn pick_up(&mut self, square: Square, targets: Bitboard) {
        self.sweep();
        self.raise(self.element(square).cloned());
        self.ready.iter().for_each(|old| _ = old.remove_attribute("data-ready"));
        self.ready = targets.into_iter().filter_map(|to| self.element(to).cloned()).collect();
        self.ready.iter().for_each(|new| _ = new.set_attribute("data-ready", ""));
    }

    fn element(&self, square: Square) -> Option<&HtmlElement> {
        self.elements[square.to_usize()].as_ref()
    }

    fn sweep(&mut self) {
        self.leaving.drain(..).for_each(|element| element.remove());
    }

    /// Lets a piece pass over the others.
    fn raise(&mut self, element: Option<HtmlElement>) {
        if element != self.raised {
            self.raised.iter().for_each(|old| _ = old.remove_attribute("data-raised"));
            element.iter().for_each(|new| _ = new.set_attribute("data-raised", ""));
            self.raised = element;
        }
    }

    /// Centres the piece from `from` on the pointer, leaving a ghost on its square.
    pub fn carry(&mut self, layer: &Element, from: Origin, to: Point) {
        if self.drag.is_none() {
            self.drag = self.begin_drag(layer, from);
        }
        if let Some(drag) = &self.drag {
            centre_on(&drag.held, to);
        }
    }

    fn begin_drag(&mut self, layer: &Element, from: Origin) -> Option<Drag> {
        let (held, piece, extra) = match from {
            Origin::Square(square) => {
                let (held, piece) = (self.element(square)?.clone(), self.shown.piece_at(square)?);
                let ghost = create(layer)?;
                put(&ghost, piece, "ghost", self.view.cell(square));
                (held, piece, ghost)
            }
            Origin::Pocket(piece) => {
                let held = create(layer)?;
                (held.clone(), piece, held)
            }
        };
        dress(&held, piece, "dragged");
        self.raise(Some(held.clone()));
        Some(Drag { from, held, extra })
    }

    /// Ends a drag. If it `landed` in a move, the next board puts the piece there before any paint.
    pub fn let_go(&mut self, landed: bool) {
        let Some(Drag { from, extra, .. }) = self.drag.take() else { return };
        extra.remove();
        if let Origin::Square(square) = from {
            self.rest(square);
            self.carried = landed.then_some(square);
        }
    }

    /// A new press means that the last drop led to no move.
    pub const fn forget_drop(&mut self) {
        self.carried = None;
    }

    fn rest(&self, square: Square) {
        if let Some((element, piece)) = self.element(square).zip(self.shown.piece_at(square)) {
            put(element, piece, "", self.view.cell(square));
        }
    }
}

pub fn create(layer: &Element) -> Option<HtmlElement> {
    let element = document().create_element("div").ok()?;
    layer.append_child(&element).ok()?;
    Some(element.unchecked_into())
}

fn put(element: &HtmlElement, piece: Piece, state: &str, cell: (u32, u32)) {
    dress(element, piece, state);
    place(element, cell);
}

fn dress(element: &HtmlElement, piece: Piece, state: &str) {
    element.set_class_name(&[&piece_class(piece), state].join(" "));
}

pub fn place(element: &HtmlElement, (column, row): (u32, u32)) {
    element.style().set_property("translate", &format!("{column}00% {row}00%")).ok();
}

fn centre_on(element: &HtmlElement, Point { x, y }: Point) {
    // Whole thousandths of a square: printing a float would link 20 KB of code.
    let [x, y] = [x, y].map(|centre| ((centre - 0.5) * 1000.0) as i32);
    element.style().set_property("translate", &format!("{x}e-1% {y}e-1%")).ok();
}
