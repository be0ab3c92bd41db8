//! What is printed: a game or many as a book, and positions as a worksheet.

mod book;
mod worksheet;

use app::library::Excerpt;
use app::{Error, calls};
use icondata_lu as icons;
use leptos::prelude::*;
use leptos::{ev, html, mount};
use model::picture::piece_definitions;
use rules::pgn::PgnGame;

use self::book::Chapter;
use self::worksheet::Worksheet;
use crate::addresses::library_address;
use crate::browser;
use crate::collection_list::CollectionList;
use crate::navigation::Navigator;
use crate::own_pgn::parse;
use crate::text::t;
use crate::ui::{Binding, Button, LinkButton, TextField, fetch, loaded};

/// Sets a game in type whenever the browser is about to print, and at no other time.
pub fn when_printed(game: impl Fn() -> PgnGame + 'static) -> impl IntoView {
    let (place, mounted) = (NodeRef::<html::Div>::new(), StoredValue::new_local(None));
    browser::listen(ev::beforeprint, move |_| {
        mounted.set_value(None);
        let game = game();
        let book = move || {
            view! {
                <Pieces />
                <div class="book">
                    <Chapter game />
                </div>
            }
            .into_any()
        };
        // Effects would run too late, so the view is built here and now.
        mounted.set_value(place.get_untracked().map(|place| mount::mount_to(place.into(), book)));
    });
    browser::listen(ev::afterprint, move |_| mounted.set_value(None));
    view! { <div class="paper" node_ref=place></div> }
}

pub fn task_sheet(
    tasks: Vec<model::book::Task>,
    title: String,
    question: &'static str,
) -> impl IntoView {
    let source = String::new();
    let all = tasks.iter().map(|task| (task, &source));
    let sheet = worksheet::sheet(all, 0, Signal::stored(title), Some(question));
    view! {
        <div class="paper">
            <Pieces />
            {sheet}
        </div>
    }
}

#[component]
fn Pieces() -> impl IntoView {
    view! { <svg class="definitions" aria-hidden="true" inner_html=piece_definitions()></svg> }
}

#[component]
pub fn BookPage() -> impl IntoView {
    page(t().paper.book, |games, title| {
        let chapters = games.into_iter().map(|game| view! { <Chapter game /> });
        view! {
            <h2 class="book-title">{title}</h2>
            <div class="book">{chapters.collect_view()}</div>
        }
        .into_any()
    })
}

#[component]
pub fn WorksheetPage() -> impl IntoView {
    page(t().paper.worksheet, |games, title| view! { <Worksheet games title /> }.into_any())
}

/// The games that the address names, as they will look, under a title that can be changed.
fn page(name: &'static str, set: fn(Vec<PgnGame>, Signal<String>) -> AnyView) -> AnyView {
    let (text, collections) = (&t().paper, CollectionList::watch());
    browser::set_title(name);
    let excerpt =
        untrack(|| Excerpt::from_pairs(&Navigator::get().query())).or(Err(Error::NoSuchGame));
    let list = excerpt.as_ref().map(|excerpt| excerpt.view.clone()).unwrap_or_default();
    let (typed, collection) = (RwSignal::new(None::<String>), list.collection);
    let title = Signal::derive(move || {
        typed.get().or_else(|| collections.title(collection?)).unwrap_or_default()
    });
    let texts = fetch(move || {
        let excerpt = excerpt.clone();
        async move { calls::library::texts(excerpt?).await }
    });
    let show = move |texts: Vec<String>| {
        let games =
            texts.iter().filter_map(|pgn| parse(pgn).ok()).filter(|game| game.bughouse.is_none());
        let games: Vec<_> = games.collect();
        let left_out = Some(texts.len() - games.len()).filter(|&count| count > 0);
        view! {
            {left_out
                .map(|count| {
                    view! { <p class="note screen-only">{text.matches_left_out(count)}</p> }
                })}
            <div class="paper">
                <Pieces />
                {set(games, title)}
            </div>
        }
    };
    view! {
        <div class="page preview">
            <div class="row end screen-only">
                <h1 class="grow">{name}</h1>
                <TextField
                    label=text.title
                    text=Binding {
                        value: title,
                        set: Callback::new(move |title| typed.set(Some(title))),
                    }
                />
                <LinkButton href=library_address(&list) label=t().general.library />
                <Button
                    look="primary"
                    icon=icons::LuPrinter
                    label=text.print
                    on_press=|| _ = window().print()
                />
            </div>
            {loaded(texts, show)}
        </div>
    }
    .into_any()
}
