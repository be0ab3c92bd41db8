//! The library page, and the explorer that stands beside boards.

mod collection_list;
mod collections;
mod explorer;
mod filters;
mod removals;
mod rows;
mod selection;

use app::calls;
use app::library::{Filter, Page};
use icondata_lu as icons;
use leptos::prelude::*;
use model::picked::Picked;

use crate::addresses::library_address;

pub use collection_list::CollectionList;
pub use explorer::explorer;
pub use filters::NameField;
pub use rows::{GameRows, pairing, player_name, score};

use crate::browser;
use crate::navigation::Navigator;
use crate::review_queue::{QueueBar, ReviewQueue};
use crate::text::t;
use crate::ui::{Button, Empty, LinkButton, Pager, bind, fetch, loaded, settled};
use collections::CollectionsDialog;
use filters::Filters;
use removals::RemovalsDialog;
use selection::SelectionBar;

#[component]
pub fn LibraryPage() -> impl IntoView {
    let (text, navigator, collections) = (&t().library, Navigator::get(), CollectionList::watch());
    browser::set_title(t().general.library);
    // The address is the truth. The form runs a moment ahead of it while someone types.
    let filter = Memo::new(move |_| Filter::from_pairs(navigator.query()));
    let draft = RwSignal::new(filter.get_untracked());
    collections.drop_deleted(bind!(draft.collection));
    let typed = settled(move || draft.get());
    let follow_form = move |typed: &Filter, _: Option<&Filter>, _| {
        let current = filter.get_untracked();
        if *typed != current && location().pathname().is_ok_and(|path| path == "/library") {
            navigator.replace(&library_address(&Filter { page: 0, ..typed.clone() }));
        }
    };
    Effect::watch(move || typed.get(), follow_form, false);
    let query = Memo::new(move |_| Filter { page: 0, ..filter.get() });
    let follow_address = move |filter: &Filter, _: Option<&Filter>, _| {
        if (Filter { page: 0, ..typed.get_untracked() }) != *filter {
            draft.set(filter.clone());
        }
    };
    Effect::watch(move || query.get(), follow_address, false);

    let picked = RwSignal::new(Picked::default());
    Effect::watch(move || query.track(), move |(), _, _| picked.set(Picked::default()), false);
    let page = fetch(move || {
        collections.changed.track();
        calls::library::page(filter.get())
    });
    let total = Memo::new(move |_| page.with(|page| Some(page.as_ref()?.as_ref().ok()?.total)));
    let turn = Callback::new(move |page| {
        navigator.go(&library_address(&Filter { page, ..filter.get_untracked() }))
    });
    let show = move |page: Page| {
        let shown = filter.get();
        let is_unfiltered = Filter {
            sort: Default::default(),
            order: Default::default(),
            page: 0,
            ..shown.clone()
        } == Filter::default();
        match (page.total, is_unfiltered) {
            (0, true) => {
                view! { <Empty icon=icons::LuLibraryBig title=text.empty words=text.empty_help /> }
                    .into_any()
            }
            (0, false) => view! {
                <Empty icon=icons::LuSearchX title=text.no_match words=text.no_match_help>
                    <Button
                        label=text.clear_filters
                        on_press=move || draft.set(Filter::default())
                    />
                </Empty>
            }
            .into_any(),
            _ => view! {
                <GameRows
                    rows=page.rows.clone()
                    picked
                    fen=shown.position.map(|position| position.fen)
                />
                <Pager page=page.index pages=page.count() on_turn=turn />
            }
            .into_any(),
        }
    };
    let (managing, restoring) = (RwSignal::new(false), RwSignal::new(false));
    let queue = ReviewQueue::watch();
    view! {
        <div class="page library">
            <div class="row">
                <h1 class="grow">{t().general.library}</h1>
                <Button label=text.collections on_press=move || managing.set(true) />
                <Button label=text.recently_deleted on_press=move || restoring.set(true) />
                <LinkButton
                    look="primary"
                    icon=icons::LuUpload
                    label=t().home.import
                    href="/import"
                />
            </div>
            <Filters draft />
            <QueueBar queue />
            <SelectionBar filter=query total picked queue />
            {loaded(page, show)}
        </div>
        <CollectionsDialog open=managing />
        <RemovalsDialog open=restoring />
    }
}
