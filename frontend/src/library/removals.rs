//! What the visitor has deleted, for as long as it can be restored.

use app::calls;
use app::library::{CollectionKind, Restorable};
use leptos::prelude::*;

use super::CollectionList;
use crate::browser;
use crate::text::t;
use crate::ui::{Button, Dialog, Show, Submitter, fetch, loaded};

#[component]
pub fn RemovalsDialog(open: RwSignal<bool>) -> impl IntoView {
    view! {
        <Dialog open title=t().library.recently_deleted>
            <Removals />
        </Dialog>
    }
}

#[component]
fn Removals() -> impl IntoView {
    let (text, collections, submitter) =
        (&t().library, CollectionList::get(), Submitter::for_form());
    let done = RwSignal::new(String::new());
    let removals = fetch(move || {
        collections.changed.track();
        calls::library::removals()
    });
    let list = move |removals: Vec<Restorable>| {
        if removals.is_empty() {
            return view! { <p>{text.nothing_deleted}</p> }.into_any();
        }
        let rows = removals.into_iter().map(|entry| view! { <Entry entry submitter done /> });
        view! { <ul class="removals">{rows.collect_view()}</ul> }.into_any()
    };
    view! {
        <p class="muted">{text.recently_deleted_help}</p>
        {loaded(removals, list)}
        <p role="status">{done}</p>
        {submitter.problem()}
    }
}

#[component]
fn Entry(entry: Restorable, submitter: Submitter, done: RwSignal<String>) -> impl IntoView {
    let (text, collections, is_sure) = (&t().library, CollectionList::get(), RwSignal::new(false));
    let (games, token, busy) = (entry.removal.games, entry.removal.undo, submitter.busy);
    let names = entry.from.into_iter().map(|kind| match kind {
        CollectionKind::Played => text.my_played.to_owned(),
        CollectionKind::Named(name) => name,
    });
    let tell = move |words| move |()| _ = done.try_set(words);
    let restore = move || {
        collections.change(submitter, calls::library::undo(token), tell(text.restored(games)))
    };
    let erase = move || {
        collections.change(
            submitter,
            calls::library::delete_for_good(token),
            tell(text.erased(games)),
        )
    };
    let ask = move || is_sure.set(!is_sure.get_untracked());
    view! {
        <li>
            <p>
                <strong>{text.removal(games, &names.collect::<Vec<_>>())}</strong>
                <br />
                <small>{text.kept_until(&browser::local_time(entry.until))}</small>
            </p>
            <div class="row">
                <Button label=text.restore busy on_press=restore />
                <Button
                    look="quiet"
                    label=move || if is_sure.get() { t().general.cancel } else { text.erase }
                    on_press=ask
                />
            </div>
            <Show when=move || is_sure.get()>
                <div class="row">
                    <p class="grow problem" role="alert">
                        {text.erase_warning}
                    </p>
                    <Button look="danger" label=text.erase_now busy on_press=erase />
                </div>
            </Show>
        </li>
    }
}
