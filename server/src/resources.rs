use std::sync::Arc;

use engine::{Nets, Pool};
use rookery_library::Library;

use crate::data::DataFolder;
use crate::database::Database;
use crate::limits::Limits;
use crate::network::Network;
use crate::notifier::Notifier;
use crate::policy::Policy;

/// What the features are built on.
#[derive(Clone)]
pub struct Resources {
    pub data: DataFolder,
    pub network: Network,
    pub database: Database,
    pub library: Library,
    pub pool: Pool,
    pub nets: Nets,
    pub limits: Arc<Limits>,
    pub notifier: Notifier,
    pub policy: Policy,
}
