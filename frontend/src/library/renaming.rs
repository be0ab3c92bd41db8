//! Giving a player or an event one name throughout some games.

use app::calls;
use app::library::{NameKind, RenamePreview, Renamed, Renaming, Selection};
use icondata_lu as icons;
use leptos::prelude::*;
use model::picked::Picked;

use super::{CollectionList, NameField, pairing};
use crate::text::t;
use crate::ui::{Binding, Button, For, Form, SubmitButton, Submitter, fetch, segmented, settled};

#[component]
pub fn RenameForm(
    selection: Signal<Selection>,
    games: Signal<u32>,
    picked: RwSignal<Picked>,
) -> impl IntoView {
    let (text, collections, submitter) =
        (&t().searching, CollectionList::get(), Submitter::for_form());
    let (kind, from, to) = (
        RwSignal::new(NameKind::Player),
        RwSignal::new(vec![String::new()]),
        RwSignal::new(String::new()),
    );
    let done = RwSignal::new(String::new());
    let renaming = move |to| {
        let from = from.get().into_iter().filter(|name| !name.trim().is_empty()).collect();
        Renaming { selection: selection.get(), kind: kind.get(), from, to }
    };
    let asked = settled(move || renaming(String::new()));
    let preview = fetch(move || {
        collections.changed.track();
        let asked = asked.get();
        async move {
            if asked.from.is_empty() {
                Ok(None)
            } else {
                calls::library::preview_rename(asked).await.map(Some)
            }
        }
    });
    let is_ready = move || {
        matches!(preview.get(), Some(Ok(Some(preview))) if preview.games > 0)
            && !to.read().trim().is_empty()
    };
    let submit = move || {
        collections.change(
            submitter,
            calls::library::rename(untrack(|| renaming(to.get()))),
            move |renamed| {
                done.try_set(text.renamed(renamed.games, &renamed.name));
                from.try_set(vec![String::new()]);
                to.try_set(String::new());
                // Games that others hold too have new numbers now.
                picked.try_set(Picked::default());
            },
        );
    };
    let old_name = move |(kind, index): (NameKind, usize)| {
        let name = Binding {
            value: Signal::derive(move || from.read().get(index).cloned().unwrap_or_default()),
            set: Callback::new(move |name| from.write()[index] = name),
        };
        view! {
            <NameField
                kind
                label=if index == 0 { text.old_name } else { text.other_spelling }
                text=name
            />
        }
    };
    let kinds = [(NameKind::Player, t().library.player), (NameKind::Event, t().library.event)];
    let shown = move || match preview.get()? {
        Ok(preview) => Some(view! { <Preview preview=preview? kind=kind.get() /> }.into_any()),
        Err(error) => {
            Some(view! { <p class="problem">{t().errors.describe(&error)}</p> }.into_any())
        }
    };
    view! {
        <Form look="tag-form" submitter on_submit=submit>
            {segmented("kind", text.what_to_rename, Binding::of(kind), kinds)}
            <For
                each=move || {
                    (0..from.read().len()).map(|index| (kind.get(), index)).collect::<Vec<_>>()
                }
                key=|&(kind, index)| (kind as u8, index)
                children=old_name
            />
            <div>
                <Button
                    look="quiet"
                    icon=icons::LuPlus
                    label=text.add_spelling
                    on_press=move || from.write().push(String::new())
                />
            </div>
            <For each=move || [kind.get()] key=|&kind| kind as u8 let:kind>
                <NameField kind label=t().library.new_name text=Binding::of(to) />
            </For>
            <div class="rename-preview" role="status">
                <p class="muted">{move || text.among(games.get())}</p>
                {shown}
            </div>
            {submitter.problem()}
            <SubmitButton
                submitter
                look="primary"
                label=t().library.rename
                disabled=Signal::derive(move || !is_ready())
            />
        </Form>
        <p role="status">{done}</p>
        <Undoable submitter done />
    }
}

#[component]
fn Preview(preview: RenamePreview, kind: NameKind) -> impl IntoView {
    let (text, RenamePreview { games, untouched, examples }) = (&t().searching, preview);
    let examples = examples.into_iter().map(|row| {
        let event =
            row.event.filter(|_| kind == NameKind::Event).map(|event| format!(" · {event}"));
        view! { <li>{pairing(&row.players)} {event}</li> }
    });
    view! {
        <p>
            <strong>{text.would_change(games)}</strong>
            " "
            {(untouched > 0).then(|| text.untouched(untouched))}
        </p>
        <ul class="muted">{examples.collect_view()}</ul>
    }
}

#[component]
fn Undoable(submitter: Submitter, done: RwSignal<String>) -> impl IntoView {
    let (text, collections) = (&t().searching, CollectionList::get());
    let all = fetch(move || {
        collections.changed.track();
        calls::library::renamings()
    });
    let entry = move |Renamed { games, name, undo }| {
        let undo = move || {
            collections.change(submitter, calls::library::undo_rename(undo), move |()| {
                _ = done.try_set(text.undone.into())
            })
        };
        view! {
            <li class="row">
                <p class="grow">{name} " " <small>{t().history.count(games)}</small></p>
                <Button label=t().general.undo busy=submitter.busy on_press=undo />
            </li>
        }
    };
    view! {
        <ul class="collections" aria-label=text.renamings>
            <For
                each=move || all.get().and_then(Result::ok).unwrap_or_default()
                key=|renamed| renamed.undo.0
                children=entry
            />
        </ul>
    }
}
