//! Who is calling. Every browser is a person from its first request, with no account.

use std::sync::Arc;

use app::play::Timestamp;
use app::services::PeopleService;
use app::{DeviceLink, DisplayName, Error, PersonId, Result};
use async_trait::async_trait;
use sha2::{Digest, Sha256};

use crate::club::Club;
use crate::http::Routes;
use crate::reviews::Reviews;
use crate::services::Parts;
use crate::store::people::TokenHash;
use crate::store::{Store, people};
use crate::{random, time};

/// Who may come in.
#[derive(Debug, Clone, Copy, clap::Args)]
pub struct Admission {}

pub struct People {}

impl People {
    pub fn new(
        _parts: &Parts,
        _admission: Admission,
        _club: Arc<Club>,
        _reviews: Arc<Reviews>,
    ) -> Arc<Self> {
        Arc::new(Self {})
    }
}

pub fn routes() -> Routes {
    Vec::new()
}

/// One browser's session.
#[derive(Clone)]
pub struct Visitor {
    pub person: PersonId,
    session: TokenHash,
    store: Store,
}

impl Visitor {
    /// Completes when this session no longer stands for this person, so that its sockets close.
    pub async fn signed_out(&self) {
        std::future::pending().await
    }

    /// The visitor that `token` stands for, or else a new guest; and the token to keep.
    pub async fn identify(store: Store, token: Option<String>) -> Result<(Self, String)> {
        if let Some(token) = token {
            let session = hash(&token);
            if let Some(person) = store.read(move |db| people::by_session(db, session)).await? {
                return Ok((Self { person, session, store }, token));
            }
        }
        let token = new_token();
        let session = hash(&token);
        let person =
            store.write(move |db| people::create_guest(db, session, time::timestamp())).await?;
        Ok((Self { person, session, store }, token))
    }
}

#[async_trait]
impl PeopleService for Visitor {
    async fn rename(&self, name: DisplayName) -> Result<()> {
        let person = self.person;
        self.store.write(move |db| people::rename(db, person, &name)).await
    }

    async fn create_link(&self) -> Result<DeviceLink> {
        let token = new_token();
        let (person, link) = (self.person, hash(&token));
        let expires =
            Timestamp(time::timestamp().0 + i64::from(DeviceLink::VALID_MINUTES) * 60_000);
        self.store.write(move |db| people::set_link(db, person, link, expires)).await?;
        Ok(DeviceLink { token })
    }

    async fn follow_link(&self, link: DeviceLink) -> Result<()> {
        let (link, session) = (hash(&link.token), self.session);
        let follow =
            self.store.write(move |db| people::follow_link(db, link, session, time::timestamp()));
        follow.await?.then_some(()).ok_or(Error::BadLink)
    }
}

fn new_token() -> String {
    hex::encode(random::bytes::<24>())
}

fn hash(token: &str) -> TokenHash {
    Sha256::digest(token).into()
}
