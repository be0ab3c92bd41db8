//! Which names are the visitor's, and fetching their games from other sites.

use std::time::Duration;

use app::training::{OwnGames, Site};
use app::{Result, calls};
use leptos::prelude::*;

use crate::browser;
use crate::session::Session;
use crate::text::t;
use crate::training::AliasesDialog;
use crate::ui::{
    Binding, Button, Form, LinkButton, Show, SubmitButton, Submitter, TextField, fetch,
};

const POLL: Duration = Duration::from_secs(1);

#[component]
pub fn OwnGamesCard() -> impl IntoView {
    let (text, session, changed, choosing) =
        (&t().train, Session::get(), Trigger::new(), RwSignal::new(false));
    let answer = fetch(move || {
        changed.track();
        calls::training::own_games()
    });
    let own = Memo::new(move |last: Option<&Option<OwnGames>>| {
        answer.get().and_then(Result::ok).or_else(|| last.cloned().flatten())
    });
    let names = Memo::new(move |_| own.get().map(|own| own.names).unwrap_or_default());
    let is_fetching = move || {
        own.get_untracked()
            .into_iter()
            .flat_map(|own| own.accounts)
            .any(|one| one.download.is_some_and(|it| it.is_running))
    };
    browser::every(POLL, move || _ = is_fetching().then(|| changed.notify()));
    view! {
        <section class="card stack own-games">
            <h2>{text.my_games}</h2>
            <p class="muted">{move || text.names(&names.read())}</p>
            <div class="row">
                <Button label=t().training.aliases on_press=move || choosing.set(true) />
                <LinkButton look="quiet" href="/insights" label=t().general.insights />
            </div>
            <Show
                when=move || session.club().game_downloads || session.standing().is_organiser
                fallback=move || view! { <small>{text.downloads_off}</small> }
            >
                {Site::ALL.map(|site| view! { <Account site own changed /> })}
            </Show>
            <AliasesDialog open=choosing aliases=names changed />
        </section>
    }
}

#[component]
fn Account(site: Site, own: Memo<Option<OwnGames>>, changed: Trigger) -> impl IntoView {
    let (text, submitter, typed) =
        (&t().train, Submitter::for_form(), RwSignal::new(None::<String>));
    let account = Memo::new(move |_| own.get()?.accounts.into_iter().find(|one| one.site == site));
    let name = Signal::derive(move || {
        typed.get().or_else(|| Some(account.get()?.name)).unwrap_or_default()
    });
    let fetch_games = move || {
        submitter.submit(calls::training::fetch_games(site, name.get_untracked()), move |()| {
            changed.notify()
        })
    };
    let download = move || account.get()?.download;
    view! {
        <Form submitter on_submit=fetch_games>
            <div class="row end">
                <div class="grow">
                    <TextField
                        label=text.user_names[site as usize]
                        text=Binding {
                            value: name,
                            set: Callback::new(move |name| typed.set(Some(name))),
                        }
                    />
                </div>
                <SubmitButton
                    submitter
                    label=text.fetch
                    disabled=Signal::derive(move || name.read().trim().is_empty())
                />
            </div>
            {submitter.problem()}
            <div role="status">
                <p class="muted">
                    {move || {
                        download()
                            .filter(|it| it.failure.is_none() || it.imported > 0)
                            .map(|it| text.fetched(&it))
                    }}
                </p>
                <p class="problem">
                    {move || download()?.failure.map(|error| t().errors.describe(&error))}
                </p>
            </div>
        </Form>
    }
}
