//! Creating, renaming and deleting one's own collections.

use app::library::{CollectionKind, ListedCollection, Removal};
use app::{Result, calls};
use icondata_lu as icons;
use leptos::prelude::*;

use super::CollectionList;
use crate::text::t;
use crate::ui::{Binding, Dialog, For, Form, IconButton, Show, SubmitButton, Submitter, TextField};

#[component]
pub fn CollectionsDialog(open: RwSignal<bool>) -> impl IntoView {
    let (text, collections) = (&t().library, CollectionList::get());
    view! {
        <Dialog open title=text.your_collections>
            <ul class="collections">
                <For
                    each=move || collections.mine()
                    key=move |listed| (
                        listed.collection.id,
                        collections.name(listed),
                        listed.collection.games,
                    )
                    let:listed
                >
                    <Entry listed open />
                </For>
            </ul>
            <CollectionForm
                label=text.new_collection
                action=text.create
                call=calls::library::create_collection
                then=drop
            />
            <p class="muted">{text.collections_help}</p>
        </Dialog>
    }
}

#[component]
fn Entry(listed: ListedCollection, open: RwSignal<bool>) -> impl IntoView {
    let (text, collections, renaming) = (&t().library, CollectionList::get(), RwSignal::new(false));
    let (id, games, is_named) = (
        listed.collection.id,
        listed.collection.games,
        listed.collection.kind != CollectionKind::Played,
    );
    let name = StoredValue::new(untrack(|| collections.name(&listed)));
    let submitter = Submitter::for_buttons();
    let delete = move || {
        let words = text.deleted_collection(&name.read_value());
        // The offer to undo lies outside this dialog, where nothing can be pressed while it is open.
        open.set(false);
        collections.change(
            submitter,
            calls::library::delete_collection(id),
            move |Removal { undo, .. }| collections.offer_undo(words, undo),
        );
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
                <CollectionForm
                    label=text.new_name
                    initial=name.get_value()
                    action=t().general.save
                    call=move |new| calls::library::rename_collection(id, new)
                    then=move |()| _ = renaming.try_set(false)
                />
            </Show>
        </li>
    }
}

/// A name that `call` refuses stays in its field, above the reason.
#[component]
pub fn CollectionForm<T: 'static, F: Future<Output = Result<T>> + 'static>(
    label: &'static str,
    action: &'static str,
    #[prop(optional)] initial: String,
    call: impl Fn(String) -> F + 'static,
    then: impl Fn(T) + Copy + Send + Sync + 'static,
) -> impl IntoView {
    let (name, submitter, collections) =
        (RwSignal::new(initial), Submitter::for_form(), CollectionList::get());
    let call = StoredValue::new_local(call);
    let submit = move || {
        let typed = name.get_untracked();
        collections.change(submitter, call.read_value()(typed.clone()), move |outcome| {
            if name.try_get_untracked() == Some(typed) {
                name.set(String::new());
            }
            then(outcome);
        });
    };
    let disabled = Signal::derive(move || name.read().trim().is_empty());
    view! {
        <Form submitter on_submit=submit>
            <div class="row end">
                <div class="grow">
                    <TextField label text=Binding::of(name) />
                </div>
                <SubmitButton submitter label=action disabled />
            </div>
            {submitter.problem()}
        </Form>
    }
}
