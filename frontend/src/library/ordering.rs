//! Changing the order of one's own collection.

use app::calls;
use app::library::{CollectionId, Excerpt, Filter, Order, Page, Sort};
use icondata_lu as icons;
use leptos::prelude::*;
use model::picked::Picked;

use super::CollectionList;
use super::results::Results;
use crate::text::t;
use crate::ui::{Binding, Form, IconButton, SubmitButton, Submitter, parsed_field};

/// The collection, if the list is all of it in its own order. Its rows then have numbers.
pub fn numbered(list: &Filter) -> Option<CollectionId> {
    list.collection.filter(|_| {
        (list.sort, list.order) == (Sort::Collection, Order::Ascending) && !list.narrows()
    })
}

/// Moves the ticked games together, a step at a time or to a place.
#[component]
pub fn OrderBar(
    collection: CollectionId,
    games: Signal<Excerpt>,
    picked: RwSignal<Picked>,
    results: Results,
) -> impl IntoView {
    let (text, collections, submitter) =
        (&t().searching, CollectionList::get(), Submitter::for_list());
    let first = move || {
        let page = results.page.get()?.ok()?;
        let row = page.rows.iter().position(|row| picked.read().has(row.id))?;
        Some(page.index * Page::ROWS + row as u32)
    };
    let last_place =
        move || results.total().map(|total| total - picked.read().count(total).min(total));
    let move_to = move |place: Option<u32>| {
        if let Some(place) = place {
            collections.change(
                submitter,
                calls::library::arrange(collection, games.get_untracked(), place),
                drop,
            );
        }
    };
    let (earlier, later) = (
        move || first()?.checked_sub(1),
        move || Some(first()? + 1).filter(|&place| Some(place) <= last_place()),
    );
    let number = RwSignal::new(None::<u32>);
    view! {
        <Form
            look="row end order"
            submitter
            on_submit=move || move_to(number.get_untracked().map(|number| number.saturating_sub(1)))
        >
            <IconButton
                icon=icons::LuArrowUp
                label=text.move_up
                idle=Signal::derive(move || earlier().is_none())
                on_press=move || move_to(untrack(earlier))
            />
            <IconButton
                icon=icons::LuArrowDown
                label=text.move_down
                idle=Signal::derive(move || later().is_none())
                on_press=move || move_to(untrack(later))
            />
            {parsed_field(text.new_place, "", Binding::of(number))}
            <SubmitButton
                submitter
                label=text.move_there
                disabled=Signal::derive(move || number.get().is_none())
            />
        </Form>
    }
}
