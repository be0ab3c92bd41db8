use leptos::server;
use leptos::server_fn::codec::Json;

use crate::{DeviceLink, Error};
#[cfg(feature = "ssr")]
use crate::{calls::service, services::PeopleService};

#[server(endpoint = "people/rename", input = Json)]
pub async fn rename(name: String) -> Result<(), Error> {
    let (people, _) = service::<dyn PeopleService>();
    people.rename(name.try_into()?).await
}

#[server(endpoint = "people/create-link", input = Json)]
pub async fn create_link() -> Result<DeviceLink, Error> {
    let (people, _) = service::<dyn PeopleService>();
    people.create_link().await
}

#[server(endpoint = "people/follow-link", input = Json)]
pub async fn follow_link(token: String) -> Result<(), Error> {
    let (people, _) = service::<dyn PeopleService>();
    people.follow_link(DeviceLink { token }).await
}
