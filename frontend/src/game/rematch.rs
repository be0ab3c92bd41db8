//! Agreeing on another game.

use app::PersonId;
use app::play::{Command, Lineup};
use icondata_lu as icons;
use leptos::prelude::*;
use model::live::{LiveGame, RematchTalk};

use super::controller::Controller;
use crate::addresses::game_address;
use crate::navigation::Navigator;
use crate::on_demand::on_demand;
use crate::sound::Sound;
use crate::text::t;
use crate::ui::{Button, LinkButton};

fn words(controller: Controller, talk: RematchTalk) -> Option<String> {
    let text = &t().game;
    let name =
        |person: PersonId| controller.info.read().seat_of(person).map(|seat| controller.name(seat));
    Some(match talk {
        RematchTalk::Open { declined_by } => text.rematch_declined(&name(declined_by?)?),
        RematchTalk::Waiting => text.rematch_offered.into(),
        RematchTalk::Asked { by, lineup } => text.wants_rematch(&name(by)?, lineup),
        RematchTalk::Started(_) => return None,
    })
}

/// Speaks what the others say, and takes a player to the new game when it starts before their eyes.
pub fn follow(controller: Controller) {
    let (navigator, talk) = (Navigator::get(), controller.memo(LiveGame::rematch_talk));
    let on_change = move |&talk: &Option<RematchTalk>, before: Option<&Option<RematchTalk>>, _| {
        match talk? {
            RematchTalk::Started(next) if matches!(before, Some(Some(_))) => {
                navigator.go(&game_address(next))
            }
            RematchTalk::Asked { .. } => controller.room.speaker.play(Sound::Notice),
            _ => {}
        }
        untrack(|| words(controller, talk?)).map(|words| controller.room.announcer.say(words))
    };
    Effect::watch(move || talk.get(), on_change, false);
}

/// A game with nobody else in it is played again from its other buttons.
pub fn row(controller: Controller) -> impl IntoView {
    let is_offered = controller
        .memo(|game| game.is_over() && (game.is_match() || game.info.is_between_people()));
    move || {
        let row = || on_demand!(company, controller: Controller, |controller| view! { <RematchRow controller /> });
        is_offered.get().then(|| untrack(row))
    }
}

#[component]
fn RematchRow(controller: Controller) -> impl IntoView {
    let (text, talk) = (&t().game, controller.memo(LiveGame::rematch_talk));
    let is_match = controller.live.read_untracked().is_match();
    let button = move |label, look, command| {
        view! {
            <Button
                label
                look
                busy=controller.submitter.busy
                on_press=move || controller.press(command)
            />
        }
    };
    let buttons = move |talk| match talk {
        RematchTalk::Open { .. } => view! {
            <Button
                icon=icons::LuRotateCw
                label=text.rematch
                busy=controller.submitter.busy
                on_press=move || controller.press(Command::OfferRematch(Lineup::SwapColors))
            />
            {is_match
                .then(|| button(text.new_teams, "", Command::OfferRematch(Lineup::RotateTeams)))}
        }
        .into_any(),
        RematchTalk::Waiting => button(text.withdraw, "", Command::DeclineRematch).into_any(),
        RematchTalk::Asked { lineup, .. } => [
            button(text.accept, "primary", Command::OfferRematch(lineup)),
            button(text.decline, "", Command::DeclineRematch),
        ]
        .into_any(),
        RematchTalk::Started(next) => {
            view! { <LinkButton label=text.see_rematch href=game_address(next) /> }.into_any()
        }
    };
    move || {
        talk.get().map(|talk| {
            view! {
                <div class="rematch">
                    {words(controller, talk).map(|words| view! { <p>{words}</p> })} {buttons(talk)}
                </div>
            }
        })
    }
}
