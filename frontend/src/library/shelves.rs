//! The collections, which several pages list.

use app::library::{CollectionId, CollectionKind, Owner, Shelf};
use app::{Result, calls};
use leptos::prelude::*;
use leptos::task::spawn_local;

use crate::session::Session;
use crate::text::t;
use crate::ui::{Binding, Toasts, select};

#[derive(Clone, Copy)]
pub struct Shelves {
    /// Notified whenever this browser has changed the library.
    pub changed: Trigger,
    all: RwSignal<Vec<Shelf>>,
    session: Session,
    toasts: Toasts,
}

impl Shelves {
    pub fn provide() {
        provide_context(Self {
            changed: Trigger::new(),
            all: RwSignal::default(),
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
                    shelves.all.set(all);
                }
            });
        });
        shelves
    }

    /// Makes a change, and then either reports its failure or hands on its result.
    pub fn change<T: 'static>(
        self,
        call: impl Future<Output = Result<T>> + 'static,
        then: impl FnOnce(T) + 'static,
    ) {
        spawn_local(async move {
            match call.await {
                Ok(outcome) => then(outcome),
                Err(error) => self.toasts.error(&error),
            }
            self.changed.notify();
        });
    }

    pub fn offer_undo(self, words: String, token: app::library::UndoToken) {
        self.toasts
            .offer(words, t().general.undo, move || self.change(calls::library::undo(token), drop));
    }

    pub fn is_mine(self, shelf: &Shelf) -> bool {
        self.session.with(|overview| Owner::Person(overview.me.id)) == Some(shelf.collection.owner)
    }

    pub fn mine(self) -> Vec<Shelf> {
        self.all.get().into_iter().filter(|shelf| self.is_mine(shelf)).collect()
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

    /// A choice of one collection or all, the visitor's own first.
    pub fn picker(self, chosen: Binding<Option<CollectionId>>) -> AnyView {
        let text = &t().library;
        select(text.collection, chosen, move || {
            let (mine, others): (Vec<_>, Vec<_>) =
                self.all.get().into_iter().partition(|shelf| self.is_mine(shelf));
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
