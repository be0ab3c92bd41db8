use app::play::{GameSummary, Overview};
use icondata_lu as icons;
use leptos::prelude::*;
use model::setup::{Choices, Mode};

use crate::board::Diagram;
use crate::club::{Club, TableRows, live_lobby};
use crate::game_cards::GameCards;
use crate::on_demand::on_demand;
use crate::session::Session;
use crate::setup::{Launcher, StockfishHelp};
use crate::text::t;
use crate::tournaments::CurrentTournaments;
use crate::train::{OwnRatings, Today};
use crate::ui::{Button, Icon, LinkButton, Show};

/// The Italian Game, after 3. Bc4.
const SHOWPIECE: &str = "r1bqkbnr/pppp1ppp/2n5/4p3/2B1P3/5N2/PPPP1PPP/RNBQK2R";

#[component]
pub fn HomePage() -> impl IntoView {
    let lobby = live_lobby();
    document().set_title(t().general.app_name);
    Session::get().refresh();
    let online = Signal::derive(move || lobby.read().as_ref().map_or(0, |lobby| lobby.online));
    let session = Session::get();
    let tables = Memo::new(move |_| {
        let mut tables = lobby.get().map(|lobby| lobby.tables).unwrap_or_default();
        tables.retain(|table| session.me().is_some_and(|me| table.has_place_for(me.id)));
        tables
    });
    view! {
        <div class="page home">
            <CurrentTournaments />
            <Unfinished awaited=true />
            <Hero online />
            <Show when=move || !tables.read().is_empty()>
                <section class="listing">
                    <h2>{t().club.open_games}</h2>
                    <TableRows tables />
                </section>
            </Show>
            <Unfinished awaited=false />
            <Show when=move || session.is_regular()>{on_demand!(today, OwnRatings())}</Show>
            <DailyTip />
        </div>
    }
}

/// The ways into a game. `online` counts the people in the lobby.
#[component]
fn Hero(online: Signal<u32>) -> impl IntoView {
    let (text, launcher, club) = (&t().home, Launcher::get(), Club::get());
    let session = Session::get();
    // Someone who reaches for these pieces wants to play.
    let showpiece = move || {
        view! {
            <Diagram
                fen=SHOWPIECE
                last_move="f1c4".parse().ok()
                on:click=move |_| launcher.repeat()
            />
        }
    };
    view! {
        <section class="hero" class:regular=move || session.is_regular()>
            <div class="stack">
                <h1>{text.welcome}</h1>
                <Show when=move || !session.is_regular()>
                    <p class="lead">{text.pitch} " " <a href="/basics">{text.learn}</a></p>
                </Show>
                <div class="launch">
                    <Button
                        look="primary large"
                        icon=icons::LuPlay
                        label=text.play
                        busy=launcher.submitter.busy
                        on_press=move || launcher.repeat()
                    />
                    <p class="muted">{move || t().setup.summary(&launcher.last.read())}</p>
                </div>
                <SuggestedBot />
                <div class="ways">
                    <Button
                        look="large"
                        icon=icons::LuQrCode
                        label=t().club.invite
                        busy=club.busy()
                        on_press=move || club.invite()
                    />
                    <LinkButton
                        look="large"
                        icon=icons::LuUsers
                        label=move || t().club.lobby_with(online.get())
                        href="/lobby"
                    />
                    <Button
                        look="large"
                        icon=icons::LuSlidersHorizontal
                        label=t().setup.custom_game
                        on_press=move || launcher.open_form()
                    />
                    <LinkButton
                        look="large"
                        icon=icons::LuUpload
                        label=text.import
                        href="/import"
                    />
                </div>
                <StockfishHelp />
            </div>
            <Show when=move || session.is_regular() fallback=showpiece>
                {on_demand!(today, Today())}
            </Show>
        </section>
    }
}

#[component]
fn SuggestedBot() -> impl IntoView {
    let (session, launcher) = (Session::get(), Launcher::get());
    move || {
        let last = launcher.last.get();
        let bot = session
            .suggested_bot(last.variant)
            .filter(|&bot| last.mode == Mode::Computer && bot != last.bot)?;
        let strength = session.with(|overview| overview.strength)??;
        let start = move || launcher.start(Choices { bot, ..last.clone() });
        Some(view! {
            <div class="row">
                <p class="muted">{t().game.your_strength(strength)}</p>
                <Button
                    look="quiet"
                    label=t().game.try_bot(bot)
                    busy=launcher.submitter.busy
                    on_press=start
                />
            </div>
        })
    }
}

/// The visitor's games in progress: those in which another person waits for them, or the rest.
#[component]
fn Unfinished(awaited: bool) -> impl IntoView {
    let (text, session) = (&t().home, Session::get());
    let pick = move |overview: &Overview| {
        let is_awaited =
            |game: &GameSummary| game.info.is_between_people() && game.awaits(overview.me.id);
        overview.unfinished.iter().filter(|game| is_awaited(game) == awaited).cloned().collect()
    };
    let games: Memo<Vec<_>> = Memo::new(move |_| session.with(pick).unwrap_or_default());
    view! {
        <Show when=move || !games.read().is_empty()>
            <section class="listing">
                <h2>{if awaited { text.your_turn } else { text.unfinished }}</h2>
                <GameCards games />
            </section>
        </Show>
    }
}

#[component]
fn DailyTip() -> impl IntoView {
    let text = &t().tips;
    let day_of_month = js_sys::Date::new_0().get_date() as usize;
    view! {
        <section class="daily-tip">
            <Icon icon=icons::LuLightbulb />
            <h2>{text.title}</h2>
            <p>{text.all[day_of_month - 1]}</p>
        </section>
    }
}
