//! The library page, and the explorer that stands beside boards.

mod board_filters;
mod collections;
mod explorer;
mod filters;
mod name_field;
mod openings;
mod ordering;
mod removals;
mod renaming;
mod results;
mod rows;
mod selection;

use app::library::Filter;
use icondata_lu as icons;
use leptos::prelude::*;
use model::picked::Picked;

use crate::addresses::library_address;

use crate::collection_list::CollectionList;
pub use explorer::explorer;
pub use name_field::NameField;
pub use openings::OpeningLinks;
pub use rows::{GameRows, pairing, player_name, score};

use crate::browser;
use crate::navigation::Navigator;
use crate::review_queue::{QueueBar, ReviewQueue};
use crate::text::t;
use crate::ui::{Button, LinkButton, bind, settled};
use collections::CollectionsDialog;
use filters::Filters;
use removals::RemovalsDialog;
use results::{ResultList, Results};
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
    let results = Results::follow(filter);
    let (managing, restoring) = (RwSignal::new(false), RwSignal::new(false));
    let queue = ReviewQueue::watch();
    view! {
        <div class="page library">
            <div class="row">
                <h1 class="grow">{t().general.library}</h1>
                <Button
                    icon=icons::LuFolders
                    label=text.collections
                    on_press=move || managing.set(true)
                />
                <Button
                    icon=icons::LuArchiveRestore
                    label=text.recently_deleted
                    on_press=move || restoring.set(true)
                />
                <LinkButton
                    icon=icons::LuClipboardPen
                    label=t().searching.score_sheet
                    href="/score-sheet"
                />
                <LinkButton
                    look="primary"
                    icon=icons::LuUpload
                    label=t().home.import
                    href="/import"
                />
            </div>
            <Filters draft />
            <QueueBar queue />
            <SelectionBar filter=query results picked queue />
            <ResultList results filter picked on_clear=move || draft.set(Filter::default()) />
        </div>
        <CollectionsDialog open=managing />
        <RemovalsDialog open=restoring />
    }
}
