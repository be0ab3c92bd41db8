//! What can be said in a chat, as the club allows it.

use app::calls;
use app::play::ChatText;
use app::policy::{ChatMode, PHRASES};
use icondata_lu as icons;
use leptos::html::Input;
use leptos::prelude::*;
use leptos::task::spawn_local;

use super::company::Company;
use crate::session::Session;
use crate::text::t;
use crate::ui::{Button, Icon, Submitter};

/// A set phrase is read in the reader's language.
pub fn in_words(line: &ChatText) -> String {
    let phrase = PHRASES.iter().position(|&phrase| phrase == line.as_str());
    phrase.map_or(line.as_str(), |phrase| t().game.phrases[phrase]).to_owned()
}

#[component]
pub fn Composer(company: Company) -> impl IntoView {
    let (text, session, submitter) = (&t().game, Session::get(), Submitter::for_buttons());
    let mode = Memo::new(move |_| (!session.standing().is_muted).then(|| session.club().chat));
    let phrase = move |(sent, label): (&'static str, &'static str)| {
        view! {
            <Button
                label
                busy=submitter.busy
                on_press=move || submitter.submit(calls::play::say(company.game, sent.into()), drop)
            />
        }
    };
    move || match mode.get() {
        Some(ChatMode::Free) => view! { <Typing company /> }.into_any(),
        Some(ChatMode::Phrases) => view! {
            <div class="phrases">
                {PHRASES.into_iter().zip(text.phrases).map(phrase).collect_view()}
            </div>
        }
        .into_any(),
        Some(ChatMode::Off) => view! { <p class="chat-note">{text.chat_off}</p> }.into_any(),
        None => view! { <p class="chat-note">{text.silenced}</p> }.into_any(),
    }
}

/// A line that is refused comes back into the field, with the reason.
#[component]
fn Typing(company: Company) -> impl IntoView {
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
