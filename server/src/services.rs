//! The server's subsystems: how they are put together, and the order in which they stop.

use std::error::Error;
use std::net::SocketAddr;
use std::sync::Arc;

use engine::{Pool, PoolConfig};
use library::Library;

use crate::analysis::Analyst;
use crate::club::Club;
use crate::data::DataFolder;
use crate::limits::Limits;
use crate::people::{Admission, Keepers, People};
use crate::play::Play;
use crate::reviews::Reviews;
use crate::shelves::Shelves;
use crate::standing::Standing;
use crate::store::{Store, people};
use crate::switchboard::Switchboard;

/// What the services are built on.
#[derive(Clone)]
pub struct Parts {
    pub data: DataFolder,
    pub listening_on: SocketAddr,
    pub store: Store,
    pub library: Library,
    pub pool: Pool,
    pub limits: Arc<Limits>,
    pub switchboard: Switchboard,
}

#[derive(Clone)]
pub struct Services {
    pub club_id: Arc<str>,
    pub store: Store,
    pub limits: Arc<Limits>,
    pub switchboard: Switchboard,
    pub analyst: Arc<Analyst>,
    pub club: Arc<Club>,
    pub people: Arc<People>,
    pub play: Arc<Play>,
    pub reviews: Arc<Reviews>,
    pub shelves: Arc<Shelves>,
    pub standing: Arc<Standing>,
}

impl Services {
    pub async fn start(
        data: &DataFolder,
        listening_on: SocketAddr,
        engines: PoolConfig,
        admission: Admission,
    ) -> Result<Self, Box<dyn Error>> {
        let parts = Parts {
            data: data.clone(),
            listening_on,
            store: Store::open(&data.database())?,
            library: Library::open(data.path())?,
            pool: Pool::new(engines),
            limits: Arc::default(),
            switchboard: Switchboard::start(),
        };
        let reviews = Reviews::start(&parts).await?;
        let play = Arc::new(Play::start(&parts, Arc::clone(&reviews)).await?);
        let club = Arc::new(Club::new(&parts, Arc::clone(&play)));
        let shelves = Arc::new(Shelves::start(
            parts.library.clone(),
            parts.store.clone(),
            Arc::clone(&parts.limits),
            data,
        ));
        let keepers = Keepers {
            club: Arc::clone(&club),
            reviews: Arc::clone(&reviews),
            shelves: Arc::clone(&shelves),
            library: parts.library.clone(),
        };
        Ok(Self {
            club_id: parts.store.read(people::club_id).await?.into(),
            analyst: Arc::new(Analyst::new(&parts)),
            people: People::start(&parts, admission, keepers),
            standing: Arc::new(Standing::open(&parts)?),
            shelves,
            club,
            play,
            reviews,
            limits: parts.limits,
            switchboard: parts.switchboard,
            store: parts.store,
        })
    }

    /// Finishes the writes in flight and ends every engine.
    pub async fn shutdown(&self) {
        self.reviews.shutdown().await;
        self.play.shutdown().await;
    }
}
