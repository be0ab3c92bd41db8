use app::calls;
use app::library::{Choice, Filter, NameKind, Order, Outcome, Sort};
use icondata_lu as icons;
use leptos::prelude::*;
use rules::Color;

use super::CollectionList;
use crate::board::Diagram;
use crate::text::t;
use crate::ui::{
    Binding, Button, Icon, IconButton, Show, TextField, bind, fetch, parsed_field, select, settled,
};

/// How many of the fields behind the Filters button are in use.
fn hidden_in_use(filter: &Filter) -> usize {
    let shown = ["collection", "q", "sort", "order", "page", "fen", "variant", "move"];
    filter.to_pairs().iter().filter(|(key, _)| !shown.contains(key)).count()
}

#[component]
pub fn Filters(draft: RwSignal<Filter>) -> impl IntoView {
    let text = &t().library;
    let open = RwSignal::new(hidden_in_use(&draft.read_untracked()) > 0);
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
    let sorts = move || Sort::ALL.iter().map(|&(sort, _)| (sort, text.sort_name(sort))).collect();
    let sort = Binding {
        value: Signal::derive(move || draft.read().sort),
        set: Callback::new(move |sort| {
            let order = if matches!(sort, Sort::White | Sort::Black) {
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
    let position = Memo::new(move |_| draft.read().position.clone());
    let position_note = move || {
        position.get().map(|position| {
            view! {
                <div class="position-note">
                    <Diagram fen=position.fen last_move=position.next />
                    <p class="grow">{text.position_filter(position.next)}</p>
                    <Button
                        label=text.any_position
                        on_press=move || draft.write().position = None
                    />
                </div>
            }
        })
    };
    view! {
        <search class="card filters">
            <div class="main">
                <TextField label=text.search example=text.search_example text=bind!(draft.text) />
                {CollectionList::get().picker(bind!(draft.collection))}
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
                    <Button
                        look="quiet"
                        label=text.clear_filters
                        on_press=move || draft.set(Filter::default())
                    />
                </div>
            </Show>
            {position_note}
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

/// A text field that suggests the library's own names.
#[component]
pub fn NameField(kind: NameKind, text: Binding<String>) -> impl IntoView {
    let (label, example, list) = match kind {
        NameKind::Player => (t().library.player, "", "player-names"),
        NameKind::Event => (t().library.event, "", "event-names"),
        NameKind::Opening => (t().library.opening, t().library.opening_example, "opening-names"),
    };
    let typed = settled(move || text.value.get());
    let found = fetch(move || {
        let typed = typed.get();
        async move {
            if typed.trim().is_empty() {
                Ok(Vec::new())
            } else {
                calls::library::suggest(kind, typed).await
            }
        }
    });
    let options = move || {
        let found = found.get().and_then(Result::ok).unwrap_or_default();
        found.into_iter().map(|found| view! { <option value=found.name></option> }).collect_view()
    };
    view! {
        <TextField label example text list />
        <datalist id=list>{options}</datalist>
    }
}
