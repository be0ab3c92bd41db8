//! Sending a game's events to the sockets that watch it.

use std::sync::Arc;

use app::PersonId;
use app::play::Circle;
use app::socket::ServerMessage;
use tokio::sync::{broadcast, mpsc};

/// A viewer who falls further behind than this starts again from a snapshot.
const BACKLOG: usize = 16;

/// Encoded once for all its viewers, who are everyone or one circle.
type Event = (Option<Circle>, Arc<str>);

pub struct Audience {
    events: broadcast::Sender<Event>,
    leaving: mpsc::UnboundedSender<PersonId>,
    departures: mpsc::UnboundedReceiver<PersonId>,
}

/// One socket's share of a game's events. Dropping it tells the game that the viewer has left.
pub struct Feed {
    viewer: PersonId,
    pub circle: Circle,
    events: broadcast::Receiver<Event>,
    leaving: mpsc::UnboundedSender<PersonId>,
}

impl Audience {
    pub fn new() -> Self {
        let (leaving, departures) = mpsc::unbounded_channel();
        Self { events: broadcast::Sender::new(BACKLOG), leaving, departures }
    }

    pub fn admit(&self, viewer: PersonId, circle: Circle) -> Feed {
        Feed { viewer, circle, events: self.events.subscribe(), leaving: self.leaving.clone() }
    }

    pub async fn departure(&mut self) -> Option<PersonId> {
        self.departures.recv().await
    }

    pub fn tell(&self, circle: Option<Circle>, message: &ServerMessage) {
        // Nobody may be watching.
        drop(self.events.send((circle, message.to_json().into())));
    }

    /// Ends every feed, so that each socket asks for a new snapshot.
    pub fn start_over(&mut self) {
        self.events = broadcast::Sender::new(BACKLOG);
    }
}

impl Feed {
    /// `None` once the viewer needs a new snapshot.
    pub async fn next(&mut self) -> Option<Arc<str>> {
        loop {
            let (circle, json) = self.events.recv().await.ok()?;
            if circle.is_none_or(|circle| circle == self.circle) {
                return Some(json);
            }
        }
    }
}

impl Drop for Feed {
    fn drop(&mut self) {
        // The game's task may have gone first.
        self.leaving.send(self.viewer).ok();
    }
}
