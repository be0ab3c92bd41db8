use std::time::Duration;

use app::calls;
use app::club::{Chair, Lobby, Member};
use icondata_lu as icons;
use leptos::prelude::*;
use model::setup::{Choices, Side};

use super::form::TableDialog;
use super::name::NameForm;
use super::pairing::QuickPairing;
use super::people::{Challenge, Members};
use super::{Club, TableRows};
use crate::browser;
use crate::game_cards::GameCards;
use crate::socket::Socket;
use crate::text::t;
use crate::ui::{Button, LinkButton, Show, fetch};

/// Moves are no news to the lobby, so its small boards are asked for again this often.
const BOARDS_EVERY: Duration = Duration::from_secs(3);

/// The lobby as it is now, or as it last was while the server is away.
pub fn live_lobby() -> Memo<Option<Lobby>> {
    let news = Socket::get().news;
    let answer = fetch(move || {
        news.lobby.track();
        calls::club::lobby()
    });
    Memo::new(move |last: Option<&Option<Lobby>>| {
        answer.get().and_then(Result::ok).or_else(|| last?.clone())
    })
}

#[component]
pub fn LobbyPage() -> impl IntoView {
    let (text, club, socket, lobby) = (&t().club, Club::get(), Socket::get(), live_lobby());
    browser::set_title(text.lobby);
    let (challenge, creating) = (Challenge::new(), RwSignal::new(false));
    let games = Memo::new(move |_| lobby.get().map(|lobby| lobby.games).unwrap_or_default());
    browser::every(BOARDS_EVERY, move || {
        if !games.read_untracked().is_empty() && !document().hidden() {
            socket.news.lobby.notify();
        }
    });
    let tables = Memo::new(move |_| {
        let mut tables = club.inbox.read().tables.clone();
        let mut listed = lobby.get().map(|lobby| lobby.tables).unwrap_or_default();
        listed.retain(|table| {
            table.chairs.contains(&Chair::Empty) && tables.iter().all(|own| own.id != table.id)
        });
        tables.extend(listed);
        tables
    });
    let members = move |wanted: fn(&Member) -> bool| {
        Memo::new(move |_| {
            lobby
                .get()
                .into_iter()
                .flat_map(|lobby| lobby.people)
                .filter(wanted)
                .collect::<Vec<_>>()
        })
    };
    let friends = members(|member| member.friendship.is_some());
    let others = members(|member| member.friendship.is_none());
    let offer = Choices { side: Side::Random, listed: true, ..Choices::default() };
    view! {
        <div class="page">
            <div class="row lobby-head">
                <h1 class="grow">{text.lobby}</h1>
                <LinkButton
                    icon=icons::LuSwords
                    label=t().general.tournaments
                    href="/tournaments"
                />
                <Button
                    icon=icons::LuPlus
                    label=text.create_game
                    on_press=move || creating.set(true)
                />
                <Button
                    look="primary"
                    icon=icons::LuQrCode
                    label=text.invite
                    busy=club.busy()
                    on_press=move || club.invite()
                />
            </div>
            <Show when=move || !socket.online.get()>
                <p class="note" role="status">
                    {t().game.reconnecting}
                </p>
            </Show>
            <div class="lobby">
                <div class="stack">
                    <QuickPairing tables />
                    <ListedCollection
                        title=text.open_games
                        empty=text.no_open_games
                        is_empty=Signal::derive(move || tables.read().is_empty())
                    >
                        <TableRows tables />
                    </ListedCollection>
                    <ListedCollection
                        title=text.to_watch
                        empty=text.nothing_to_watch
                        is_empty=Signal::derive(move || games.read().is_empty())
                    >
                        <GameCards games />
                    </ListedCollection>
                </div>
                <div class="stack">
                    <NameForm />
                    <ListedCollection
                        title=text.friends
                        empty=text.no_friends
                        is_empty=Signal::derive(move || friends.read().is_empty())
                    >
                        <Members members=friends challenge />
                    </ListedCollection>
                    <ListedCollection
                        title=text.here_now
                        empty=text.nobody_else
                        is_empty=Signal::derive(move || others.read().is_empty())
                    >
                        <Members members=others challenge />
                    </ListedCollection>
                </div>
            </div>
        </div>
        {challenge.dialog()}
        <TableDialog open=creating title=text.create_game initial=offer />
    }
}

/// A titled list, or a line about why it is empty.
#[component]
fn ListedCollection(
    title: &'static str,
    empty: &'static str,
    is_empty: Signal<bool>,
    children: ChildrenFn,
) -> impl IntoView {
    view! {
        <section class="listing" aria-label=title>
            <h2>{title}</h2>
            <Show
                when=move || !is_empty.get()
                fallback=move || view! { <p class="vacant">{empty}</p> }
            >
                {children()}
            </Show>
        </section>
    }
}
