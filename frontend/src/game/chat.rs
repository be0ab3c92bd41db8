//! Talk among the players, or among the spectators.

use app::calls;
use app::play::{ChatLine, ChatText, Player};
use icondata_lu as icons;
use leptos::html::{Div, Input};
use leptos::prelude::*;
use leptos::task::spawn_local;

use super::company::Company;
use super::controller::Controller;
use crate::browser;
use crate::session::Session;
use crate::sound::Sound;
use crate::text::t;
use crate::ui::{For, Icon, IconButton, Show};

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
    let announce = move |_: &Option<i64>, before: Option<&Option<i64>>, _| {
        let memory = company.memory.read_untracked();
        let heard = before.copied().flatten().max(memory.read_in(company.game));
        if let Some(line) =
            company.log.read_untracked().since(heard, viewer).last().filter(|_| !memory.muted)
        {
            controller.room.speaker.play(Sound::Notice);
            controller.room.announcer.say(text.says(&untrack(|| author(line)), line.text.as_str()));
        }
    };
    Effect::watch(move || latest.get(), announce, false);
    let line = move |line: ChatLine| {
        let (is_own, words) = (line.author.id == viewer, line.text.as_str().to_owned());
        view! {
            <p class:own=is_own>
                <strong>{move || author(&line)}</strong>
                " "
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
                <For each=lines key=|line| line.id children=line />
                {move || note().map(|note| view! { <p class="muted">{note}</p> })}
            </div>
            <Show when=move || !muted.get()>
                <Composer company />
            </Show>
        </section>
    }
}

/// A line that is refused comes back into the field, with the reason.
#[component]
fn Composer(company: Company) -> impl IntoView {
    let (text, field) = (&t().game, NodeRef::<Input>::new());
    let (draft, problem) = (RwSignal::new(String::new()), RwSignal::new(None));
    Effect::new(move || {
        if let Some(field) = field.get().filter(|_| company.chat_open.get()) {
            field.focus().ok();
        }
    });
    let send = move |submit: web_sys::SubmitEvent| {
        submit.prevent_default();
        let words = std::mem::take(&mut *draft.write());
        problem.set(None);
        if words.trim().is_empty() {
            return;
        }
        spawn_local(async move {
            if let Err(error) = calls::play::say(company.game, words.clone()).await {
                draft.try_update(|draft| draft.insert_str(0, &words));
                problem.try_set(Some(t().errors.describe(&error)));
            }
        });
    };
    view! {
        <form class="composer" on:submit=send>
            <p class="problem" role="alert">
                {problem}
            </p>
            <input
                node_ref=field
                bind:value=draft
                aria-label=text.write_message
                placeholder=text.write_message
                on:input=move |_| problem.set(None)
                maxlength=ChatText::MAX_CHARS
                autocomplete="off"
                enterkeyhint="send"
            />
            <button type="submit" class="icon-button" aria-label=text.send title=text.send>
                <Icon icon=icons::LuSendHorizontal />
            </button>
        </form>
    }
}
