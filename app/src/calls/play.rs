use leptos::server;
use rules::UciMove;
use rules::game::{Revision, Seat};

use super::Api;
use crate::play::{Command, GameList, NewGame, Overview, Snapshot};
use crate::{Error, GameId};
#[cfg(feature = "ssr")]
use crate::{calls::service, services::PlayService};

#[server(name = GetOverview, endpoint = "play/overview", protocol = Api)]
pub async fn overview() -> Result<Overview, Error> {
    let (play, caller) = service::<dyn PlayService>();
    play.overview(caller).await
}

#[server(endpoint = "play/history", protocol = Api)]
pub async fn history(page: u32) -> Result<GameList, Error> {
    let (play, caller) = service::<dyn PlayService>();
    play.history(caller, page).await
}

#[server(endpoint = "play/create", protocol = Api)]
pub async fn create(setup: NewGame) -> Result<GameId, Error> {
    let (play, caller) = service::<dyn PlayService>();
    play.create(caller, setup).await
}

#[server(name = GetSnapshot, endpoint = "play/snapshot", protocol = Api)]
pub async fn snapshot(game: GameId) -> Result<Snapshot, Error> {
    let (play, _) = service::<dyn PlayService>();
    play.snapshot(game).await
}

#[server(name = SendCommand, endpoint = "play/command", protocol = Api)]
pub async fn command(game: GameId, command: Command) -> Result<(), Error> {
    let (play, caller) = service::<dyn PlayService>();
    play.command(caller, game, command).await
}

#[server(endpoint = "play/hint", protocol = Api)]
pub async fn hint(game: GameId, seat: Seat, revision: Revision) -> Result<UciMove, Error> {
    let (play, caller) = service::<dyn PlayService>();
    play.hint(caller, game, seat, revision).await
}

#[server(endpoint = "play/say", protocol = Api)]
pub async fn say(game: GameId, text: String) -> Result<(), Error> {
    let (play, caller) = service::<dyn PlayService>();
    play.say(caller, game, text.try_into()?).await
}
