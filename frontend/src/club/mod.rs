//! Meeting people: invitations, challenges, the lobby and friends.

mod form;
mod lobby;
mod name;
mod pairing;
mod people;
mod post;
mod rows;
mod seats;
mod table;

use app::club::{Inbox, NewTable, News, OpenTable, TableState};
use app::play::{Overview, Terms};
use app::{GameId, PersonId, Result, calls};
use leptos::prelude::*;
use leptos::task::spawn_local;
use model::setup::Choices;

use crate::addresses::{LESSON_PAGE, WALL_PAGE, game_address, table_address, tournament_address};

pub use lobby::{LobbyPage, live_lobby};
pub use name::{NameDemand, TypedName};
pub use people::PersonActions;
pub use post::Post;
pub use rows::TableRows;
pub use table::TablePage;

use crate::navigation::Navigator;
use crate::session::Session;
use crate::socket::Socket;
use crate::sound::{Sound, Speaker};
use crate::text::t;
use crate::ui::{Submitter, Toasts, fetch};

/// Whether the visitor is on a page that they would be glad to be taken from.
fn is_waiting() -> bool {
    !document().hidden() && location().pathname().is_ok_and(|path| path == "/" || path == "/lobby")
}

/// A projector shows nothing private, and stays where it is.
fn is_on_wall() -> bool {
    location().pathname().is_ok_and(|path| path == WALL_PAGE)
}

/// An organiser's seating has no table, so one that was missed shows only among the visitor's games.
fn look_for_seatings(session: Session, event: RwSignal<Option<News>>) {
    let ids =
        |overview: &Overview| Vec::from_iter(overview.unfinished.iter().map(|game| game.info.id));
    let Some(known) = untrack(|| session.with(ids)) else { return };
    spawn_local(async move {
        let games = calls::play::overview().await.into_iter().flat_map(|it| it.unfinished);
        let mut new =
            games.filter(|it| it.info.is_between_people() && !known.contains(&it.info.id));
        let started = new.next().map(|game| News::Started(game.info.id));
        if started.is_some() && event.get_untracked() != started {
            event.set(started);
        }
    });
}

/// What waits for the visitor, and what they can do about it, on every page.
#[derive(Clone, Copy)]
pub struct Club {
    pub inbox: Memo<Inbox>,
    inbox_changed: Trigger,
    navigator: Navigator,
    submitter: Submitter,
    toasts: Toasts,
}

impl Club {
    pub fn provide() {
        let (news, session, speaker) = (Socket::get().news, Session::get(), Speaker::get());
        let answer = fetch(move || {
            news.inbox.track();
            calls::club::inbox()
        });
        let inbox = Memo::new(move |known: Option<&Inbox>| {
            answer.get().and_then(Result::ok).or_else(|| known.cloned()).unwrap_or_default()
        });
        let (navigator, submitter) = (Navigator::get(), Submitter::for_buttons());
        let club =
            Self { inbox, inbox_changed: news.inbox, navigator, submitter, toasts: Toasts::get() };
        Effect::watch(move || news.inbox.track(), move |(), _, _| session.refresh(), false);
        Effect::new(move || match news.event.get() {
            Some(News::Started(game)) if !is_on_wall() => untrack(|| {
                speaker.play(Sound::Move);
                club.call_to(game);
            }),
            Some(News::Seated(game)) if !is_on_wall() => untrack(|| {
                speaker.play(Sound::Move);
                club.go_to_game(game);
            }),
            Some(News::Lesson) if is_waiting() && !untrack(|| session.standing().is_organiser) => {
                navigator.go(LESSON_PAGE)
            }
            Some(News::Paired(tournament)) if !is_on_wall() => untrack(|| {
                let address = tournament_address(tournament);
                speaker.play(Sound::Move);
                if location().pathname().ok().as_ref() != Some(&address) {
                    club.toasts.offer(t().club.paired.into(), t().club.see_pairings, move || {
                        navigator.go(&address)
                    });
                }
            }),
            Some(News::Declined(_)) => club.toasts.show(t().club.declined),
            Some(News::Unseated(_)) => club.toasts.show(t().club.unseated),
            Some(News::TermsChanged(table)) => {
                let look = move || club.go_to_table(table);
                club.toasts.offer(t().club.terms_changed.into(), t().club.see_terms, look);
            }
            _ => {}
        });
        // A game that began while the connection was down shows only in that its table has gone.
        let look_for_starts = move |now: &Inbox, before: Option<&Inbox>, _| {
            let tables = before.into_iter().flat_map(|before| &before.tables).map(|table| table.id);
            for id in tables.filter(|&id| now.tables.iter().all(|table| table.id != id)) {
                spawn_local(async move {
                    let event = Some(News::Started(id));
                    if calls::club::table(id).await == Ok(TableState::Started)
                        && news.event.get_untracked() != event
                    {
                        news.event.set(event);
                    }
                });
            }
        };
        Effect::watch(move || inbox.get(), look_for_starts, false);
        let online = Socket::get().online;
        let on_return = move |&is_online: &bool, _: Option<&bool>, has_been: Option<bool>| {
            if is_online && has_been == Some(true) {
                look_for_seatings(session, news.event);
            }
            is_online || has_been == Some(true)
        };
        Effect::watch(move || online.get(), on_return, true);
        provide_context(club);
    }

