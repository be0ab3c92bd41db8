//! The buttons under the prompt, which differ with who is playing.

use app::play::{Command, Control, PGN_PATH, Pace};
use icondata_lu as icons;
use leptos::prelude::*;
use model::live::LiveGame;
use rules::Color;
use rules::game::{Action, Seat};

use super::chat::ChatButton;
use super::company::Company;
use super::controller::Controller;
use crate::browser;
use crate::session::Session;
use crate::setup::Launcher;
use crate::text::t;
use crate::ui::{Binding, Button, Dialog, Icon, LinkButton, Show, segmented};

#[derive(Clone, Copy, PartialEq)]
enum Part {
    Player,
    CreatorOfBotGame,
    Onlooker,
}

#[component]
pub fn Actions(controller: Controller, company: Company) -> impl IntoView {
    let (text, launcher) = (&t().game, Launcher::get());
    let part = controller.memo(|game| match game.own_seat() {
        _ if game.state.status.ending.is_some() => Part::Onlooker,
        Some(_) => Part::Player,
        None if game.info.is_run_by(game.viewer) => Part::CreatorOfBotGame,
        None => Part::Onlooker,
    });
    let (id, has_company) =
        controller.info.with_untracked(|info| (info.id, info.is_between_people()));
    let is_timed = controller.info.read_untracked().time_control.is_some();
    let own = move || match part.get() {
        Part::Player => view! { <PlayerActions controller /> }.into_any(),
        Part::CreatorOfBotGame => view! {
            <PauseButton controller />
            <StepButton controller />
        }
        .into_any(),
        Part::Onlooker => view! {
            <LinkButton
                look="tool"
                icon=icons::LuDownload
                label=text.download
                href=format!("{PGN_PATH}?game={id}")
                download=true
            />
        }
        .into_any(),
    };
    let pace = Binding {
        value: controller.memo(|game| game.state.pace).into(),
        set: Callback::new(move |pace| controller.control(Control::SetPace(pace))),
    };
    let is_fixture = controller.live.read_untracked().info.fixture.is_some();
    let paces = move || {
        [Pace::Slow, Pace::Normal, Pace::Fast, Pace::Fastest]
            .map(|pace| (pace, text.pace_name(pace)))
    };
    view! {
        <div class="actions">
            <div class="tools">
                {own}
                <Show when=move || !((has_company || is_fixture) && part.get() == Part::Player)>
                    <Button
                        look="tool"
                        icon=icons::LuPlus
                        label=text.new_game
                        on_press=move || launcher.open_form()
                    />
                </Show> {has_company.then(|| view! { <ChatButton controller company /> })}
            </div>
            <Show when=move || {
                part.get() == Part::CreatorOfBotGame
            }>
                {segmented("pace", text.speed, pace, paces())}
                <Show when=move || is_timed && pace.value.get() == Pace::Slow>
                    <p class="muted">{text.slow_on_a_clock}</p>
                </Show>
            </Show>
        </div>
    }
}

/// At one screen, a takeback undoes the last move, whoever made it.
fn taker(game: &LiveGame) -> Option<Seat> {
    let seat = game.seat(game.own_color().unwrap_or(!game.board().turn()));
    game.allows(seat, Action::TakeBack, browser::now()).then_some(seat)
}

fn asker(game: &LiveGame) -> Option<Seat> {
    let is_open = game.state.status.takeback_offer.is_none() && !game.state.takeback_declined;
    game.own_seat()
        .filter(|&seat| is_open && game.allows(seat, Action::OfferTakeback, browser::now()))
}

fn offerer(game: &LiveGame) -> Option<Seat> {
    let was_declined = game.state.draw_declined && game.own_color().is_some();
    let is_open = game.game().has_begun() && game.state.status.draw_offer.is_none();
    game.own_seat().filter(|_| is_open && !was_declined)
}

