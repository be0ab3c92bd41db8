use leptos::server;

use super::Api;
use crate::people::WhoAmI;
use crate::{DeviceLink, Error};

/// It knows its caller, who may be nobody yet.
#[cfg(feature = "ssr")]
fn people() -> std::sync::Arc<dyn crate::services::PeopleService> {
    leptos::prelude::expect_context()
}

#[server(name = GetMe, endpoint = "people/me", protocol = Api)]
pub async fn me() -> Result<WhoAmI, Error> {
    people().who_am_i().await
}

#[server(endpoint = "people/rename", protocol = Api)]
pub async fn rename(name: String) -> Result<(), Error> {
    people().rename(name.try_into()?).await
}

#[server(endpoint = "people/create-link", protocol = Api)]
pub async fn create_link() -> Result<DeviceLink, Error> {
    people().create_link().await
}

#[server(endpoint = "people/follow-link", protocol = Api)]
pub async fn follow_link(token: String) -> Result<(), Error> {
    people().follow_link(DeviceLink { token }).await
}

#[server(endpoint = "people/sign-up", protocol = Api)]
pub async fn sign_up(
    name: String,
    password: String,
    #[server(default)] invitation: String,
) -> Result<(), Error> {
    people().sign_up(name.try_into()?, password.try_into()?, invitation).await
}

#[server(endpoint = "people/sign-in", protocol = Api)]
pub async fn sign_in(name: String, password: String) -> Result<(), Error> {
    people().sign_in(name.try_into()?, password).await
}

#[server(endpoint = "people/sign-out", protocol = Api)]
pub async fn sign_out(#[server(default)] everywhere: bool) -> Result<(), Error> {
    people().sign_out(everywhere).await
}

#[server(endpoint = "people/change-password", protocol = Api)]
pub async fn change_password(current: String, new: String) -> Result<(), Error> {
    people().change_password(current, new.try_into()?).await
}

#[server(endpoint = "people/delete-account", protocol = Api)]
pub async fn delete_account(password: String) -> Result<(), Error> {
    people().delete_account(password).await
}
