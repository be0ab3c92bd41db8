//! The board. It is given a [`Scene`] and reports what the player does; it judges nothing.

mod diagram;
mod hands;
mod keyboard;
mod marks;
mod pieces;
mod pocket;
mod pointer;
mod promotion;
mod shapes;
mod squares;

use leptos::prelude::*;
use model::geometry::View;
use model::scene::Scene;
use rules::tree::{Brush, Shape};
use rules::{Color, Piece, Square, UciMove};

pub use diagram::Diagram;
pub use pocket::{BoardHandle, Pocket};

use hands::Hands;
use keyboard::Keyboard;
use marks::Marks;
use pointer::Pointer;
use promotion::PromotionPicker;
use shapes::Shapes;
use squares::Squares;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum BoardEvent {
    PickUp(Square),
    /// A legal move has been made by hand. Its `Move` follows once the board has shown it.
    PutDown,
    /// Not necessarily a legal one.
    Move(UciMove),
    /// A press, with nothing in hand, on a square with nothing to pick up.
    Elsewhere(Square),
    /// A right-click or Escape.
    Cancel,
}

#[component]
pub fn Board(
    scene: Memo<Scene>,
    orientation: Memo<Color>,
    /// Shapes from the engine or an annotator, apart from those that the player draws.
    marks: Memo<Vec<Shape>>,
    /// The brush that an ordinary press draws with, for screens with no right button.
    #[prop(into)]
    pen: Signal<Option<Brush>>,
    on_event: Callback<BoardEvent>,
    /// Gets each shape that the player draws. One that it does not take stays until the next move.
    #[prop(optional)]
    keep_shape: Option<Callback<Shape, bool>>,
    /// Lets pockets that have the same handle play on this board.
    #[prop(optional)]
    handle: Option<BoardHandle>,
    /// Further layers, between the marks and the pieces.
    #[prop(optional)]
    children: Option<Children>,
) -> impl IntoView {
    let hands = Hands::new(scene, Memo::new(move |_| View(orientation.get())), on_event);
    let (pointer, keyboard) = (Pointer::new(hands, pen, keep_shape), Keyboard::new(hands));
    handle.inspect(|handle| handle.attach(hands, pointer, keyboard));
    view! {
        <div
            node_ref=hands.root
            class="board"
            data-fen=move || scene.read().fen.clone()
            data-orientation=move || orientation.get().to_string()
            on:pointerdown=move |event| pointer.down(&event)
            on:pointermove=move |event| pointer.travel(&event)
            on:pointerleave=move |_| hands.hovered.set(None)
            on:pointerup=move |event| pointer.up(&event)
            on:pointercancel=move |_| pointer.abandon()
            on:contextmenu=|event| event.prevent_default()
            // A click must not take the focus, or the arrow keys would stop stepping through the game.
            on:mousedown=|event| event.prevent_default()
        >
            <Squares hands keyboard on:touchstart=move |event| pointer.claim_touch(&event) />
            <Marks hands />
            {children.map(|layers| layers())}
            <div node_ref=hands.piece_layer class="pieces" aria-hidden="true"></div>
            <Shapes layer="marks" shapes=marks side=hands.view />
            <Shapes layer="drawn" shapes=Memo::new(move |_| pointer.shapes()) side=hands.view />
            <PromotionPicker hands />
        </div>
    }
}

/// The CSS classes that show a piece, in whichever set is chosen.
pub fn piece_class(piece: Piece) -> String {
    format!("piece {}{}", piece.color.char(), piece.role.upper_char())
}
