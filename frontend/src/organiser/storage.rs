//! The disk: who uses it, its backups, and whether all is well.

use app::add_ons::AddOn;
use app::calls;
use app::library::{CollectionId, CollectionKind};
use app::organiser::{BACKUP_PATH, Check, CollectionUse, DiskUse};
use icondata_lu as icons;
use leptos::prelude::*;

use super::{Desk, full_name};
use crate::add_ons::AddOnOffer;
use crate::browser;
use crate::session::Session;
use crate::socket::Socket;
use crate::text::t;
use crate::ui::{
    Button, Confirm, Icon, IconButton, LinkButton, Show, Submitter, Toasts, fetch, loaded,
};

#[component]
pub fn Storage() -> impl IntoView {
    view! {
        <div class="columns">
            <DiskUsers />
            <div class="stack">
                <Backups />
                <AddOns />
                <Checks />
            </div>
        </div>
    }
}

#[component]
fn DiskUsers() -> impl IntoView {
    let (text, desk, submitter) = (&t().organiser, Desk::get(), Submitter::for_buttons());
    let owners = fetch(move || {
        desk.changed.track();
        calls::organiser::disk()
    });
    let (doomed, open) = (StoredValue::new((CollectionId(0), String::new())), RwSignal::new(false));
    let collection = move |owner: &str, CollectionUse { collection, bytes }| {
        let name = if let CollectionKind::Named(name) = collection.kind {
            name
        } else {
            text.played_games.into()
        };
        let warning = text.remove_collection_warning(&name, owner, collection.games);
        let ask = move || {
            doomed.set_value((collection.id, warning.clone()));
            open.set(true);
        };
        view! {
            <li>
                <p class="grow">
                    {name.clone()} " "
                    <small>{t().history.count(collection.games)} " · " {text.size(bytes)}</small>
                </p>
                <IconButton
                    icon=icons::LuTrash2
                    label=text.remove_collection
                    attr:aria-description=name
                    on_press=ask
                />
            </li>
        }
    };
    let owner = move |DiskUse { owner, bytes, collections }| {
        let name = owner.as_ref().map_or_else(|| text.the_club.into(), full_name);
        let collections =
            collections.into_iter().map(|one| collection(&name, one).into_any()).collect_view();
        view! {
            <details>
                <summary>{name} " " <small>{text.size(bytes)}</small></summary>
                <ul class="entries">{collections}</ul>
            </details>
        }
    };
    let remove = move || {
        desk.act(submitter, calls::organiser::remove_collection(doomed.read_value().0), drop)
    };
    view! {
        <section class="card stack">
            <h2>{text.disk_use}</h2>
            <p class="muted">{text.disk_use_help}</p>
            <div class="owners">
                {loaded(
                    owners,
                    move |owners: Vec<DiskUse>| owners.into_iter().map(owner).collect_view(),
                )}
            </div>
        </section>
        <Confirm
            open
            warning=move || doomed.read_value().1.clone()
            action=text.remove_now
            on_confirm=remove
        />
    }
}

#[component]
fn Backups() -> impl IntoView {
    let (text, desk, toasts, submitter) =
        (&t().organiser, Desk::get(), Toasts::get(), Submitter::for_buttons());
    let backups = desk.watch(calls::organiser::backups);
    let backups = move || backups.get().unwrap_or_default();
    let rows = move || {
        let rows = backups().into_iter().map(|backup| {
            let (time, size) = (browser::local_time(backup.made_at), text.size(backup.bytes));
            view! { <li>{time} " " <small>{size}</small></li> }
        });
        rows.collect_view()
    };
    view! {
        <section class="card stack">
            <h2>{text.backups}</h2>
            <p class="muted">{text.backups_help}</p>
            <ul>{rows}</ul>
            <div class="row">
                <Button
                    label=text.back_up
                    busy=submitter.busy
                    on_press=move || {
                        desk.act(
                            submitter,
                            calls::organiser::back_up(),
                            move |()| toasts.show(text.done),
                        )
                    }
                />
                <Show when=move || !backups().is_empty()>
                    <LinkButton
                        icon=icons::LuDownload
                        label=text.download_backup
                        href=BACKUP_PATH
                        download=true
                    />
                </Show>
            </div>
        </section>
    }
}

#[component]
fn AddOns() -> impl IntoView {
    let (text, session) = (&t().add_ons, Session::get());
    let news = Socket::get().news;
    let puzzles = fetch(move || {
        news.inbox.track();
        calls::puzzles::results()
    });
    let nets = move || session.with(|overview| overview.nets.len()).unwrap_or(0);
    view! {
        <section class="card stack">
            <h2>{text.title}</h2>
            <p>
                {move || text.present(AddOn::Maia, nets() as u32)} " "
                <small>{text.credit(AddOn::Maia)}</small>
            </p>
            <Show when=move || { nets() < 9 }>
                <AddOnOffer add_on=AddOn::Maia />
            </Show>
            <p>
                {move || {
                    text.present(
                        AddOn::Puzzles,
                        puzzles.get().and_then(Result::ok).map_or(0, |all| all.lichess),
                    )
                }} " " <small>{text.credit(AddOn::Puzzles)}</small>
            </p>
            <AddOnOffer add_on=AddOn::Puzzles />
        </section>
    }
}

#[component]
fn Checks() -> impl IntoView {
    let (text, submitter, checks) =
        (&t().organiser, Submitter::for_buttons(), RwSignal::new(Vec::new()));
    let row = |Check { name, ok, message }| {
        view! {
            <li class:problem=!ok>
                <span role="img" aria-label=if ok { text.check_passed } else { text.check_failed }>
                    <Icon icon=if ok { icons::LuCheck } else { icons::LuCircleAlert } />
                </span>
                <p class="grow" lang="en">
                    <strong>{name}</strong>
                    " "
                    {message}
                </p>
            </li>
        }
    };
    view! {
        <section class="card stack">
            <div class="row">
                <h2 class="grow">{text.checks}</h2>
                <Button
                    label=text.run_checks
                    busy=submitter.busy
                    on_press=move || {
                        submitter
                            .submit(
                                calls::organiser::checks(),
                                move |found| _ = checks.try_set(found),
                            )
                    }
                />
            </div>
            <ul class="entries checks" aria-live="polite">
                {move || checks.get().into_iter().map(row).collect_view()}
            </ul>
        </section>
    }
}
