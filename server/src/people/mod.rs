//! Who is calling. Every browser is a person from its first request, and may become an account.

pub mod accounts;
mod browser;
pub mod cards;
pub mod changes;
pub mod departures;
pub mod log;
mod names;
pub mod organisers;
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
use crate::network::Network;
use crate::policy::{Permission, Policy};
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
    policy: Policy,
    network: Network,
    database: Database,
    limits: Arc<Limits>,
    pub passwords: Passwords,
    listener: Box<dyn PeopleListener>,
    /// Sessions as they end.
    ended: broadcast::Sender<TokenHash>,
    /// Held by whichever task is handing over.
    handing_over: Mutex<()>,
}

impl People {
    pub fn start(resources: &Resources, listener: Box<dyn PeopleListener>) -> Arc<Self> {
        let people = Arc::new(Self {
            policy: resources.policy.clone(),
            network: resources.network.clone(),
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

    /// The path of a link that makes an organiser, unless the club has one. For the host's own browser,
    /// one who is only a cookie does not count: it may have been cleared.
    pub async fn first_organiser_link(
        &self,
        is_for_own_browser: bool,
    ) -> app::Result<Option<String>> {
        let exist =
            if is_for_own_browser { organisers::have_a_password } else { organisers::exist };
        self.database
            .write(move |db| (!exist(db)?).then(|| organisers::make_link(db)).transpose())
            .await
    }
}

/// One browser's session.
#[derive(Clone)]
pub struct Visitor {
    pub person: PersonId,
    has_account: bool,
    /// Whether its connection comes from another device.
    is_remote: bool,
    session: TokenHash,
    people: Arc<People>,
}

impl Visitor {
    /// A private club lets in accounts and organisers.
    fn is_admitted(&self) -> bool {
        let policy = &self.people.policy;
        self.has_account
            || !policy.is_private()
            || policy.require(self.person, Permission::Organise).is_ok()
    }

    /// Completes when this browser is no longer let in as this person, so that its sockets close.
    pub async fn signed_out(&self) {
        let barred = async {
            let mut settings = self.people.policy.changes();
            while self.is_admitted() && settings.changed().await.is_ok() {}
        };
        tokio::select! {
            () = self.session_ended() => {}
            () = barred => {}
            () = self.people.network.shuts_out(self.is_remote) => {}
        }
    }

    async fn session_ended(&self) {
        let (session, mut ended) = (self.session, self.people.ended.subscribe());
        // The database is asked after subscribing, so an end just before is not missed.
        while self.people.database.read(move |db| sessions::holder(db, session)).await != Ok(None) {
            while ended.recv().await.is_ok_and(|other| other != session) {}
        }
    }
}
