use app::library::{Choice, Filter, NameKind, Order, Outcome, Sort};
use icondata_lu as icons;
use leptos::prelude::*;
use rules::Color;

use super::board_filters::{BoardFields, BoardNotes, search_field};
use super::{CollectionList, NameField};
use crate::browser;
use crate::text::t;
use crate::ui::{Binding, Button, Icon, IconButton, Show, TextField, bind, parsed_field, select};

/// How many of the fields behind the Filters button are in use.
fn hidden_in_use(filter: &Filter) -> usize {
    let shown = [
        "collection",
        "q",
        "sort",
        "order",
        "page",
        "fen",
        "variant",
        "move",
        "pattern",
        "pawns",
        "either_color",
    ];
    filter.to_pairs().iter().filter(|(key, _)| !shown.contains(key)).count()
}

/// A named collection is shown in its own order, unless another has been chosen.
fn collection_field(draft: RwSignal<Filter>) -> AnyView {
    let collections = CollectionList::get();
    let choose = move |collection: Option<_>| {
        let named = collection.filter(|&id| untrack(|| collections.title(id)).is_some());
        let usual = named.map(Filter::of_collection).unwrap_or_default();
        let mut draft = draft.write();
        if draft.sort == Sort::Collection || (draft.sort, draft.order) == Default::default() {
            (draft.sort, draft.order) = (usual.sort, usual.order);
        }
        draft.collection = collection;
    };
    collections.picker(Binding { set: Callback::new(choose), ..bind!(draft.collection) })
}

#[component]
pub fn Filters(draft: RwSignal<Filter>) -> impl IntoView {
    let text = &t().library;
    // On a phone they would push the list off the screen.
    let open = RwSignal::new(
        hidden_in_use(&draft.read_untracked()) > 0 && browser::matches("(min-width: 860px)"),
    );
    let has_player = Memo::new(move |_| !draft.read().player.trim().is_empty());
    let outcomes = move || {
        let needs_player = |outcome| {
            matches!(outcome, Outcome::Won | Outcome::Lost)
                && draft.read_untracked().outcome != Some(outcome)
        };
        let all = Outcome::ALL
            .iter()
            .map(|&(outcome, _)| outcome)
            .filter(|&outcome| has_player.get() || !needs_player(outcome));
        [None]
            .into_iter()
            .chain(all.map(Some))
            .map(|outcome| (outcome, text.outcome_name(outcome)))
            .collect()
    };
    let has_collection = Memo::new(move |_| draft.read().collection.is_some());
    let sorts = move || {
        let all =
            Sort::ALL.iter().filter(|(sort, _)| *sort != Sort::Collection || has_collection.get());
        all.map(|&(sort, _)| (sort, text.sort_name(sort))).collect()
    };
    let sort = Binding {
        value: Signal::derive(move || draft.read().sort),
        set: Callback::new(move |sort| {
            let order = if matches!(sort, Sort::White | Sort::Black | Sort::Collection) {
                Order::Ascending
            } else {
                Order::Descending
            };
            draft.update(|draft| (draft.sort, draft.order) = (sort, order));
        }),
    };
    let ascending = move || draft.read().order == Order::Ascending;
    let reverse = move || {
        let order = if untrack(ascending) { Order::Descending } else { Order::Ascending };
        draft.write().order = order;
    };
    view! {
        <search class="card filters" class:open=open>
            <div class="main">
                <TextField label=text.search example=text.search_example text=search_field(draft) />
                {collection_field(draft)}
                <div class="row end sort">
                    {select(text.sort, sort, sorts)}
                    <IconButton
                        icon=Signal::derive(move || {
                            if ascending() {
                                icons::LuArrowUpNarrowWide
                            } else {
                                icons::LuArrowDownWideNarrow
                            }
                        })
                        label=Signal::derive(move || {
                            if ascending() { text.ascending } else { text.descending }
                        })
                        on_press=reverse
                    />
                </div>
                <button
                    type="button"
                    class="button"
                    class:lit=open
                    aria-expanded=move || open.get().to_string()
                    on:click=move |_| open.set(!open.get_untracked())
                >
                    <Icon icon=icons::LuSlidersHorizontal />
                    {move || text.filters(hidden_in_use(&draft.read()))}
                </button>
            </div>
            <Show when=move || open.get()>
                <div class="more">
                    <NameField kind=NameKind::Player text=bind!(draft.player) />
                    {color_picker(bind!(draft.color))}
                    {select(text.result, bind!(draft.outcome), outcomes)}
                    <NameField kind=NameKind::Event text=bind!(draft.event) />
                    <NameField kind=NameKind::Opening text=bind!(draft.opening) />
                    {parsed_field(text.from_date, text.date_example, bind!(draft.from))}
                    {parsed_field(text.to_date, text.date_example, bind!(draft.to))}
                    {parsed_field(text.min_rating, "", bind!(draft.min_rating))}
                    {parsed_field(text.max_rating, "", bind!(draft.max_rating))}
                    <TextField label=t().searching.comment text=bind!(draft.comment) />
                    <BoardFields draft />
                    <Button
                        look="quiet"
                        label=text.clear_filters
                        on_press=move || draft.set(Filter::default())
                    />
                </div>
            </Show>
            <BoardNotes draft />
        </search>
    }
}

pub fn color_picker(color: Binding<Option<Color>>) -> AnyView {
    let text = &t().library;
    select(text.color, color, || {
        [None, Some(Color::White), Some(Color::Black)]
            .map(|color| (color, text.color_name(color)))
            .into()
    })
}
