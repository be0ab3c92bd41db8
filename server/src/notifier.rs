//! Who has a page open, and the way to send them news.

use std::collections::HashMap;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use app::club::News;
use app::{GameId, PersonId};
use tokio::sync::{Notify, broadcast, watch};
use tokio::time::sleep;

/// The lobby's viewers hear of changes no oftener than this, however many there are.
const LOBBY_PAUSE: Duration = Duration::from_millis(300);
/// Each viewer then asks for the lobby, so a crowd of them hears less often.
const PAUSE_PER_VIEWER: Duration = Duration::from_millis(15);
const BACKLOG: usize = 8;

struct Visit {
    news: broadcast::Sender<News>,
    /// For each open page, the game that the person is playing on it.
    pages: Vec<Option<GameId>>,
}

#[derive(Clone)]
pub struct Notifier {
    visits: Arc<Mutex<HashMap<PersonId, Visit>>>,
    changed: Arc<Notify>,
    lobby: broadcast::Sender<()>,
    boards: watch::Sender<()>,
    has_lesson: Arc<AtomicBool>,
}

/// One open page. Its person is here until the last of these is dropped.
pub struct Page {
    notifier: Notifier,
    person: PersonId,
    playing: Option<GameId>,
    news: broadcast::Receiver<News>,
    /// Only while the page watches no game, so that a busy lobby costs the games nothing.
    lobby: Option<broadcast::Receiver<()>>,
}

impl Notifier {
    pub fn start() -> Self {
        let notifier = Self {
            visits: Arc::default(),
            changed: Arc::default(),
            lobby: broadcast::Sender::new(1),
            boards: watch::Sender::default(),
            has_lesson: Arc::default(),
        };
        let (changed, lobby) = (Arc::clone(&notifier.changed), notifier.lobby.clone());
        tokio::spawn(async move {
            loop {
                changed.notified().await;
                let viewers = lobby.send(()).unwrap_or(0) as u32;
                sleep(LOBBY_PAUSE.max(PAUSE_PER_VIEWER * viewers)).await;
            }
        });
        notifier
    }

    pub fn open_page(&self, person: PersonId) -> Page {
        let mut visits = self.lock();
        let visit = visits
            .entry(person)
            .or_insert_with(|| Visit { news: broadcast::Sender::new(BACKLOG), pages: Vec::new() });
        visit.pages.push(None);
        // Before the change is told, or the page could miss its own arrival.
        let (news, lobby) = (visit.news.subscribe(), Some(self.lobby.subscribe()));
        self.lobby_changed();
        Page { notifier: self.clone(), person, playing: None, news, lobby }
    }

    pub fn tell(&self, people: impl IntoIterator<Item = PersonId>, news: News) {
        let visits = self.lock();
        for visit in people.into_iter().filter_map(|person| visits.get(&person)) {
            visit.news.send(news).ok();
        }
    }

    pub fn tell_everyone(&self, news: News) {
        self.lock().values().for_each(|visit| drop(visit.news.send(news)));
    }

    pub fn lobby_changed(&self) {
        self.changed.notify_one();
        self.board_changed();
    }

    /// Something that the wall shows may have changed.
    pub fn board_changed(&self) {
        self.boards.send_replace(());
    }

    pub fn board_changes(&self) -> watch::Receiver<()> {
        self.boards.subscribe()
    }

    pub fn set_lesson(&self, is_on: bool) {
        if self.has_lesson.swap(is_on, Ordering::Relaxed) != is_on {
            self.tell_everyone(if is_on { News::Lesson } else { News::Inbox });
        }
    }

    pub fn has_lesson(&self) -> bool {
        self.has_lesson.load(Ordering::Relaxed)
    }

    /// Everyone who is here, with the game that they are playing.
    pub fn present(&self) -> HashMap<PersonId, Option<GameId>> {
        let playing = |visit: &Visit| visit.pages.iter().find_map(|&game| game);
        self.lock().iter().map(|(&person, visit)| (person, playing(visit))).collect()
    }

    pub fn is_here(&self, person: PersonId) -> bool {
        self.lock().contains_key(&person)
    }

    fn lock(&self) -> MutexGuard<'_, HashMap<PersonId, Visit>> {
        self.visits.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Page {
    pub async fn news(&mut self) -> News {
        let Self { news, lobby, .. } = self;
        tokio::select! {
            // Whatever was missed, the inbox has it.
            news = news.recv() => news.unwrap_or(News::Inbox),
            Some(_) = async { Some(lobby.as_mut()?.recv().await) } => News::Lobby,
        }
    }

    /// Notes whether the page watches a game, and which one its person is playing there.
    pub fn shows(&mut self, a_game: bool, playing: Option<GameId>) {
        if a_game {
            self.lobby = None;
        } else if self.lobby.is_none() {
            self.lobby = Some(self.notifier.lobby.subscribe());
        }
        if playing != self.playing {
            self.replace_entry(Some(playing));
            self.playing = playing;
        }
    }

    fn replace_entry(&self, with: Option<Option<GameId>>) {
        let mut visits = self.notifier.lock();
        let Some(visit) = visits.get_mut(&self.person) else { return };
        if let Some(index) = visit.pages.iter().position(|&game| game == self.playing) {
            visit.pages.swap_remove(index);
        }
        visit.pages.extend(with);
        if visit.pages.is_empty() {
            visits.remove(&self.person);
        }
        self.notifier.lobby_changed();
    }
}

impl Drop for Page {
    fn drop(&mut self) {
        self.replace_entry(None);
    }
}
