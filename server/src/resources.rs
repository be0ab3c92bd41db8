use std::net::SocketAddr;
use std::sync::Arc;

use engine::Pool;
use rookery_library::Library;

use crate::data::DataFolder;
use crate::database::Database;
use crate::limits::Limits;
use crate::notifier::Notifier;

/// What the features are built on.
#[derive(Clone)]
pub struct Resources {
    pub data: DataFolder,
    pub listening_on: SocketAddr,
    pub database: Database,
    pub library: Library,
    pub pool: Pool,
    pub limits: Arc<Limits>,
    pub notifier: Notifier,
}
