//! All of a position that is not its pieces, and where to go with it.

use app::library::Choice;
use icondata_lu as icons;
use leptos::prelude::*;
use model::analysis::editor::Sketch;
use rules::shakmaty::CastlingSide;
use rules::{Color, Position, Rules};

use super::search::SearchButtons;
use crate::analysis::address::position_address;
use crate::navigation::{Navigator, address};
use crate::setup::Launcher;
use crate::text::t;
use crate::ui::{Binding, Button, IconButton, Switch, TextField, segmented, select, settled};

/// `side` is the one at the bottom of the board.
#[component]
pub fn SketchForm(sketch: RwSignal<Sketch>, side: RwSignal<Color>) -> impl IntoView {
    let (text, navigator, launcher) = (&t().editor, Navigator::get(), Launcher::get());
    let (fen, unreadable) = fen_field(sketch);
    keep_in_address(sketch, navigator);
    let is_for_search = untrack(|| navigator.parameter("list")).is_some();
    let position = move || unreadable.get().map_or_else(|| sketch.read().position(), Err);
    // A pattern need be no position.
    let problem = move || {
        let fault = if is_for_search { unreadable.get() } else { position().err() };
        fault.map(|fault| t().editor.fault(fault))
    };
    let caution = move || {
        let position = position().ok()?;
        (!position.is_reachable()).then_some(text.unreachable)
    };
    let turn = field(sketch, Sketch::turn, Sketch::set_turn);
    let en_passant = field(sketch, Sketch::en_passant, Sketch::set_en_passant);
    let chess960 = field(sketch, |sketch| sketch.is_chess960, |sketch, on| sketch.is_chess960 = on);
    let squares = move || {
        let squares = sketch.read().en_passant_choices().into_iter();
        let squares = squares.map(|square| (Some(square), square.to_string()));
        [(None, text.no_en_passant.to_owned())].into_iter().chain(squares).collect()
    };
    let castling =
        Color::ALL.map(|side| CastlingSide::ALL.map(|wing| castling_box(sketch, side, wing)));
    let with_position = move |action: &dyn Fn(&Position)| _ = untrack(position).inspect(action);
    view! {
        <div class="row">
            <Button
                label=text.start_position
                on_press=move || sketch.set(Sketch::from(&Position::default()))
            />
            <Button label=text.clear on_press=move || sketch.write().clear() />
            <IconButton
                icon=icons::LuArrowDownUp
                label=t().board.flip
                on_press=move || side.update(|side| *side = !*side)
            />
        </div>
        <div class="row even end">
            {segmented(
                "turn",
                text.turn,
                turn,
                Color::ALL.map(|side| (side, t().board.color(side))),
            )} {select(text.en_passant, en_passant, squares)}
        </div>
        <fieldset>
            <legend>{text.castling}</legend>
            <div class="castling">{castling}</div>
            <Switch label=text.chess960 on=chess960 />
        </fieldset>
        <TextField
            label=t().analysis.fen
            text=fen
            invalid=Signal::derive(move || unreadable.get().is_some())
        />
        <div class="verdict-line" role="status">
            <p class="problem">{problem}</p>
            <p class="muted">{caution}</p>
        </div>
        <SearchButtons sketch is_legal=Signal::derive(move || position().is_ok()) />
        <div class="row even" class:gone=is_for_search>
            <Button
                label=t().analysis.analyse
                look="primary"
                disabled=Signal::derive(move || position().is_err())
                on_press=move || {
                    with_position(
                        &|position| navigator.go(&position_address("/analysis", position)),
                    );
                }
            />
            <Button
                label=t().analysis.play_from_here
                disabled=Signal::derive(move || position().ok().is_none_or(|at| at.is_game_over()))
                on_press=move || with_position(&|position| launcher.open_from(position))
            />
        </div>
    }
}

fn field<T: Send + Sync>(
    sketch: RwSignal<Sketch>,
    get: fn(&Sketch) -> T,
    set: fn(&mut Sketch, T),
) -> Binding<T> {
    Binding {
        value: Signal::derive(move || get(&sketch.read())),
        set: Callback::new(move |value| set(&mut sketch.write(), value)),
    }
}

/// The text follows the board, and the board follows the text whenever it can be read.
fn fen_field(sketch: RwSignal<Sketch>) -> (Binding<String>, Signal<Option<rules::FenError>>) {
    // What was typed, with the sketch that it left: it is shown until the sketch is changed.
    let typed = RwSignal::new(None::<(String, Sketch)>);
    let read = move |text: &str| Sketch::from_fen(text, sketch.read_untracked().variant());
    let current =
        move || typed.get().filter(|(_, left)| *left == *sketch.read()).map(|(text, _)| text);
    let set = move |text: String| {
        if let Ok(read) = read(&text) {
            sketch.set(read);
        }
        typed.set(Some((text, sketch.get_untracked())));
    };
    let value = Signal::derive(move || current().unwrap_or_else(|| sketch.read().fen()));
    (Binding { value, set: Callback::new(set) }, Signal::derive(move || read(&current()?).err()))
}

/// So that reloading, or coming back from the analysis, finds the position as it was.
fn keep_in_address(sketch: RwSignal<Sketch>, navigator: Navigator) {
    let list = untrack(|| navigator.parameter("list"));
    let query = settled(move || {
        let sketch = sketch.read();
        let position = [("fen", sketch.fen()), ("variant", sketch.variant().key().to_owned())];
        position.into_iter().chain(list.clone().map(|list| ("list", list))).collect()
    });
    let write = move |query: &Vec<(&str, String)>, _: Option<&_>, _| {
        navigator.replace(&address("/editor", query));
    };
    Effect::watch(move || query.get(), write, false);
}

fn castling_box(sketch: RwSignal<Sketch>, side: Color, wing: CastlingSide) -> impl IntoView {
    let right = Memo::new(move |_| sketch.read().castling(side, wing));
    view! {
        <label>
            <input
                type="checkbox"
                disabled=move || right.get().is_none()
                prop:checked=move || right.get() == Some(true)
                on:change:target=move |change| {
                    sketch.write().set_castling(side, wing, change.target().checked());
                }
            />
            {t().editor.castles(side, wing)}
        </label>
    }
}
