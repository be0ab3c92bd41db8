//! Ticked games, and what can be done with them.

use app::calls;
use app::library::{
    CollectionId, CollectionKind, EXPORT_PATH, Filter, LibraryId, Removal, Selection,
};
use icondata_lu as icons;
use leptos::prelude::*;

use super::Shelves;
use super::collections::CollectionForm;
use crate::navigation::address;
use crate::review::ReviewQueue;
use crate::text::t;
use crate::ui::{Button, Dialog, LinkButton, Show, Toasts};

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Picked {
    These(Vec<LibraryId>),
    /// All that the filter finds, on every page.
    All,
}

impl Default for Picked {
    fn default() -> Self {
        Self::These(Vec::new())
    }
}

impl Picked {
    pub fn has(&self, id: LibraryId) -> bool {
        match self {
            Self::These(ids) => ids.contains(&id),
            Self::All => true,
        }
    }

    /// Unticking one of all leaves the others that are `in_view`.
    pub fn set(&mut self, id: LibraryId, ticked: bool, in_view: &[LibraryId]) {
        let before = match self {
            Self::These(ids) => ids,
            Self::All => in_view,
        };
        *self = Self::These(
            before
                .iter()
                .copied()
                .filter(|&other| other != id)
                .chain(ticked.then_some(id))
                .collect(),
        );
    }
}

fn export_address(games: &Selection) -> String {
    match games {
        Selection::Matching(filter) => address(EXPORT_PATH, &filter.to_pairs()),
        Selection::Games(ids) => {
            let ids: Vec<_> = ids.iter().map(ToString::to_string).collect();
            format!("{EXPORT_PATH}?games={}", ids.join(","))
        }
    }
}

#[component]
pub fn SelectionBar(
    filter: Memo<Filter>,
    total: Memo<Option<u32>>,
    picked: RwSignal<Picked>,
    queue: ReviewQueue,
) -> impl IntoView {
    let (text, shelves) = (&t().library, Shelves::get());
    let count = Memo::new(move |_| match &*picked.read() {
        Picked::These(ids) => ids.len() as u32,
        Picked::All => total.get().unwrap_or(0),
    });
    let selection = Signal::derive(move || match picked.get() {
        Picked::These(ids) if !ids.is_empty() => Selection::Games(ids),
        _ => filter.get().into(),
    });
    let delete = move || {
        let removal = calls::library::remove_games(
            filter.read_untracked().collection,
            selection.get_untracked(),
        );
        shelves.change(removal, move |Removal { games, undo }| {
            picked.try_set(Picked::default());
            shelves.offer_undo(text.deleted(games), undo);
        });
    };
    let pick_all = move |all: bool| picked.set(if all { Picked::All } else { Picked::default() });
    let adding = RwSignal::new(false);
    view! {
        <Show when=move || total.get().is_some_and(|total| total > 0)>
            <div class="row selection">
                <label class="tick">
                    <input
                        type="checkbox"
                        aria-label=text.select_all
                        prop:checked=move || *picked.read() == Picked::All
                        prop:indeterminate=move || {
                            *picked.read() != Picked::All && count.get() > 0
                        }
                        on:change:target=move |e| pick_all(e.target().checked())
                    />
                </label>
                <p class="grow" role="status">
                    {move || text.found(total.get().unwrap_or(0), count.get())}
                </p>
                <Show when=move || { count.get() > 0 }>
                    <Button
                        icon=icons::LuFolderPlus
                        label=text.add_to
                        on_press=move || adding.set(true)
                    />
                    <Button icon=icons::LuTrash2 label=text.delete on_press=delete />
                </Show>
                <Button
                    icon=icons::LuSparkles
                    label=t().review.review_games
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
    let (text, shelves, toasts) = (&t().library, Shelves::get(), Toasts::get());
    let games = StoredValue::new(selection.get_untracked());
    let done = move |added| {
        open.try_set(false);
        toasts.show(text.added(added));
    };
    let add = move |to: CollectionId| {
        shelves.change(calls::library::add_games(to, games.get_value()), done)
    };
    let create = move |name: String| {
        let games = games.get_value();
        async move {
            calls::library::add_games(calls::library::create_collection(name).await?.id, games)
                .await
        }
    };
    let existing = move || {
        let named = shelves
            .mine()
            .into_iter()
            .filter(|shelf| shelf.collection.kind != CollectionKind::Played);
        let button = |shelf| view! { <Button label=shelves.name(&shelf) on_press=move || add(shelf.collection.id) /> };
        named.map(button).collect_view()
    };
    view! {
        <div class="destinations">{existing}</div>
        <CollectionForm
            label=text.new_collection
            action=text.create_and_add
            call=create
            then=done
        />
    }
}
