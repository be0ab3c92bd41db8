use app::library::{Choice, LibraryId, Selection, StoredGame};
use app::{Error, Result, calls};
use icondata_lu as icons;
use leptos::prelude::*;
use rules::pgn::{self, PgnGame, Tags};
use rules::tree::MoveTree;
use rules::{GameResult, Position, Variant};

use super::ReplayRoom;
use crate::library::export_address;
use crate::navigation::{Navigator, address};
use crate::text::t;
use crate::ui::{Binding, Dialog, Failed, IconButton, IconLink, TextField, fetch, loaded};

/// Reads PGN that the server has written, with the reader that the server used.
pub fn parse(text: &str) -> Result<PgnGame> {
    pgn::read(text.as_bytes())
        .next()
        .ok_or(Error::NoSuchGame)?
        .map_err(|fault| Error::Storage(t().import.fault(&fault)))
}

/// `?fen=` opens the game at that position, as the explorer's links do.
#[component]
pub fn LibraryGame(id: LibraryId) -> impl IntoView {
    let navigator = Navigator::get();
    let show = move |StoredGame { row, pgn }| match parse(&pgn) {
        Ok(game) => {
            let seek = navigator
                .parameter("fen")
                .and_then(|fen| Position::from_fen(&fen, row.variant).ok());
            view! {
                <ReplayRoom game seek>
                    <IconLink
                        icon=icons::LuDownload
                        label=t().game.download
                        href=export_address(&Selection::Games(vec![id]))
                    />
                </ReplayRoom>
            }
            .into_any()
        }
        Err(error) => view! { <Failed error /> }.into_any(),
    };
    loaded(fetch(move || calls::library::game(id)), show)
}

/// An empty board with the explorer open, from the usual start or from `?fen=`.
#[component]
pub fn ExplorerPage() -> impl IntoView {
    let navigator = Navigator::get();
    let wanted = move || Some((navigator.parameter("fen"), navigator.parameter("variant")));
    let room = |(fen, variant): (Option<String>, Option<String>)| {
        let variant = variant.as_deref().and_then(Variant::from_key).unwrap_or_default();
        match fen.map_or(Ok(Position::initial(variant)), |fen| Position::from_fen(&fen, variant)) {
            Ok(start) => {
                let game = PgnGame::new(Tags::new(), MoveTree::new(start), GameResult::Unknown);
                view! {
                    <ReplayRoom game caption=t().replay.explorer_caption exploring=true>
                        <FenButton />
                    </ReplayRoom>
                }
                .into_any()
            }
            Err(fault) => view! { <Failed error=fault.into() /> }.into_any(),
        }
    };
    view! { <For each=wanted key=Clone::clone children=room /> }
}

#[component]
fn FenButton() -> impl IntoView {
    let (text, navigator) = (&t().replay, Navigator::get());
    let (open, fen, fault) =
        (RwSignal::new(false), RwSignal::new(String::new()), RwSignal::new(None));
    let submit = move |submit: web_sys::SubmitEvent| {
        submit.prevent_default();
        match Position::from_fen(&fen.read_untracked(), Variant::Standard) {
            Ok(position) => {
                open.set(false);
                navigator.go(&address("/analysis", &[("fen", position.fen())]));
            }
            Err(error) => fault.set(Some(t().errors.describe(&error.into()))),
        }
    };
    view! {
        <IconButton
            icon=icons::LuClipboardPaste
            label=text.from_fen
            on_press=move || open.set(true)
        />
        <Dialog open title=text.from_fen>
            <form on:submit=submit>
                <TextField attr:data-autofocus="" label=text.fen text=Binding::of(fen) />
                <div class="dialog-foot">
                    <p class="problem" role="alert">
                        {fault}
                    </p>
                    <button class="button primary">{text.explore}</button>
                </div>
            </form>
        </Dialog>
    }
}
