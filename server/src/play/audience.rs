//! Sending a game's events to the sockets that watch it.

use std::sync::Arc;

use app::PersonId;
use app::play::{Circle, Presence, Snapshot};
use app::socket::ServerMessage;
use rules::Color;
use rules::game::Seat;
use tokio::sync::{broadcast, mpsc};

/// A viewer who falls further behind than this starts again from a snapshot.
const BACKLOG: usize = 32;

#[derive(Debug, Clone, Copy)]
pub enum To {
    Everyone,
    Circle(Circle),
    Team(Color),
}

/// Encoded once for all who may see it.
type Event = (To, Arc<str>);

pub struct Audience {
    /// The players have a channel of their own, so that they hear of a move before a crowd does.
    players: broadcast::Sender<Event>,
    spectators: broadcast::Sender<Event>,
    leaving: mpsc::UnboundedSender<PersonId>,
    departures: mpsc::UnboundedReceiver<PersonId>,
}

/// What a viewer starts from.
pub struct Admitted {
    pub snapshot: Snapshot,
    /// In a game between people.
    pub presence: Option<Presence>,
    pub feed: Feed,
}

/// One socket's share of a game's events. Dropping it tells the game that the viewer has left.
pub struct Feed {
    viewer: PersonId,
    seat: Option<Seat>,
    events: broadcast::Receiver<Event>,
    leaving: mpsc::UnboundedSender<PersonId>,
}

impl Audience {
    pub fn new() -> Self {
        let (leaving, departures) = mpsc::unbounded_channel();
        let [players, spectators] = [BACKLOG; 2].map(broadcast::Sender::new);
        Self { players, spectators, leaving, departures }
    }

    pub fn admit(&self, viewer: PersonId, seat: Option<Seat>) -> Feed {
        let events = if seat.is_some() { &self.players } else { &self.spectators };
        Feed { viewer, seat, events: events.subscribe(), leaving: self.leaving.clone() }
    }

    pub async fn departure(&mut self) -> Option<PersonId> {
        self.departures.recv().await
    }

    pub fn tell(&self, to: To, message: &ServerMessage) {
        let json: Arc<str> = message.to_json().into();
        for events in [&self.players, &self.spectators] {
            // Nobody may be watching.
            drop(events.send((to, Arc::clone(&json))));
        }
    }

    /// Ends every feed, so that each socket asks for a new snapshot.
    pub fn start_over(&mut self) {
        [self.players, self.spectators] = [BACKLOG; 2].map(broadcast::Sender::new);
    }
}

impl Feed {
    pub const fn circle(&self) -> Circle {
        circle_of(self.seat)
    }

    /// `None` once the viewer needs a new snapshot.
    pub async fn next(&mut self) -> Option<Arc<str>> {
        loop {
            let (to, json) = self.events.recv().await.ok()?;
            let is_meant = match to {
                To::Everyone => true,
                To::Circle(circle) => circle == self.circle(),
                To::Team(team) => self.seat.map(Seat::team) == Some(team),
            };
            if is_meant {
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

pub const fn circle_of(seat: Option<Seat>) -> Circle {
    if seat.is_some() { Circle::Players } else { Circle::Spectators }
}
