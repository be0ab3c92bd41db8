//! The collections, which several pages list.

use app::library::{CollectionId, CollectionKind, ListedCollection, Owner, UndoToken};
use app::{Result, calls};
use futures::FutureExt;
use leptos::prelude::*;
use leptos::task::spawn_local;

use crate::session::Session;
use crate::text::t;
use crate::ui::{AnswerOrder, Binding, Submitter, Toasts, select};

#[derive(Clone, Copy)]
pub struct CollectionList {
    /// Notified whenever this browser has changed the library.
    pub changed: Trigger,
    /// `None` until the server has been asked.
    all: RwSignal<Option<Vec<ListedCollection>>>,
    order: AnswerOrder,
    undoing: Submitter,
    session: Session,
    toasts: Toasts,
}

impl CollectionList {
    pub fn provide() {
        provide_context(Self {
            changed: Trigger::new(),
            all: RwSignal::default(),
            order: AnswerOrder::default(),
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
        let collections = Self::get();
        Effect::new(move || {
            collections.changed.track();
            let is_news = collections.order.ask();
            spawn_local(async move {
                if let Ok(all) = calls::library::collections().await
                    && is_news()
                {
                    collections.all.set(Some(all));
                }
            });
        });
        collections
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

    pub fn is_mine(self, listed: &ListedCollection) -> bool {
        self.session.with(|overview| Owner::Person(overview.me.id)) == Some(listed.collection.owner)
    }

    pub fn all(self) -> Vec<ListedCollection> {
        self.all.get().unwrap_or_default()
    }

    pub fn mine(self) -> Vec<ListedCollection> {
        self.all.get().into_iter().flatten().filter(|listed| self.is_mine(listed)).collect()
    }

    pub fn find(self, id: CollectionId) -> Option<ListedCollection> {
        self.all.read().iter().flatten().find(|listed| listed.collection.id == id).cloned()
    }

    /// The name that its owner gave a collection. Those of played games have none.
    pub fn title(self, id: CollectionId) -> Option<String> {
        match self.find(id)?.collection.kind {
            CollectionKind::Named(name) => Some(name),
            CollectionKind::Played => None,
        }
    }

    pub fn can_arrange(self, id: CollectionId) -> bool {
        self.title(id).is_some() && self.find(id).is_some_and(|listed| self.is_mine(&listed))
    }

    pub fn name(self, listed: &ListedCollection) -> String {
        let text = &t().library;
        let owner = listed.owner.clone().map(|person| self.session.name_of(&person));
        match (&listed.collection.kind, self.is_mine(listed)) {
            (CollectionKind::Played, true) => text.my_played.into(),
            (CollectionKind::Named(name), true) => name.clone(),
            (CollectionKind::Played, false) => {
                text.played_by(owner.as_deref().unwrap_or(text.club))
            }
            (CollectionKind::Named(name), false) => {
                text.kept_by(name, owner.as_deref().unwrap_or(text.club))
            }
        }
    }

    /// Goes back to all games when the server no longer lists the chosen collection.
    pub fn drop_deleted(self, chosen: Binding<Option<CollectionId>>) {
        let on_list = move |all: &Option<Vec<ListedCollection>>, _: Option<&_>, _: Option<()>| {
            if let Some((all, id)) = all.as_ref().zip(chosen.value.get_untracked())
                && all.iter().all(|listed| listed.collection.id != id)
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
                self.all.get().into_iter().flatten().partition(|listed| self.is_mine(listed));
            let entry = |listed: ListedCollection| {
                (
                    Some(listed.collection.id),
                    text.with_count(&self.name(&listed), listed.collection.games),
                )
            };
            [(None, text.all_games.to_owned())]
                .into_iter()
                .chain(mine.into_iter().chain(others).map(entry))
                .collect()
        })
    }
}
