//! Creating, renaming and deleting one's own collections.

use app::calls;
use app::library::{CollectionKind, Removal, Shelf};
use icondata_lu as icons;
use leptos::prelude::*;

use super::Shelves;
use crate::text::t;
use crate::ui::{Binding, Dialog, For, IconButton, Show, TextField};

#[component]
pub fn CollectionsDialog(open: RwSignal<bool>) -> impl IntoView {
    let (text, shelves) = (&t().library, Shelves::get());
    let create = move |name| shelves.change(calls::library::create_collection(name), drop);
    view! {
        <Dialog open title=text.your_collections>
            <ul class="collections">
                <For
                    each=move || shelves.mine()
                    key=move |shelf| (
                        shelf.collection.id,
                        shelves.name(shelf),
                        shelf.collection.games,
                    )
                    let:shelf
                >
                    <Entry shelf open />
                </For>
            </ul>
            <NameForm
                label=text.new_collection
                action=text.create
                on_submit=Callback::new(create)
            />
            <p class="muted">{text.collections_help}</p>
        </Dialog>
    }
}

#[component]
fn Entry(shelf: Shelf, open: RwSignal<bool>) -> impl IntoView {
    let (text, shelves, renaming) = (&t().library, Shelves::get(), RwSignal::new(false));
    let (id, games, is_named) = (
        shelf.collection.id,
        shelf.collection.games,
        shelf.collection.kind != CollectionKind::Played,
    );
    let name = StoredValue::new(untrack(|| shelves.name(&shelf)));
    let rename = move |new| {
        shelves.change(calls::library::rename_collection(id, new), move |()| {
            _ = renaming.try_set(false)
        })
    };
    let delete = move || {
        let words = text.deleted_collection(&name.read_value());
        // The offer to undo lies outside this dialog, where nothing can be pressed while it is open.
        open.set(false);
        shelves.change(calls::library::delete_collection(id), move |Removal { undo, .. }| {
            shelves.offer_undo(words, undo)
        });
    };
    let row = move || {
        view! {
            <div class="row">
                <p class="grow">{name.get_value()} " " <small>{t().history.count(games)}</small></p>
                <Show when=move || is_named>
                    <IconButton
                        icon=icons::LuPencil
                        label=text.rename
                        on_press=move || renaming.set(true)
                    />
                    <IconButton icon=icons::LuTrash2 label=text.delete on_press=delete />
                </Show>
            </div>
        }
    };
    view! {
        <li>
            <Show when=move || renaming.get() fallback=row>
                <NameForm
                    label=text.new_name
                    initial=name.get_value()
                    action=t().general.save
                    on_submit=Callback::new(rename)
                />
            </Show>
        </li>
    }
}

#[component]
pub fn NameForm(
    label: &'static str,
    action: &'static str,
    #[prop(optional)] initial: String,
    on_submit: Callback<String>,
) -> impl IntoView {
    let name = RwSignal::new(initial);
    let submit = move |submit: web_sys::SubmitEvent| {
        submit.prevent_default();
        on_submit.run(std::mem::take(&mut name.write()));
    };
    view! {
        <form class="row end" on:submit=submit>
            <div class="grow">
                <TextField label text=Binding::of(name) />
            </div>
            <button class="button" disabled=move || name.read().trim().is_empty()>
                {action}
            </button>
        </form>
    }
}
