use async_trait::async_trait;

use crate::{DeviceLink, DisplayName, Result};

/// Acts for the browser that made the request.
#[async_trait]
pub trait PeopleService: Send + Sync {
    async fn rename(&self, name: DisplayName) -> Result<()>;
    async fn create_link(&self) -> Result<DeviceLink>;
    /// Makes the calling browser the person who made the link.
    async fn follow_link(&self, link: DeviceLink) -> Result<()>;
}
