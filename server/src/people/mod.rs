//! Who is calling. Every browser is a person from its first request, and may become an account.

pub mod accounts;
mod browser;
mod changes;
pub mod departures;
mod names;
mod passwords;
pub mod persons;
mod routes;
pub mod secrets;
pub mod sessions;
mod upkeep;

use std::sync::Arc;

use app::PersonId;
use tokio::sync::{Mutex, broadcast};

pub use browser::{Browser, CookieChange};
pub use names::{NameKey, look_alike};
pub use passwords::Passwords;
pub use routes::routes;
pub use upkeep::PeopleListener;

use crate::database::Database;
use crate::limits::Limits;
use crate::resources::Resources;
use persons::TokenHash;

/// A socket that misses more news than this asks the database instead.
const ENDED_BACKLOG: usize = 256;

// Who may come in. A doc comment here would become the program's description.
#[derive(Debug, Clone, Copy, clap::Args)]
pub struct Admission {
    /// Require a sign-in for everything, and an invitation to sign up (see `rookery user invite`)
    #[arg(long, env = "ROOKERY_PRIVATE", value_parser = clap::builder::FalseyValueParser::new())]
    pub private: bool,
}

pub struct People {
    admission: Admission,
    database: Database,
    limits: Arc<Limits>,
    passwords: Passwords,
    listener: Box<dyn PeopleListener>,
    /// Sessions as they end.
    ended: broadcast::Sender<TokenHash>,
    /// Held by whichever task is handing over.
    handing_over: Mutex<()>,
}

impl People {
    pub fn start(
        resources: &Resources,
        admission: Admission,
        listener: Box<dyn PeopleListener>,
    ) -> Arc<Self> {
        let people = Arc::new(Self {
            admission,
            database: resources.database.clone(),
            limits: Arc::clone(&resources.limits),
            passwords: Passwords::start(),
            listener,
            ended: broadcast::Sender::new(ENDED_BACKLOG),
            handing_over: Mutex::default(),
        });
        tokio::spawn(Arc::clone(&people).keep_up());
        people
    }
}

/// One browser's session.
#[derive(Clone)]
pub struct Visitor {
    pub person: PersonId,
    has_account: bool,
    session: TokenHash,
    people: Arc<People>,
}

impl Visitor {
    /// Completes when this session no longer stands for this person, so that its sockets close.
    pub async fn signed_out(&self) {
        let (session, mut ended) = (self.session, self.people.ended.subscribe());
        // The database is asked after subscribing, so an end just before is not missed.
        while self.people.database.read(move |db| sessions::holder(db, session)).await != Ok(None) {
            while ended.recv().await.is_ok_and(|other| other != session) {}
        }
    }
}
