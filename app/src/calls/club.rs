use leptos::server;

use super::Api;
use crate::club::{Friendship, Inbox, Invitee, Lobby, NewTable, Share, TableState};
use crate::play::Terms;
use crate::{Error, GameId, PersonId};
#[cfg(feature = "ssr")]
use crate::{calls::service, services::ClubService};

#[server(name = GetLobby, endpoint = "club/lobby", protocol = Api)]
pub async fn lobby() -> Result<Lobby, Error> {
    let (club, caller) = service::<dyn ClubService>();
    club.lobby(caller).await
}

#[server(name = GetInbox, endpoint = "club/inbox", protocol = Api)]
pub async fn inbox() -> Result<Inbox, Error> {
    let (club, caller) = service::<dyn ClubService>();
    club.inbox(caller).await
}

#[server(endpoint = "club/table", protocol = Api)]
pub async fn table(table: GameId) -> Result<TableState, Error> {
    let (club, _) = service::<dyn ClubService>();
    club.table(table).await
}

#[server(endpoint = "club/open-table", protocol = Api)]
pub async fn open_table(setup: NewTable) -> Result<GameId, Error> {
    let (club, caller) = service::<dyn ClubService>();
    club.open_table(caller, setup).await
}

#[server(endpoint = "club/change-table", protocol = Api)]
pub async fn change_table(table: GameId, setup: NewTable) -> Result<(), Error> {
    let (club, caller) = service::<dyn ClubService>();
    club.change_table(caller, table, setup).await
}

#[server(endpoint = "club/join-table", protocol = Api)]
pub async fn join_table(
    table: GameId,
    place: Option<usize>,
    revision: Option<u32>,
) -> Result<TableState, Error> {
    let (club, caller) = service::<dyn ClubService>();
    club.join(caller, table, place, revision).await
}

#[server(endpoint = "club/assign-seat", protocol = Api)]
pub async fn assign_seat(table: GameId, place: usize, invitee: Invitee) -> Result<(), Error> {
    let (club, caller) = service::<dyn ClubService>();
    club.assign_seat(caller, table, place, invitee).await
}

#[server(endpoint = "club/start-table", protocol = Api)]
pub async fn start_table(table: GameId) -> Result<(), Error> {
    let (club, caller) = service::<dyn ClubService>();
    club.start(caller, table).await
}

#[server(endpoint = "club/leave-table", protocol = Api)]
pub async fn leave_table(table: GameId) -> Result<(), Error> {
    let (club, caller) = service::<dyn ClubService>();
    club.leave(caller, table).await
}

#[server(endpoint = "club/pair", protocol = Api)]
pub async fn pair(terms: Terms) -> Result<GameId, Error> {
    let (club, caller) = service::<dyn ClubService>();
    club.pair(caller, terms).await
}

#[server(name = GetFriendship, endpoint = "club/friendship", protocol = Api)]
pub async fn friendship(person: PersonId) -> Result<Option<Friendship>, Error> {
    let (club, caller) = service::<dyn ClubService>();
    club.friendship(caller, person).await
}

#[server(endpoint = "club/befriend", protocol = Api)]
pub async fn befriend(person: PersonId) -> Result<(), Error> {
    let (club, caller) = service::<dyn ClubService>();
    club.befriend(caller, person).await
}

#[server(endpoint = "club/unfriend", protocol = Api)]
pub async fn unfriend(person: PersonId) -> Result<(), Error> {
    let (club, caller) = service::<dyn ClubService>();
    club.unfriend(caller, person).await
}

#[server(name = GetShare, endpoint = "club/share", protocol = Api)]
pub async fn share(origin: String, path: String) -> Result<Option<Share>, Error> {
    let (club, _) = service::<dyn ClubService>();
    club.share(&origin, &path)
}
