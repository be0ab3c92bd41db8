//! The organisers' page. Its tab is in the address.

mod cards;
mod class;
mod games;
mod log;
mod people;
mod person;
mod reports;
mod seating;
mod settings;
mod storage;
mod tonight;

use app::library::Choice;
use app::organiser::PAGE;
use app::{Person, Result, calls};
use futures::FutureExt;
use icondata_lu as icons;
use leptos::prelude::*;

use crate::browser;
use crate::navigation::{Navigator, address};
use crate::session::Session;
use crate::socket::Socket;
use crate::text::{name, t};
use crate::ui::{Empty, LinkButton, Loading, Submitter, fetch};

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
enum Tab {
    #[default]
    Tonight,
    People,
    Class,
    Settings,
    Storage,
    Log,
}

impl Choice for Tab {
    const ALL: &[(Self, &str)] = &[
        (Self::Tonight, "tonight"),
        (Self::People, "people"),
        (Self::Class, "class"),
        (Self::Settings, "settings"),
        (Self::Storage, "storage"),
        (Self::Log, "log"),
    ];
}

/// What the parts of the page share.
#[derive(Clone, Copy)]
struct Desk {
    changed: Trigger,
    lobby: Trigger,
    /// The last cards that were made.
    cards: RwSignal<Vec<app::organiser::Card>>,
}

impl Desk {
    fn get() -> Self {
        expect_context()
    }

    /// An answer that follows what happens in the club. An unchanged one disturbs nothing.
    fn watch<
        T: Clone + PartialEq + Send + Sync + 'static,
        F: Future<Output = Result<T>> + 'static,
    >(
        self,
        call: impl Fn() -> F + 'static,
    ) -> Memo<Option<T>> {
        let answer = fetch(move || {
            self.changed.track();
            self.lobby.track();
            call()
        });
        Memo::new(move |last: Option<&Option<T>>| {
            answer.get().and_then(Result::ok).or_else(|| last?.clone())
        })
    }

    /// Even a refusal may mean that the lists are stale.
    fn act<T: 'static>(
        self,
        submitter: Submitter,
        call: impl Future<Output = Result<T>> + 'static,
        then: impl FnOnce(T) + 'static,
    ) {
        submitter.submit(call.inspect(move |_| self.changed.notify()), then);
    }
}

/// Guests can share a name, so theirs come with their numbers.
fn full_name(person: &Person) -> String {
    if person.has_account || person.name.is_none() {
        name(person)
    } else {
        t().organiser.guest(&name(person), person.id.0)
    }
}

#[component]
pub fn OrganiserPage() -> impl IntoView {
    let (text, session, navigator) = (&t().organiser, Session::get(), Navigator::get());
    browser::set_title(t().general.organiser);
    let is_organiser = Memo::new(move |_| session.with(|overview| overview.standing.is_organiser));
    move || match is_organiser.get() {
        None => view! { <Loading /> }.into_any(),
        Some(true) => view! { <Page /> }.into_any(),
        Some(false) => view! {
            <Empty
                icon=icons::LuLock
                title=if navigator.parameter("link").is_some() {
                    text.link_spent
                } else {
                    text.not_yours
                }
                words=text.how_to_become
            >
                <code>"rookery organiser-link"</code>
            </Empty>
        }
        .into_any(),
    }
}

#[component]
fn Page() -> impl IntoView {
    let (text, navigator, online) = (&t().organiser, Navigator::get(), Socket::get().online);
    let desk =
        Desk { changed: Trigger::new(), lobby: Socket::get().news.lobby, cards: cards::kept() };
    provide_context(desk);
    let tab = Memo::new(move |_| {
        navigator.parameter("tab").and_then(|key| Tab::from_key(&key)).unwrap_or_default()
    });
    let reports = desk.watch(calls::organiser::reports);
    let link = move |(&(option, key), label): (&(Tab, &str), &'static str)| {
        let waiting = move || {
            reports
                .with(|all| all.as_ref().map(Vec::len))
                .filter(|&count| count > 0 && option == Tab::Tonight)
        };
        view! {
            <a
                href=address(PAGE, &[("tab", key.into())])
                aria-current=move || (tab.get() == option).then_some("page")
            >
                {label}
                {move || waiting().map(|count| view! { <b title=text.reports>{count}</b> })}
            </a>
        }
    };
    let body = move || match tab.get() {
        Tab::Tonight => view! { <tonight::Tonight reports /> }.into_any(),
        Tab::People => people::People().into_any(),
        Tab::Class => class::Class().into_any(),
        Tab::Settings => settings::Settings().into_any(),
        Tab::Storage => storage::Storage().into_any(),
        Tab::Log => log::Log().into_any(),
    };
    view! {
        <div class="page organiser">
            <div class="row screen-only">
                <h1 class="grow">{t().general.organiser}</h1>
                <LinkButton
                    icon=icons::LuSwords
                    label=t().general.tournaments
                    href="/tournaments"
                />
                <LinkButton
                    attr:target="_blank"
                    icon=icons::LuProjector
                    href="/wall"
                    label=t().general.wall
                />
            </div>
            <nav class="sections screen-only" aria-label=text.sections>
                {Tab::ALL.iter().zip(text.tabs).map(link).collect_view()}
            </nav>
            <p class="problem" role="status">
                {move || (!online.get()).then_some(t().game.reconnecting)}
            </p>
            {body}
        </div>
    }
}
