//! The calls about the machine: its disk, its health and its network.

use std::cmp::Reverse;
use std::sync::Arc;

use app::calls::organiser::{GetDiskUse, GetNetwork, OpenNetwork, RemoveCollection, RunChecks};
use app::library::{CollectionKind, Owner};
use app::organiser::{Check, Deed, DiskUse, NetworkState};
use app::{PersonId, Result};

use super::Organisers;
use crate::database::{blocking, failure};
use crate::health;
use crate::library::fault;
use crate::people::persons;
use crate::resources::Resources;
use crate::routes::Routes;

pub fn calls() -> Routes<Organisers> {
    Routes::new()
        .call(Organisers::disk_use)
        .call(Organisers::remove_collection)
        .call(Organisers::checks)
        .call(Organisers::network)
        .call(Organisers::open_network)
}

const fn person(owner: Owner) -> Option<PersonId> {
    match owner {
        Owner::Person(person) => Some(person),
        Owner::Club => None,
    }
}

impl Organisers {
    /// Runs long work on the files, one at a time.
    pub(super) async fn on_disk<T: Send + 'static>(
        &self,
        work: impl FnOnce(&Resources) -> Result<T> + Send + 'static,
    ) -> Result<T> {
        let (turn, resources) = (Arc::clone(&self.disk).lock_owned().await, self.resources.clone());
        blocking(move || {
            let _turn = turn;
            work(&resources)
        })
        .await
    }

    async fn disk_use(self: Arc<Self>, _: PersonId, _: GetDiskUse) -> Result<Vec<DiskUse>> {
        let library = self.resources.library.clone();
        let mut owners = blocking(move || library.disk_use().map_err(fault)).await?;
        owners.sort_by_key(|&(_, bytes, _)| Reverse(bytes));
        let named = self.resources.database.read(move |db| {
            let named = |(owner, bytes, collections)| {
                Ok(DiskUse {
                    owner: person(owner).map(|id| persons::get(db, id)).transpose()?,
                    bytes,
                    collections,
                })
            };
            owners.into_iter().map(named).collect()
        });
        named.await
    }

    async fn remove_collection(
        self: Arc<Self>,
        caller: PersonId,
        RemoveCollection { collection: id }: RemoveCollection,
    ) -> Result<()> {
        let library = self.resources.library.clone();
        let collection = blocking(move || library.collection(id).map_err(fault)).await?;
        let name =
            if let CollectionKind::Named(name) = collection.kind { Some(name) } else { None };
        self.note(caller, person(collection.owner), Deed::RemovedCollection(name)).await?;
        self.on_disk(move |resources| resources.library.erase_collection(id).map_err(fault)).await
    }

    async fn checks(self: Arc<Self>, _: PersonId, _: RunChecks) -> Result<Vec<Check>> {
        let mut checks = Vec::from(health::engines(&self.resources.pool).await);
        checks.extend(self.on_disk(|resources| Ok(health::files(&resources.data))).await?);
        let failure = self.backup_failure.borrow().as_ref().map(ToString::to_string);
        checks.extend(failure.map(|message| Check {
            name: "Last backup".into(),
            ok: false,
            message,
        }));
        Ok(checks)
    }

    async fn network(self: Arc<Self>, _: PersonId, _: GetNetwork) -> Result<NetworkState> {
        let Resources { network, policy, .. } = &self.resources;
        Ok(NetworkState {
            is_open: network.is_open(),
            is_fixed: network.is_fixed(),
            is_private: policy.is_always_private(),
        })
    }

    async fn open_network(
        self: Arc<Self>,
        caller: PersonId,
        OpenNetwork { open }: OpenNetwork,
    ) -> Result<()> {
        let Resources { network, data, notifier, .. } = &self.resources;
        if network.is_open() != open {
            network.set_open(open).await?;
            data.remember_network(open).map_err(failure)?;
            notifier.board_changed();
            self.note(caller, None, Deed::OpenedNetwork(open)).await?;
        }
        Ok(())
    }
}
