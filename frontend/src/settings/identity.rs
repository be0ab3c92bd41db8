//! A guest's name, and the private link that carries them to another device.

use std::time::Duration;

use app::{DeviceLink, DisplayName, calls};
use icondata_lu as icons;
use leptos::prelude::*;

use crate::browser;
use crate::session::Session;
use crate::share_link::ShareLink;
use crate::text::t;
use crate::ui::{Button, Form, SubmitButton, Submitter};

/// An account has its own page for these.
#[component]
pub fn Identity() -> impl IntoView {
    let me = untrack(|| Session::get().with(|overview| overview.me.clone()));
    match me.filter(|me| me.has_account).and_then(|me| me.name) {
        Some(name) => {
            view! { <p class="muted">{t().account.signed_in_as(name.as_str())}</p> }.into_any()
        }
        None => view! {
            <GuestName />
            <PrivateLink />
        }
        .into_any(),
    }
}

#[component]
pub fn GuestName() -> impl IntoView {
    let (text, session) = (&t().settings, Session::get());
    let (name, submitter) = (RwSignal::new(String::new()), Submitter::for_form());
    let known = Memo::new(move |_| session.with(|overview| overview.me.name.clone()).flatten());
    Effect::new(move || name.set(known.get().map(|name| name.to_string()).unwrap_or_default()));
    let saved = RwSignal::new(None);
    let rename = move || {
        let chosen = name.get_untracked();
        submitter.submit(calls::people::rename(chosen.clone()), move |()| {
            saved.try_set(Some(chosen));
            session.refresh();
        });
    };
    let is_saved =
        move || saved.read().as_ref().is_some_and(|saved| saved.trim() == name.read().trim());
    view! {
        <Form look="row end" submitter on_submit=rename>
            <label class="field grow">
                {text.your_name}
                <input bind:value=name maxlength=DisplayName::MAX_CHARS autocomplete="nickname" />
            </label>
            <SubmitButton submitter label=t().general.save />
        </Form>
        <div>
            {submitter.problem()} <p class="muted" role="status">
                {move || if is_saved() { text.name_saved } else { "" }}
            </p>
        </div>
    }
}

#[component]
pub fn PrivateLink() -> impl IntoView {
    let (text, submitter, link) = (&t().settings, Submitter::for_form(), RwSignal::new(None));
    // After `#`, the secret stays out of proxies' logs.
    let show = move |made: DeviceLink| _ = link.try_set(Some(format!("/link#{}", made.token)));
    let make_link = move || submitter.submit(calls::people::create_link(), show);
    move || match link.get() {
        Some(path) => {
            let lifetime = Duration::from_secs(60) * DeviceLink::VALID_MINUTES;
            browser::after(lifetime, move || link.set(None));
            view! {
                <ShareLink path label=text.private_link />
                <p class="muted">{text.private_link_help(DeviceLink::VALID_MINUTES)}</p>
            }
            .into_any()
        }
        None => view! {
            <Button
                icon=icons::LuSmartphone
                label=text.make_link
                busy=submitter.busy
                on_press=make_link
            />
            {move || submitter.refusal().map(|_| submitter.problem())}
        }
        .into_any(),
    }
}
