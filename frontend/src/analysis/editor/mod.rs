//! Setting up a position.

mod form;
mod palette;
mod search;

use leptos::prelude::*;
use model::analysis::editor::Sketch;
use model::scene::{Reach, Scene};
use rules::{Color, Piece, Position, Square, UciMove, Variant};
use wasm_bindgen::JsCast;
use web_sys::{Element, KeyboardEvent};

use self::form::SketchForm;
use self::palette::{Palette, Tool};
use super::address::position_query;
use crate::board::{Board, BoardEvent};
use crate::browser;
use crate::navigation::Navigator;
use crate::text::t;
use crate::ui::{Announcer, Toasts};

/// Starts from `?fen=`, which need not be a legal position.
#[component]
pub fn EditorPage() -> impl IntoView {
    let (text, announcer) = (&t().editor, Announcer::get());
    browser::set_title(text.title);
    let (fen, variant): (_, Variant) = untrack(|| position_query(Navigator::get()));
    let wanted = fen.and_then(|fen| {
        Sketch::from_fen(&fen, variant).map_err(|fault| Toasts::get().error(&fault.into())).ok()
    });
    let sketch = RwSignal::new(wanted.unwrap_or_else(|| Sketch::from(&Position::initial(variant))));
    let (tool, side) = (RwSignal::new(Tool::Hand), RwSignal::new(Color::White));
    let scene = Memo::new(move |_| {
        let sketch = sketch.read();
        let board = sketch.board().clone();
        let reach = match tool.get() {
            Tool::Hand => Reach::Anywhere(board.occupied()),
            Tool::Piece(_) | Tool::Eraser => Reach::Nothing,
        };
        Scene { fen: sketch.fen(), board, reach, ..Scene::default() }
    });
    let edit = move |square: Square, change: &dyn Fn(&mut Sketch)| {
        change(&mut sketch.write());
        announcer.say(t().board.square(square, sketch.read_untracked().board().piece_at(square)));
    };
    let put = move |square, piece| edit(square, &|sketch| sketch.put(square, piece));
    let on_board = move |event| match (event, tool.get_untracked()) {
        (BoardEvent::Move(UciMove::Normal { from, to, .. }), _) => {
            edit(to, &|sketch| sketch.shift(from, to));
        }
        (BoardEvent::Elsewhere(square), Tool::Piece(piece)) => {
            edit(square, &|sketch| sketch.toggle(square, piece));
        }
        (BoardEvent::Elsewhere(square), Tool::Eraser) => put(square, None),
        (BoardEvent::Cancel, _) => tool.set(Tool::Hand),
        _ => {}
    };
    let on_key = move |key: KeyboardEvent| {
        let square = key.target().and_then(|target| square_at(target.dyn_ref()?));
        let piece = match key.key().as_str() {
            _ if key.ctrl_key() || key.alt_key() || key.meta_key() => None,
            "Delete" | "Backspace" => Some(None),
            letter => letter.parse().ok().and_then(Piece::from_char).map(Some),
        };
        if let (Some(square), Some(piece)) = (square, piece) {
            key.prevent_default();
            put(square, piece);
        }
    };
    view! {
        <div class="editor" on:keydown=on_key>
            <Board
                scene
                orientation=Memo::new(move |_| side.get())
                marks=Memo::new(|_| Vec::new())
                pen=Signal::stored(None)
                on_event=Callback::new(on_board)
            />
            <section class="card" aria-label=text.title>
                <h1>{text.title}</h1>
                <Palette
                    tool
                    on_drop=Callback::new(move |(square, piece)| put(square, Some(piece)))
                />
                <SketchForm sketch side />
            </section>
        </div>
    }
}

/// The square of the board that an element is, or is in.
fn square_at(element: &Element) -> Option<Square> {
    element.closest("[data-square]").ok()??.get_attribute("data-square")?.parse().ok()
}
