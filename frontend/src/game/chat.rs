//! Talk among the players, or among the spectators.

use app::calls;
use app::play::{ChatLine, Player};
use icondata_lu as icons;
use leptos::html::Div;
use leptos::prelude::*;

use super::company::Company;
use super::composer::{Composer, in_words};
use super::controller::Controller;
use crate::browser;
use crate::session::Session;
use crate::sound::Sound;
use crate::text::t;
use crate::ui::{For, Icon, IconButton, Show, Submitter, Toasts};

/// Opens the chat, and counts what has not been read.
#[component]
pub fn ChatButton(controller: Controller, company: Company) -> impl IntoView {
    let (open, viewer) = (company.chat_open, controller.live.read_untracked().viewer);
    let unread = Memo::new(move |_| {
        let memory = company.memory.read();
        let count = company.log.read().since(memory.read_in(company.game), viewer).count();
        (count > 0 && !memory.muted).then_some(count)
    });
    view! {
        <button
            type="button"
            class="button tool chat-button"
            class:lit=open
            data-unread=unread
            aria-label=move || t().game.chat_button(unread.get())
            aria-expanded=move || open.get().to_string()
            on:click=move |_| open.set(!open.get_untracked())
        >
            <Icon icon=icons::LuMessageCircle />
            <span>{t().game.chat}</span>
        </button>
    }
}

#[component]
pub fn Chat(controller: Controller, company: Company) -> impl IntoView {
    let (text, session, open) = (&t().game, Session::get(), company.chat_open);
    let (viewer, is_player) =
        controller.live.with_untracked(|game| (game.viewer, game.own_seat().is_some()));
    let muted = Memo::new(move |_| company.memory.read().muted);
    let latest = Memo::new(move |_| company.log.read().latest());
    let (list, variant) = (NodeRef::<Div>::new(), controller.info.read_untracked().variant);
    let author =
        move |line: &ChatLine| session.name_in(variant, &Player::Person(line.author.clone()));
    Effect::new(move || {
        let shown = latest.get().filter(|_| !muted.get());
        if let Some(line) = shown.filter(|_| open.get()) {
            company.remember(|memory| memory.mark_read(company.game, line));
        }
        browser::after_paint(move || {
            _ = list
                .try_get_untracked()
                .flatten()
                .inspect(|list| list.set_scroll_top(list.scroll_height()));
        });
    });
    // The page's own live region speaks, since a closed chat is hidden from screen readers too.
    // It returns the last line that it has seen, since the same ones come again after a snapshot.
    let announce =
        move |&now: &Option<i64>, before: Option<&Option<i64>>, seen: Option<Option<i64>>| {
            let memory = company.memory.read_untracked();
            let heard = seen.or(before.copied()).flatten().max(memory.read_in(company.game));
            if now < heard {
                // What it said may have been erased.
                controller.room.announcer.clear();
            }
            if let Some(line) =
                company.log.read_untracked().since(heard, viewer).last().filter(|_| !memory.muted)
            {
                controller.room.speaker.play(Sound::Notice);
                controller
                    .room
                    .announcer
                    .say(text.says(&untrack(|| author(line)), &in_words(&line.text)));
            }
            heard.max(now)
        };
    Effect::watch(move || latest.get(), announce, false);
    let (reporting, toasts) = (Submitter::for_buttons(), Toasts::get());
    let line = move |line: ChatLine| {
        let (is_own, words) = (line.author.id == viewer, in_words(&line.text));
        let (id, label) = (line.id, text.report_line(&words));
        let report = move |_| {
            reporting.submit(calls::play::report(id), move |()| toasts.show(text.reported))
        };
        let report = (!is_own).then(|| {
            view! {
                <button
                    type="button"
                    class="report"
                    aria-label=label.clone()
                    title=label
                    on:click=report
                >
                    <Icon icon=icons::LuFlag />
                </button>
            }
        });
        view! {
            <p class:own=is_own>
                {report} <strong>{move || author(&line)}</strong> " "
                <span dir="auto">{words}</span>
            </p>
        }
    };
    let lines = move || if muted.get() { Vec::new() } else { company.log.read().lines().to_vec() };
    let note = move || match (muted.get(), latest.get()) {
        (true, _) => Some(text.chat_muted),
        (false, None) => {
            Some(if is_player { text.chat_of_players } else { text.chat_of_spectators })
        }
        (false, Some(_)) => None,
    };
    let close = move || {
        open.set(false);
        document().body().inspect(|page| browser::focus(page, ".chat-button"));
    };
    let title = if is_player { text.chat } else { text.spectators_chat };
    view! {
        <section
            class="chat"
            class:open=open
            aria-label=title
            on:keydown=move |key| _ = (key.key() == "Escape" && !key.is_composing()).then(close)
        >
            <div class="chat-head">
                <h2>{title}</h2>
                <IconButton
                    icon=icons::LuBellOff
                    label=text.mute
                    pressed=muted
                    on_press=move || {
                        let muted = !muted.get_untracked();
                        company.remember(|memory| memory.muted = muted);
                    }
                />
                <IconButton icon=icons::LuX label=text.close_chat on_press=close />
            </div>
            <div
                node_ref=list
                class="chat-lines"
                role="group"
                aria-label=text.messages
                tabindex="0"
            >
                <For
                    each=lines
                    key=|line| (line.id, line.author.name.as_ref().map(ToString::to_string))
                    children=line
                />
                {move || note().map(|note| view! { <p class="muted">{note}</p> })}
            </div>
            <p class="chat-note">{text.chat_is_read}</p>
            <Show when=move || !muted.get()>
                <Composer company />
            </Show>
        </section>
    }
}
