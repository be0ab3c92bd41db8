//! The buttons under the prompt, which differ with who is playing.

use app::play::{Control, Pace};
use icondata_lu as icons;
use leptos::prelude::*;
use model::live::LiveGame;
use rules::Color;
use rules::game::{Action, Seat};

use super::table::Table;
use crate::browser;
use crate::setup::Launcher;
use crate::text::t;
use crate::ui::{Binding, Button, Dialog, Icon, LinkButton, segmented};

#[derive(Clone, Copy, PartialEq)]
enum Part {
    Player,
    HostOfBots,
    Onlooker,
}

#[component]
pub fn Actions(table: Table) -> impl IntoView {
    let (text, launcher) = (&t().game, Launcher::get());
    let part = table.memo(|game| match game.own_seat() {
        _ if game.state.status.ending.is_some() => Part::Onlooker,
        Some(_) => Part::Player,
        None if game.info.is_run_by(game.viewer) => Part::HostOfBots,
        None => Part::Onlooker,
    });
    let id = table.live.read_untracked().info.id;
    let own = move || match part.get() {
        Part::Player => view! { <PlayerActions table /> }.into_any(),
        Part::HostOfBots => view! {
            <PauseButton table />
            <StepButton table />
        }
        .into_any(),
        Part::Onlooker => view! {
            <LinkButton
                look="tool"
                icon=icons::LuDownload
                label=text.download
                href=format!("/api/play/pgn/{id}")
                download=true
            />
        }
        .into_any(),
    };
    let pace = Binding {
        value: table.memo(|game| game.state.pace).into(),
        set: Callback::new(move |pace| table.control(Control::SetPace(pace))),
    };
    let paces = move || {
        [Pace::Slow, Pace::Normal, Pace::Fast, Pace::Fastest]
            .map(|pace| (pace, text.pace_name(pace)))
    };
    view! {
        <div class="actions">
            <div class="tools">
                {own}
                <Button
                    look="tool"
                    icon=icons::LuPlus
                    label=text.new_game
                    on_press=move || launcher.open_form()
                />
            </div>
            <Show when=move || {
                part.get() == Part::HostOfBots
            }>{segmented("pace", text.speed, pace, paces())}</Show>
        </div>
    }
}

/// At one screen, a takeback undoes the last move, whoever made it.
fn taker(game: &LiveGame) -> Option<Seat> {
    let seat = Seat::first_board(game.own_color().unwrap_or(!game.board().turn()));
    game.allows(seat, Action::TakeBack, browser::now()).then_some(seat)
}

fn offerer(game: &LiveGame) -> Option<Seat> {
    let bot_has_declined = game.state.draw_declined && game.own_color().is_some();
    let is_open = game.board().both_have_moved() && game.state.status.draw_offer.is_none();
    game.own_seat().filter(|_| is_open && !bot_has_declined)
}

#[component]
fn PlayerActions(table: Table) -> impl IntoView {
    let text = &t().game;
    let game = table.live.get_untracked();
    let has_hints = game.own_seat().is_some_and(|seat| game.info.allows_help(seat));
    let is_alone = game.info.is_run_by(game.viewer);
    // An untimed game needs no pause, but a failed engine can leave it in one.
    let can_pause = table.memo(|game| {
        game.info.time_control.is_some() || game.state.status.paused && game.state.warning.is_none()
    });
    let act = move |icon, label, actor: fn(&LiveGame) -> Option<Seat>, action| {
        let press =
            move || _ = table.live.with_untracked(actor).map(|seat| table.act(seat, action));
        let seat = table.memo(actor);
        view! {
            <Button
                look="tool"
                icon
                label
                disabled=Signal::derive(move || seat.get().is_none())
                on_press=press
            />
        }
    };
    let hint = move || {
        view! {
            <Button
                look="tool"
                icon=icons::LuLightbulb
                label=move || {
                    if table.current_hint().is_some() { text.show_move } else { text.hint }
                }
                disabled=table.memo(|game| !game.is_on_move() || game.state.status.paused)
                on_press=move || table.ask_for_hint()
            />
        }
    };
    let resigning = RwSignal::new(false);
    let resignations = move || {
        let game = table.live.read_untracked();
        let sides = Color::ALL.into_iter().filter(|&color| game.holds(color)).map(|color| {
            let label = if game.own_color().is_some() {
                text.resign.to_owned()
            } else {
                text.side_resigns(color)
            };
            let resign = move || {
                resigning.set(false);
                table.act(Seat::first_board(color), Action::Resign);
            };
            view! { <Button look="danger" label on_press=resign /> }
        });
        sides.collect_view()
    };
    view! {
        {(is_alone && !game.is_tournament())
            .then(|| act(icons::LuUndo2, text.take_back, taker, Action::TakeBack))}
        {has_hints.then(hint)}
        <Show when=move || is_alone && can_pause.get()>
            <PauseButton table />
        </Show>
        {act(icons::LuHandshake, text.offer_draw, offerer, Action::OfferDraw)}
        <Button
            look="tool"
            icon=icons::LuFlag
            label=text.resign
            on_press=move || resigning.set(true)
        />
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
fn PauseButton(table: Table) -> impl IntoView {
    let (text, paused) = (&t().game, table.memo(|game| game.state.status.paused));
    let toggle = move |_| {
        table.control(if paused.get_untracked() { Control::Resume } else { Control::Pause })
    };
    view! {
        <button type="button" class="button tool" class:lit=paused on:click=toggle>
            <Icon icon=Signal::derive(move || {
                if paused.get() { icons::LuPlay } else { icons::LuPause }
            }) />
            <span>{move || if paused.get() { text.resume } else { text.pause }}</span>
        </button>
    }
}

#[component]
fn StepButton(table: Table) -> impl IntoView {
    let step = move || table.control(Control::Step(table.live.read_untracked().board().revision()));
    view! { <Button look="tool" icon=icons::LuStepForward label=t().game.step on_press=step /> }
}
