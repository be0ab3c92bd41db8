use leptos::server;
use leptos::server_fn::codec::Json;
use rules::UciMove;
use rules::game::{Revision, Seat};

use crate::play::{Command, GameList, NewGame, Overview, Snapshot};
use crate::{Error, GameId};
#[cfg(feature = "ssr")]
use crate::{calls::service, services::PlayService};

#[server(name = GetOverview, endpoint = "play/overview", input = Json)]
pub async fn overview() -> Result<Overview, Error> {
    let (play, caller) = service::<dyn PlayService>();
    play.overview(caller).await
}

#[server(endpoint = "play/history", input = Json)]
pub async fn history(page: u32) -> Result<GameList, Error> {
    let (play, caller) = service::<dyn PlayService>();
    play.history(caller, page).await
}

#[server(endpoint = "play/create", input = Json)]
pub async fn create(setup: NewGame) -> Result<GameId, Error> {
    let (play, caller) = service::<dyn PlayService>();
    play.create(caller, setup).await
}

#[server(name = GetSnapshot, endpoint = "play/snapshot", input = Json)]
pub async fn snapshot(game: GameId) -> Result<Snapshot, Error> {
    let (play, _) = service::<dyn PlayService>();
    play.snapshot(game).await
}

#[server(name = SendCommand, endpoint = "play/command", input = Json)]
pub async fn command(game: GameId, command: Command) -> Result<(), Error> {
    let (play, caller) = service::<dyn PlayService>();
    play.command(caller, game, command).await
}

#[server(endpoint = "play/hint", input = Json)]
pub async fn hint(game: GameId, seat: Seat, revision: Revision) -> Result<UciMove, Error> {
    let (play, caller) = service::<dyn PlayService>();
    play.hint(caller, game, seat, revision).await
}

#[server(endpoint = "play/say", input = Json)]
pub async fn say(game: GameId, text: String) -> Result<(), Error> {
    let (play, caller) = service::<dyn PlayService>();
    play.say(caller, game, text.try_into()?).await
}
