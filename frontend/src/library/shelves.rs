//! The collections, which several pages list.

use app::library::{CollectionId, CollectionKind, Owner, Shelf, UndoToken};
use app::{Result, calls};
use futures::FutureExt;
use leptos::prelude::*;
use leptos::task::spawn_local;

use crate::session::Session;
use crate::text::t;
use crate::ui::{Binding, Submitter, Toasts, select};

#[derive(Clone, Copy)]
pub struct Shelves {
    /// Notified whenever this browser has changed the library.
    pub changed: Trigger,
    /// `None` until the server has been asked.
    all: RwSignal<Option<Vec<Shelf>>>,
    undoing: Submitter,
    session: Session,
    toasts: Toasts,
}

impl Shelves {
    pub fn provide() {
        provide_context(Self {
            changed: Trigger::new(),
            all: RwSignal::default(),
            undoing: Submitter::for_buttons(),
            session: Session::get(),
            toasts: Toasts::get(),
        });
    }

    pub fn get() -> Self {
        expect_context()
    }

    /// Keeps the list fresh for as long as the calling component lives.
    pub fn watch() -> Self {
        let shelves = Self::get();
        Effect::new(move || {
            shelves.changed.track();
            spawn_local(async move {
                if let Ok(all) = calls::library::collections().await {
                    shelves.all.set(Some(all));
                }
            });
        });
        shelves
    }

    /// Makes a change and hands on its result. Even a refusal may mean that the lists are stale.
    pub fn change<T: 'static>(
        self,
        submitter: Submitter,
        call: impl Future<Output = Result<T>> + 'static,
        then: impl FnOnce(T) + 'static,
    ) {
        submitter.submit(call.inspect(move |_| self.changed.notify()), then);
    }

    pub fn offer_undo(self, words: String, token: UndoToken) {
        let undo = move || self.change(self.undoing, calls::library::undo(token), drop);
        self.toasts.offer(words, t().general.undo, undo);
    }

    pub fn is_mine(self, shelf: &Shelf) -> bool {
        self.session.with(|overview| Owner::Person(overview.me.id)) == Some(shelf.collection.owner)
    }

    pub fn mine(self) -> Vec<Shelf> {
        self.all.get().into_iter().flatten().filter(|shelf| self.is_mine(shelf)).collect()
    }

    pub fn name(self, shelf: &Shelf) -> String {
        let text = &t().library;
        let keeper = shelf.keeper.clone().map(|person| self.session.name_of(&person));
        match (&shelf.collection.kind, self.is_mine(shelf)) {
            (CollectionKind::Played, true) => text.my_played.into(),
            (CollectionKind::Named(name), true) => name.clone(),
            (CollectionKind::Played, false) => {
                text.played_by(keeper.as_deref().unwrap_or(text.club))
            }
            (CollectionKind::Named(name), false) => {
                text.kept_by(name, keeper.as_deref().unwrap_or(text.club))
            }
        }
    }

    /// Goes back to all games when the server no longer lists the chosen collection.
    pub fn drop_deleted(self, chosen: Binding<Option<CollectionId>>) {
        let on_list = move |all: &Option<Vec<Shelf>>, _: Option<&_>, _: Option<()>| {
            if let Some((all, id)) = all.as_ref().zip(chosen.value.get_untracked())
                && all.iter().all(|shelf| shelf.collection.id != id)
            {
                chosen.set.run(None);
            }
        };
        Effect::watch(move || self.all.get(), on_list, false);
    }

    /// A choice of one collection or all, the visitor's own first.
    pub fn picker(self, chosen: Binding<Option<CollectionId>>) -> AnyView {
        let text = &t().library;
        select(text.collection, chosen, move || {
            let (mine, others): (Vec<_>, Vec<_>) =
                self.all.get().into_iter().flatten().partition(|shelf| self.is_mine(shelf));
            let entry = |shelf: Shelf| {
                (
                    Some(shelf.collection.id),
                    text.with_count(&self.name(&shelf), shelf.collection.games),
                )
            };
            [(None, text.all_games.to_owned())]
                .into_iter()
                .chain(mine.into_iter().chain(others).map(entry))
                .collect()
        })
    }
}
