//! Ticked games, and what can be done with them.

use app::calls;
use app::library::{
    CollectionId, CollectionKind, EXPORT_PATH, Excerpt, Filter, Removal, Selection, Sort,
};
use icondata_lu as icons;
use leptos::prelude::*;
use model::picked::Picked;

use super::CollectionList;
use super::collections::CollectionForm;
use super::ordering::{OrderBar, numbered};
use super::renaming::RenameForm;
use super::results::Results;
use crate::addresses::{library_address, print_address};
use crate::navigation::{Navigator, address};
use crate::on_demand::on_demand;
use crate::review_queue::ReviewQueue;
use crate::text::t;
use crate::ui::{Button, Dialog, IconButton, LinkButton, Show, Submitter, Toasts};

#[component]
pub fn SelectionBar(
    filter: Memo<Filter>,
    results: Results,
    picked: RwSignal<Picked>,
    queue: ReviewQueue,
) -> impl IntoView {
    let (text, collections) = (&t().library, CollectionList::get());
    let total = Memo::new(move |_| results.total());
    let (submitter, found) = (Submitter::for_buttons(), move || total.get().unwrap_or(0));
    let count = Memo::new(move |_| picked.read().count(found()));
    let selection = Signal::derive(move || picked.read().selection(filter.get(), found()));
    let games = Signal::derive(move || Excerpt { selection: selection.get(), view: filter.get() });
    let arranged = Memo::new(move |_| {
        numbered(&filter.read()).filter(|&id| collections.can_arrange(id) && count.get() > 0)
    });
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
    let (adding, more, renaming) =
        (RwSignal::new(false), RwSignal::new(false), RwSignal::new(false));
    let size = Signal::derive(move || if count.get() > 0 { count.get() } else { found() });
    let to_rename = (selection, size, picked);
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
                    href=move || address(EXPORT_PATH, &games.read().to_pairs())
                    download=true
                />
                <IconButton
                    icon=icons::LuEllipsis
                    label=t().searching.more
                    on_press=move || more.set(true)
                />
                {move || {
                    arranged
                        .get()
                        .map(|collection| view! { <OrderBar collection games picked results /> })
                }}
            </div>
        </Show>
        <Dialog open=adding title=text.add_to_title>
            <Destinations selection open=adding />
        </Dialog>
        <Dialog open=more title=move || t().history.count(size.get())>
            <More games open=more renaming />
        </Dialog>
        <Dialog open=renaming title=t().searching.rename_title>
            {on_demand!(
                entry, to_rename: (Signal<Selection>, Signal<u32>, RwSignal<Picked>), |(selection, games, picked)| {
                view! { <RenameForm selection games picked /> }
            }
            )}
        </Dialog>
    }
}

#[component]
fn More(games: Signal<Excerpt>, open: RwSignal<bool>, renaming: RwSignal<bool>) -> impl IntoView {
    let (text, collections, navigator) = (&t().searching, CollectionList::get(), Navigator::get());
    let (submitter, shown) = (Submitter::for_form(), games.get_untracked());
    let rename = move || {
        open.set(false);
        renaming.set(true);
    };
    let keep_order = move |id| {
        let view = games.get_untracked().view;
        let all = Excerpt { selection: Filter::of_collection(id).into(), view };
        collections.change(submitter, calls::library::arrange(id, all, 0), move |()| {
            if open.try_set(false).is_none() {
                navigator.go(&library_address(&Filter::of_collection(id)));
            }
        });
    };
    let is_sorted_otherwise = shown.view.sort != Sort::Collection;
    let sorted = shown
        .view
        .collection
        .filter(|&id| is_sorted_otherwise && untrack(|| collections.can_arrange(id)));
    view! {
        <div class="destinations">
            <LinkButton
                icon=icons::LuPrinter
                label=text.print_book
                href=print_address(&shown, false)
            />
            <LinkButton
                icon=icons::LuGrid2x2
                label=text.print_worksheet
                href=print_address(&shown, true)
            />
            <Button icon=icons::LuPencil label=text.rename_title on_press=rename />
            {sorted
                .map(|id| {
                    view! {
                        <Button
                            icon=icons::LuListOrdered
                            label=text.keep_order
                            busy=submitter.busy
                            on_press=move || keep_order(id)
                        />
                    }
                })}
        </div>
        {submitter.problem()}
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