    pub fn get() -> Self {
        expect_context()
    }

    /// Takes someone who is waiting for a game to it, and only tells someone who is busy.
    fn call_to(self, game: GameId) {
        let path = || location().pathname().unwrap_or_default();
        if is_waiting() {
            return self.go_to_game(game);
        }
        // A table's page and a rematch go there by themselves.
        crate::browser::after(std::time::Duration::from_millis(700), move || {
            if !path().ends_with(game.as_str()) {
                self.toasts.offer(t().club.begun.into(), t().club.go_to_game, move || {
                    self.go_to_game(game)
                });
            }
        });
    }

    fn go_to_game(self, game: GameId) {
        let address = game_address(game);
        match location().pathname().unwrap_or_default() {
            here if here == address => {}
            // Going back to a table that has started would only come here again.
            here if here.ends_with(game.as_str()) => self.navigator.replace(&address),
            _ => self.navigator.go(&address),
        }
    }

    fn go_to_table(self, table: GameId) {
        let address = table_address(table);
        if location().pathname().ok().as_ref() != Some(&address) {
            self.navigator.go(&address);
        }
    }

    /// One thing is asked of the club at a time: a second tap may land on what the first brought up.
    pub fn busy(self) -> Signal<bool> {
        self.submitter.busy
    }

    fn attempt(self, call: impl Future<Output = Result<()>> + 'static) {
        self.submitter.submit(call, drop);
    }

    pub fn invite(self) {
        self.attempt(self.open(Choices::default().table()));
    }

    async fn open(self, table: NewTable) -> Result<()> {
        let earlier = self.inbox.get_untracked().tables;
        let id = calls::club::open_table(table).await?;
        if earlier.iter().any(|table| table.id == id) {
            self.toasts.show(t().club.already_open);
        }
        self.go_to_table(id);
        Ok(())
    }

    /// Stays busy until it is known whether a game has begun, which the socket may be slow to say.
    fn pair(self, terms: Terms) {
        self.attempt(async move {
            let id = calls::club::pair(terms).await?;
            match calls::club::table(id).await? {
                TableState::Started => self.go_to_game(id),
                TableState::Open(_) => self.inbox_changed.notify(),
            }
            Ok(())
        });
    }

    fn join(self, table: &OpenTable) {
        self.attempt(self.sit(table.id, table.revision));
    }

    async fn sit(self, id: GameId, revision: u32) -> Result<()> {
        match calls::club::join_table(id, None, Some(revision)).await? {
            TableState::Started => self.go_to_game(id),
            TableState::Open(_) => self.go_to_table(id),
        }
        Ok(())
    }

    fn leave(self, table: GameId) {
        self.attempt(calls::club::leave_table(table));
    }

    fn befriend(self, person: PersonId) {
        self.attempt(calls::club::befriend(person));
    }

    fn unfriend(self, person: PersonId) {
        self.attempt(calls::club::unfriend(person));
    }
}