#[component]
fn PlayerActions(controller: Controller) -> impl IntoView {
    let text = &t().game;
    let game = controller.live.get_untracked();
    let has_hints = game.own_seat().is_some_and(|seat| game.info.allows_help(seat))
        && Session::get().has_engine_help();
    let is_alone = game.info.is_run_by(game.viewer);
    // An untimed game needs no pause, but a failed engine can leave it in one.
    let can_pause = controller.memo(|game| {
        let is_stopped =
            game.state.status.paused && game.state.warning.or(game.state.held_move).is_none();
        match game.info.is_run_by(game.viewer) {
            true => game.info.time_control.is_some() || is_stopped,
            false => game.state.trouble.is_some(),
        }
    });
    let can_abort = controller.memo(|game| !game.game().has_begun() && game.info.fixture.is_none());
    let act = move |icon, label, actor: fn(&LiveGame) -> Option<Seat>, action| {
        let press = move || {
            _ = controller.live.with_untracked(actor).map(|seat| controller.press_for(seat, action))
        };
        let seat = controller.memo(actor);
        view! {
            <Button
                look="tool"
                icon
                label
                disabled=Signal::derive(move || seat.get().is_none())
                busy=controller.submitter.busy
                on_press=press
            />
        }
    };
    let take_back = || match is_alone {
        true => act(icons::LuUndo2, text.take_back, taker, Action::TakeBack),
        false => act(icons::LuUndo2, text.take_back, asker, Action::OfferTakeback),
    };
    let hint = move || {
        view! {
            <Button
                look="tool"
                icon=icons::LuLightbulb
                label=move || {
                    if controller.current_hint().is_some() { text.show_move } else { text.hint }
                }
                disabled=controller.memo(|game| !game.is_on_move() || game.state.status.paused)
                busy=controller.submitter.busy
                on_press=move || controller.ask_for_hint()
            />
        }
    };
    let resigning = RwSignal::new(false);
    let resignations = move || {
        let game = controller.live.read_untracked();
        let sides = Color::ALL.into_iter().filter(|&color| game.holds(color)).map(|color| {
            let label = if game.own_color().is_some() {
                text.resign.to_owned()
            } else {
                text.side_resigns(color)
            };
            let seat = game.seat(color);
            let resign = move || {
                resigning.set(false);
                controller.act(seat, Action::Resign);
            };
            view! { <Button look="danger" label on_press=resign /> }
        });
        sides.collect_view()
    };
    view! {
        {(!game.is_strict() && !game.is_match() && game.info.fixture.is_none()).then(take_back)}
        {has_hints.then(hint)}
        <Show when=move || can_pause.get()>
            <PauseButton controller />
        </Show>
        {act(icons::LuHandshake, text.offer_draw, offerer, Action::OfferDraw)}
        <Show
            when=move || !can_abort.get()
            fallback=move || act(icons::LuX, text.abort, LiveGame::own_seat, Action::Abort)
        >
            <Button
                look="tool"
                icon=icons::LuFlag
                label=text.resign
                on_press=move || resigning.set(true)
            />
        </Show>
        <Dialog open=resigning title=text.resign_question>
            <div class="dialog-foot">
                <Button
                    attr:data-autofocus=""
                    label=text.keep_playing
                    on_press=move || resigning.set(false)
                />
                {resignations()}
            </div>
        </Dialog>
    }
}

#[component]
fn PauseButton(controller: Controller) -> impl IntoView {
    let (text, paused) = (&t().game, controller.memo(|game| game.state.status.paused));
    let toggle = move |_| {
        let control = if paused.get_untracked() { Control::Resume } else { Control::Pause };
        controller.press(Command::Control(control));
    };
    let busy = move || controller.submitter.busy.get().then_some("true");
    view! {
        <button
            type="button"
            class="button tool"
            class:lit=paused
            aria-busy=busy
            aria-disabled=busy
            on:click=toggle
        >
            <Icon icon=Signal::derive(move || {
                if paused.get() { icons::LuPlay } else { icons::LuPause }
            }) />
            <span>{move || if paused.get() { text.resume } else { text.pause }}</span>
        </button>
    }
}

#[component]
fn StepButton(controller: Controller) -> impl IntoView {
    let step = move || {
        controller.control(Control::Step(controller.live.read_untracked().board().revision()))
    };
    view! { <Button look="tool" icon=icons::LuStepForward label=t().game.step on_press=step /> }
}
