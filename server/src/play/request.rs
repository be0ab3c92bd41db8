//! What a game's task can be asked.

use app::play::{ChatText, Command, Snapshot};
use app::{Error, PersonId, Result};
use rules::Line;
use rules::game::{Revision, Seat};
use tokio::sync::oneshot;

use super::audience::Admitted;
use super::live::Ruling;

pub type Reply<T> = oneshot::Sender<Result<T>>;

pub enum Request {
    Snapshot(Reply<Snapshot>),
    Watch {
        viewer: PersonId,
        reply: Reply<Admitted>,
    },
    Command {
        caller: PersonId,
        command: Command,
        reply: Reply<()>,
    },
    Hint {
        caller: PersonId,
        seat: Seat,
        revision: Revision,
        reply: Reply<Line>,
    },
    Say {
        caller: PersonId,
        text: ChatText,
        reply: Reply<()>,
    },
    /// A player has left the club.
    Withdraw {
        person: PersonId,
        reply: Reply<()>,
    },
    Rule(Ruling, Reply<bool>),
    /// The game's people have changed in the database.
    Refresh(Reply<()>),
    /// The server has restarted. It comes before any other request.
    Adjourn,
}

impl Request {
    pub fn refuse(self, error: Error) {
        match self {
            Self::Snapshot(reply) => drop(reply.send(Err(error))),
            Self::Watch { reply, .. } => drop(reply.send(Err(error))),
            Self::Rule(_, reply) => drop(reply.send(Err(error))),
            Self::Hint { reply, .. } => drop(reply.send(Err(error))),
            Self::Command { reply, .. }
            | Self::Say { reply, .. }
            | Self::Withdraw { reply, .. }
            | Self::Refresh(reply) => drop(reply.send(Err(error))),
            Self::Adjourn => {}
        }
    }
}
