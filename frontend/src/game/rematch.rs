//! Agreeing on another game.

use app::PersonId;
use app::play::{Command, Lineup};
use icondata_lu as icons;
use leptos::prelude::*;
use model::live::{LiveGame, RematchTalk};

use super::table::Table;
use crate::navigation::Navigator;
use crate::sound::Sound;
use crate::text::t;
use crate::ui::{Button, LinkButton};

fn words(table: Table, talk: RematchTalk) -> Option<String> {
    let text = &t().game;
    let name = |person: PersonId| table.info.read().seat_of(person).map(|seat| table.name(seat));
    Some(match talk {
        RematchTalk::Open { declined_by } => text.rematch_declined(&name(declined_by?)?),
        RematchTalk::Waiting => text.rematch_offered.into(),
        RematchTalk::Asked { by, lineup } => text.wants_rematch(&name(by)?, lineup),
        RematchTalk::Started(_) => return None,
    })
}

/// Speaks what the others say, and takes a player to the new game when it starts before their eyes.
pub fn follow(table: Table) {
    let (navigator, talk) = (Navigator::get(), table.memo(LiveGame::rematch_talk));
    let on_change = move |&talk: &Option<RematchTalk>, before: Option<&Option<RematchTalk>>, _| {
        match talk? {
            RematchTalk::Started(next) if matches!(before, Some(Some(_))) => {
                navigator.go(&format!("/game/{next}"))
            }
            RematchTalk::Asked { .. } => table.room.speaker.play(Sound::Notice),
            _ => {}
        }
        untrack(|| words(table, talk?)).map(|words| table.room.announcer.say(words))
    };
    Effect::watch(move || talk.get(), on_change, false);
}

#[component]
pub fn RematchRow(table: Table) -> impl IntoView {
    let (text, talk) = (&t().game, table.memo(LiveGame::rematch_talk));
    let is_match = table.live.read_untracked().is_match();
    let button = move |label, look, command| view! { <Button label look busy=table.submitter.busy on_press=move || table.press(command) /> };
    let buttons = move |talk| match talk {
        RematchTalk::Open { .. } => view! {
            <Button
                icon=icons::LuRotateCw
                label=text.rematch
                busy=table.submitter.busy
                on_press=move || table.press(Command::OfferRematch(Lineup::SwapColors))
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
            view! { <LinkButton label=text.see_rematch href=format!("/game/{next}") /> }.into_any()
        }
    };
    move || {
        talk.get().map(|talk| {
            view! {
                <div class="rematch">
                    {words(table, talk).map(|words| view! { <p>{words}</p> })} {buttons(talk)}
                </div>
            }
        })
    }
}
