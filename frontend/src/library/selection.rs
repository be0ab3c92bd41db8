//! Ticked games, and what can be done with them.

use app::calls;
use app::library::{
    CollectionId, CollectionKind, EXPORT_PATH, Filter, LibraryId, Removal, Selection,
};
use icondata_lu as icons;
use leptos::prelude::*;
use model::picked::Picked;

use super::CollectionList;
use super::collections::CollectionForm;
use crate::navigation::address;
use crate::review_queue::ReviewQueue;
use crate::text::t;
use crate::ui::{Button, Dialog, LinkButton, Show, Submitter, Toasts};

fn export_address(games: &Selection) -> String {
    let list =
        |ids: &[LibraryId]| ids.iter().map(ToString::to_string).collect::<Vec<_>>().join(",");
    let mut query = games.filter().map(Filter::to_pairs).unwrap_or_default();
    match games {
        Selection::Matching(_) => {}
        Selection::MatchingExcept { except, .. } => query.push(("except", list(except))),
        Selection::Games(ids) => return format!("{EXPORT_PATH}?games={}", list(ids)),
    }
    address(EXPORT_PATH, &query)
}

#[component]
pub fn SelectionBar(
    filter: Memo<Filter>,
    total: Memo<Option<u32>>,
    picked: RwSignal<Picked>,
    queue: ReviewQueue,
) -> impl IntoView {
    let (text, collections) = (&t().library, CollectionList::get());
    let (submitter, found) = (Submitter::for_buttons(), move || total.get().unwrap_or(0));
    let count = Memo::new(move |_| picked.read().count(found()));
    let selection = Signal::derive(move || picked.read().selection(filter.get(), found()));
    let delete = move || {
        let removal = calls::library::remove_games(
            filter.read_untracked().collection,
            selection.get_untracked(),
        );
        collections.change(submitter, removal, move |Removal { games, undo }| {
            picked.try_set(Picked::default());
            collections.offer_undo(text.deleted(games), undo);
        });
    };
    let pick_all = move |all: bool| picked.set(Picked::all_or_none(all));
    let adding = RwSignal::new(false);
    view! {
        <Show when=move || total.get().is_some_and(|total| total > 0)>
            <div class="row selection">
                <label class="tick">
                    <input
                        type="checkbox"
                        aria-label=text.select_all
                        prop:checked=move || found() == count.get()
                        prop:indeterminate=move || (1..found()).contains(&count.get())
                        on:change:target=move |e| pick_all(e.target().checked())
                    />
                </label>
                <p class="grow" role="status">
                    {move || text.found(found(), count.get())}
                </p>
                <Show when=move || { count.get() > 0 }>
                    <Button
                        icon=icons::LuFolderPlus
                        label=text.add_to
                        on_press=move || adding.set(true)
                    />
                    <Button
                        icon=icons::LuTrash2
                        label=text.delete
                        busy=submitter.busy
                        on_press=delete
                    />
                </Show>
                <Button
                    icon=icons::LuSparkles
                    label=t().review.review_games
                    busy=queue.busy()
                    on_press=move || {
                        queue.add(calls::review::request_many(selection.get_untracked()))
                    }
                />
                <LinkButton
                    icon=icons::LuDownload
                    label=text.export
                    href=move || export_address(&selection.read())
                    download=true
                />
            </div>
        </Show>
        <Dialog open=adding title=text.add_to_title>
            <Destinations selection open=adding />
        </Dialog>
    }
}

#[component]
fn Destinations(selection: Signal<Selection>, open: RwSignal<bool>) -> impl IntoView {
    let (text, collections, toasts) = (&t().library, CollectionList::get(), Toasts::get());
    let (games, submitter) = (StoredValue::new(selection.get_untracked()), Submitter::for_form());
    let done = move |added| {
        open.try_set(false);
        toasts.show(text.added(added));
    };
    let add = move |to: CollectionId| {
        collections.change(submitter, calls::library::add_games(to, games.get_value()), done)
    };
    let create = move |name: String| {
        let games = games.get_value();
        async move {
            calls::library::add_games(calls::library::create_collection(name).await?.id, games)
                .await
        }
    };
    let existing = move || {
        let named = collections
            .mine()
            .into_iter()
            .filter(|listed| listed.collection.kind != CollectionKind::Played);
        let button = |listed| {
            view! {
                <Button
                    label=collections.name(&listed)
                    busy=submitter.busy
                    on_press=move || add(listed.collection.id)
                />
            }
        };
        named.map(button).collect_view()
    };
    view! {
        <div class="destinations">{existing}</div>
        {submitter.problem()}
        <CollectionForm
            label=text.new_collection
            action=text.create_and_add
            call=create
            then=done
        />
    }
}
