//! One tournament's page. Its tab is in the address.

use app::library::{Choice, Filter};
use app::tournament::{FILE_PATH, Format, Stage, TournamentFault, TournamentId};
use icondata_lu as icons;
use leptos::prelude::*;
use leptos_router::hooks::use_params_map;

use super::Hall;
use super::directing::Directing;
use super::entrants::Entrants;
use super::next::NextCard;
use super::rounds::{Rounds, Slips};
use super::standings::{CrossTable, Standings};
use crate::addresses::{library_address, tournament_address};
use crate::browser;
use crate::navigation::{Navigator, address};
use crate::share_link::ShareLink;
use crate::socket::Socket;
use crate::text::t;
use crate::ui::{Button, Dialog, Failed, For, IconButton, LinkButton, Show};
use crate::wall::LiveBoards;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Tab {
    Pairings,
    Standings,
    Cross,
    Boards,
    Players,
    /// Only for paper.
    Slips,
}

impl Choice for Tab {
    const ALL: &[(Self, &str)] = &[
        (Self::Pairings, "pairings"),
        (Self::Standings, "standings"),
        (Self::Cross, "cross-table"),
        (Self::Boards, "boards"),
        (Self::Players, "players"),
        (Self::Slips, "slips"),
    ];
}

impl Hall {
    pub(super) fn address(self, tab: Tab, round: Option<u8>) -> String {
        let query = [("tab", tab.key().to_owned())]
            .into_iter()
            .chain(round.map(|round| ("round", round.to_string())));
        address(&tournament_address(self.id), &query.collect::<Vec<_>>())
    }
}

#[component]
pub fn TournamentPage() -> impl IntoView {
    let params = use_params_map();
    let page = |id: String| match id.parse() {
        Ok(id) => Hall::open(TournamentId(id), || Page().into_any()).into_any(),
        Err(_) => view! { <Failed error=TournamentFault::NotFound.into() /> }.into_any(),
    };
    view! { <For each=move || params.read().get("id") key=Clone::clone children=page /> }
}

#[component]
fn Page() -> impl IntoView {
    let (text, hall, navigator, online) =
        (&t().tournaments, Hall::get(), Navigator::get(), Socket::get().online);
    let (name, is_sharing, countdown) =
        (hall.memo(|view| view.settings.name.to_string()), RwSignal::new(false), hall.countdown());
    Effect::new(move || browser::set_title(&name.read()));
    let (is_arena, stage) =
        (Memo::new(move |_| hall.format() == Format::Arena), hall.memo(|view| view.stage));
    let tab = Memo::new(move |_| {
        navigator.parameter("tab").and_then(|key| Tab::from_key(&key)).unwrap_or(
            match stage.get() {
                Stage::Open => Tab::Players,
                stage if stage == Stage::Ended || is_arena.get() => Tab::Standings,
                _ => Tab::Pairings,
            },
        )
    });
    let link = move |(&(option, _), label): (&(Tab, &str), &'static str)| {
        view! {
            <a
                href=hall.address(option, None)
                hidden=move || option == Tab::Cross && is_arena.get()
                aria-current=move || (tab.get() == option).then_some("page")
                data-noscroll=""
            >
                {label}
            </a>
        }
    };
    let body = move || match tab.get() {
        Tab::Pairings => Rounds().into_any(),
        Tab::Standings => Standings().into_any(),
        Tab::Cross => CrossTable().into_any(),
        Tab::Boards => view! { <LiveBoards tournament=hall.id /> }.into_any(),
        Tab::Players => Entrants().into_any(),
        Tab::Slips => Slips().into_any(),
    };
    let file = move |label, format: &str| {
        let href =
            address(FILE_PATH, &[("id", hall.id.0.to_string()), ("format", format.to_owned())]);
        view! { <LinkButton look="quiet" label href download=true /> }
    };
    let collection = hall.memo(|view| view.collection);
    let games = move || {
        let href =
            library_address(&Filter { collection: Some(collection.get()?), ..Filter::default() });
        Some(view! { <LinkButton look="quiet" label=text.games href /> })
    };
    view! {
        <div class="page tournament">
            <div class="row">
                <div class="grow heading">
                    <h1>{name}</h1>
                    <p class="muted">{move || hall.view.with(|view| text.terms(view))}</p>
                </div>
                <Show when=move || is_arena.get()>
                    <strong class="time-left" role="timer">
                        {countdown}
                    </strong>
                </Show>
                <div class="row screen-only">
                    <Button
                        icon=icons::LuQrCode
                        label=text.invite
                        on_press=move || is_sharing.set(true)
                    />
                    <IconButton
                        icon=icons::LuPrinter
                        label=text.print
                        on_press=|| _ = window().print()
                    />
                </div>
            </div>
            <p class="problem" role="status">
                {move || (!online.get()).then_some(t().game.reconnecting)}
            </p>
            <NextCard />
            <Show when=move || hall.directs.get()>
                <Directing />
            </Show>
            <nav class="sections screen-only" aria-label=text.sections>
                {Tab::ALL.iter().zip(text.tabs).map(link).collect_view()}
            </nav>
            {body}
            <div class="row screen-only files">
                {games} {file(text.csv, "csv")}
                <Show when=move || {
                    !is_arena.get()
                }>{file("TRF-16", "trf16")} {file("TRF-2026", "trf2026")}</Show>
            </div>
            <Dialog open=is_sharing title=text.invite>
                <ShareLink path=tournament_address(hall.id) label=text.link />
            </Dialog>
        </div>
    }
}
