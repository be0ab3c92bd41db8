use async_trait::async_trait;

use crate::people::{Password, WhoAmI};
use crate::{DeviceLink, DisplayName, Result};

/// Acts for the browser that made the request. Whatever changes who it is gives it a new cookie.
#[async_trait]
pub trait PeopleService: Send + Sync {
    async fn who_am_i(&self) -> Result<WhoAmI>;
    async fn rename(&self, name: DisplayName) -> Result<()>;
    async fn create_link(&self) -> Result<DeviceLink>;
    /// Makes the browser the person who made the link. A guest's games come along.
    async fn follow_link(&self, link: DeviceLink) -> Result<()>;
    /// Gives the browser's guest, or a new person, a name and a password.
    async fn sign_up(
        &self,
        name: DisplayName,
        password: Password,
        invitation: String,
    ) -> Result<()>;
    /// A guest's games come along.
    async fn sign_in(&self, name: DisplayName, password: String) -> Result<()>;
    async fn sign_out(&self, everywhere: bool) -> Result<()>;
    /// Also signs every other browser out.
    async fn change_password(&self, current: String, new: Password) -> Result<()>;
    async fn delete_account(&self, password: String) -> Result<()>;
}
