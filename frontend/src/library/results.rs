//! Asking for the games that a filter finds, and showing them as they come.

use std::time::Duration;

use app::library::{Filter, LibraryFault, Page, SEARCH_PATH};
use app::{Error, Result, calls};
use icondata_lu as icons;
use leptos::prelude::*;
use model::picked::Picked;

use super::{CollectionList, GameRows};
use crate::addresses::library_address;
use crate::browser;
use crate::navigation::Navigator;
use crate::socket::feed;
use crate::text::t;
use crate::ui::{Button, Empty, Failed, Loading, Pager, Show, fetch};

const UPGRADE_POLL: Duration = Duration::from_millis(500);

#[derive(Clone, Copy)]
pub struct Results {
    pub page: Memo<Option<Result<Page>>>,
    /// The reader has cut a slow search short.
    is_stopped: RwSignal<bool>,
}

impl Results {
    /// A search that reads the games comes as a feed, and ends when nobody follows it.
    pub fn follow(filter: Memo<Filter>) -> Self {
        let (collections, is_stopped) = (CollectionList::get(), RwSignal::new(false));
        let (is_slow, fed) = (Memo::new(move |_| filter.read().reads_games()), RwSignal::new(None));
        let called = fetch(move || {
            collections.changed.track();
            let filter = filter.get();
            async move {
                if filter.reads_games() {
                    Ok(None)
                } else {
                    calls::library::page(filter).await.map(Some)
                }
            }
        });
        let begin = move || {
            is_stopped.set(false);
            fed.set(Some(Ok(Page { searched: Some(0), ..Page::default() })));
        };
        Effect::new(move || filter.with(|_| begin()));
        Effect::new(move || {
            collections.changed.track();
            if is_slow.get() && !is_stopped.get() {
                feed::follow(
                    SEARCH_PATH,
                    move || Some(filter.get()),
                    move |page| fed.set(Some(page)),
                );
            }
        });
        let page =
            Memo::new(move |_| if is_slow.get() { fed.get() } else { called.get()?.transpose() });
        Self { page, is_stopped }
    }

    /// How many games there are, once that is certain.
    pub fn total(self) -> Option<u32> {
        self.page.with(|page| {
            page.as_ref()?
                .as_ref()
                .ok()
                .filter(|page| page.searched.is_none())
                .map(|page| page.total)
        })
    }
}

#[component]
pub fn ResultList(
    results: Results,
    filter: Memo<Filter>,
    picked: RwSignal<Picked>,
    #[prop(into)] on_clear: Callback<()>,
) -> impl IntoView {
    let (text, navigator) = (&t().library, Navigator::get());
    let turn = Callback::new(move |page| {
        navigator.go(&library_address(&Filter { page, ..filter.get_untracked() }))
    });
    let show = move |page: Page| {
        let list = Filter { page: page.index, ..filter.get() };
        match page.total {
            0 if page.searched.is_some() => ().into_any(),
            0 if !list.narrows() && list.collection.is_none() => {
                view! { <Empty icon=icons::LuLibraryBig title=text.empty words=text.empty_help /> }
                    .into_any()
            }
            0 => view! {
                <Empty icon=icons::LuSearchX title=text.no_match words=text.no_match_help>
                    <Button label=text.clear_filters on_press=on_clear />
                </Empty>
            }
            .into_any(),
            _ => view! {
                <GameRows rows=page.rows.clone() picked list />
                <Pager page=page.index pages=page.count() on_turn=turn />
            }
            .into_any(),
        }
    };
    let list = move || match results.page.get() {
        None => view! { <Loading /> }.into_any(),
        Some(Ok(page)) => untrack(|| show(page)),
        Some(Err(Error::Library(LibraryFault::Upgrading))) => view! { <Upgrade /> }.into_any(),
        Some(Err(error)) if error.http_status() == 422 => view! {
            <p class="card problem" role="alert">
                {t().errors.describe(&error)}
            </p>
        }
        .into_any(),
        Some(Err(error)) => view! { <Failed error /> }.into_any(),
    };
    view! {
        <SearchProgress results />
        {list}
    }
}

#[component]
fn SearchProgress(results: Results) -> impl IntoView {
    let (text, Results { page, is_stopped }) = (&t().searching, results);
    let progress = Memo::new(move |_| {
        page.with(|page| {
            page.as_ref()?.as_ref().ok().and_then(|page| Some((page.searched?, page.total)))
        })
    });
    let words = move || {
        progress.get().map(|(percent, found)| text.progress(percent, found, is_stopped.get()))
    };
    view! {
        <Show when=move || progress.get().is_some()>
            <div class="row search-progress">
                <progress
                    max="100"
                    aria-label=text.searching
                    value=move || progress.get().map(|(percent, _)| percent)
                ></progress>
                <p class="grow">{words}</p>
                <Button
                    label=move || if is_stopped.get() { text.search_again } else { text.stop }
                    on_press=move || is_stopped.set(!is_stopped.get_untracked())
                />
            </div>
        </Show>
    }
}

#[component]
fn Upgrade() -> impl IntoView {
    let (text, collections, tick) = (&t().searching, CollectionList::get(), Trigger::new());
    browser::every(UPGRADE_POLL, move || tick.notify());
    let percent = fetch(move || {
        tick.track();
        calls::library::upgrade()
    });
    Effect::new(move |_| (percent.get() == Some(Ok(None))).then(|| collections.changed.notify()));
    view! {
        <Empty icon=icons::LuLibraryBig title=text.upgrading words=text.upgrading_help>
            <progress
                max="100"
                aria-label=text.upgrading
                value=move || percent.get()?.ok()?
            ></progress>
        </Empty>
    }
}
