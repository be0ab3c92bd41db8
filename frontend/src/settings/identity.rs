//! A guest's name, and the private link that carries them to another device.

use app::{DeviceLink, DisplayName, calls};
use icondata_lu as icons;
use leptos::prelude::*;
use leptos::task::spawn_local;

use crate::club::ShareLink;
use crate::session::Session;
use crate::text::t;
use crate::ui::{Button, Toasts};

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
    let (name, outcome) = (RwSignal::new(String::new()), RwSignal::new(String::new()));
    let known = Memo::new(move |_| session.with(|overview| overview.me.name.clone()).flatten());
    Effect::new(move || name.set(known.get().map(|name| name.to_string()).unwrap_or_default()));
    let rename = move |submit: web_sys::SubmitEvent| {
        submit.prevent_default();
        let chosen = name.get_untracked();
        spawn_local(async move {
            let result = calls::people::rename(chosen).await;
            outcome.try_set(
                result
                    .map_or_else(|error| t().errors.describe(&error), |()| text.name_saved.into()),
            );
            session.refresh();
        });
    };
    view! {
        <form class="row end" on:submit=rename>
            <label class="field grow">
                {text.your_name}
                <input bind:value=name maxlength=DisplayName::MAX_CHARS autocomplete="nickname" />
            </label>
            <button class="button">{t().general.save}</button>
        </form>
        <p class="muted" role="status">
            {outcome}
        </p>
    }
}

#[component]
pub fn PrivateLink() -> impl IntoView {
    let (text, toasts, link) = (&t().settings, Toasts::get(), RwSignal::new(None::<String>));
    let make_link = move || {
        spawn_local(async move {
            match calls::people::create_link().await {
                // After `#`, the secret stays out of proxies' logs.
                Ok(made) => _ = link.try_set(Some(format!("/link#{}", made.token))),
                Err(error) => toasts.error(&error),
            }
        });
    };
    move || match link.get() {
        Some(path) => view! {
            <ShareLink path label=text.private_link />
            <p class="muted">{text.private_link_help(DeviceLink::VALID_MINUTES)}</p>
        }
        .into_any(),
        None => {
            view! { <Button icon=icons::LuSmartphone label=text.make_link on_press=make_link /> }
                .into_any()
        }
    }
}
