//! Sending a game's events to the sockets that watch it.

use std::sync::Arc;

use app::PersonId;
use app::play::Circle;
use app::socket::ServerMessage;
use rules::Color;
use rules::game::Seat;
use tokio::sync::{broadcast, mpsc};

/// A viewer who falls further behind than this starts again from a snapshot.
const BACKLOG: usize = 16;

#[derive(Debug, Clone, Copy)]
pub enum To {
    Everyone,
    Circle(Circle),
    Team(Color),
}

/// Encoded once for all who may see it.
type Event = (To, Arc<str>);

pub struct Audience {
    events: broadcast::Sender<Event>,
    leaving: mpsc::UnboundedSender<PersonId>,
    departures: mpsc::UnboundedReceiver<PersonId>,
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
        Self { events: broadcast::Sender::new(BACKLOG), leaving, departures }
    }

    pub fn admit(&self, viewer: PersonId, seat: Option<Seat>) -> Feed {
        Feed { viewer, seat, events: self.events.subscribe(), leaving: self.leaving.clone() }
    }

    pub async fn departure(&mut self) -> Option<PersonId> {
        self.departures.recv().await
    }

    pub fn tell(&self, to: To, message: &ServerMessage) {
        // Nobody may be watching.
        drop(self.events.send((to, message.to_json().into())));
    }

    /// Ends every feed, so that each socket asks for a new snapshot.
    pub fn start_over(&mut self) {
        self.events = broadcast::Sender::new(BACKLOG);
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
