//! The filters that ask what was on the board.

use app::library::{Filter, PositionFilter};
use icondata_lu as icons;
use leptos::prelude::*;
use rules::shakmaty::Board;
use rules::{Position, UciMove, Variant};

use crate::addresses::search_editor_address;
use crate::board::Diagram;
use crate::text::t;
use crate::ui::{Binding, IconButton, LinkButton, Switch, TextField, bind};

/// The search box, in which a pasted FEN becomes a position, or a pattern if it is none.
pub fn search_field(draft: RwSignal<Filter>) -> Binding<String> {
    let set = move |typed: String| {
        let mut draft = draft.write();
        let mut fields = typed.split_whitespace();
        let board = fields.next().filter(|board| board.contains('/'));
        // Someone who types one has not finished before the side to move.
        let is_whole = fields.next().is_some() || typed.len() > draft.text.len() + 1;
        let position = Position::from_fen(&typed, Variant::Standard).ok();
        draft.text.clear();
        match (board.filter(|_| is_whole), position) {
            (Some(_), Some(position)) => {
                draft.position = Some(PositionFilter {
                    fen: position.fen(),
                    variant: position.variant(),
                    next: None,
                });
            }
            (Some(board), None) if board.parse::<Board>().is_ok() => draft.pattern = board.into(),
            _ => draft.text = typed,
        }
    };
    Binding { set: Callback::new(set), ..bind!(draft.text) }
}

#[component]
pub fn BoardFields(draft: RwSignal<Filter>) -> impl IntoView {
    let text = &t().searching;
    view! {
        <TextField label=text.material example=text.material_example text=bind!(draft.material) />
        <Switch label=text.either_color on=bind!(draft.either_color) />
        <Switch label=text.opposite_bishops on=bind!(draft.opposite_bishops) />
        <LinkButton
            icon=icons::LuPencilRuler
            label=text.set_up
            href=move || search_editor_address(&draft.read())
        />
    }
}

/// A small board for each such filter that is in use.
#[component]
pub fn BoardNotes(draft: RwSignal<Filter>) -> impl IntoView {
    let text = &t().searching;
    let note =
        move |fen: String, last_move: Option<UciMove>, words: String, clear: fn(&mut Filter)| {
            (!fen.is_empty()).then(|| {
                view! {
                    <div class="position-note">
                        <Diagram fen last_move />
                        <p class="grow">
                            {words} " "
                            <a href=move || search_editor_address(&draft.read())>{text.change}</a>
                        </p>
                        <IconButton
                            icon=icons::LuX
                            label=t().library.any_position
                            on_press=move || clear(&mut draft.write())
                        />
                    </div>
                }
            })
        };
    let boards = Memo::new(move |_| {
        draft.with(|it| (it.position.clone(), it.pattern.clone(), it.pawns.clone()))
    });
    move || {
        let (position, pattern, pawns) = boards.get();
        let (fen, next) =
            position.map(|position| (position.fen, position.next)).unwrap_or_default();
        [
            note(fen, next, t().library.position_filter(next), |filter| filter.position = None),
            note(pattern, None, text.with_pattern.into(), |filter| filter.pattern.clear()),
            note(pawns, None, text.with_pawns.into(), |filter| filter.pawns.clear()),
        ]
    }
}
