use leptos::server;
use leptos::server_fn::codec::Json;

use crate::analysis::{Edition, Opened, Saved};
use crate::library::LibraryId;
use crate::{Error, GameId};
#[cfg(feature = "ssr")]
use crate::{calls::service, services::AnalysisService};

#[server(endpoint = "analysis/library-game", input = Json)]
pub async fn library_game(game: LibraryId) -> Result<Opened, Error> {
    let (analysis, caller) = service::<dyn AnalysisService>();
    analysis.library_game(caller, game).await
}

#[server(endpoint = "analysis/played-game", input = Json)]
pub async fn played_game(game: GameId) -> Result<Opened, Error> {
    let (analysis, caller) = service::<dyn AnalysisService>();
    analysis.played_game(caller, game).await
}

#[server(endpoint = "analysis/save", input = Json)]
pub async fn save(pgn: String, base: Option<Edition>, collection: String) -> Result<Saved, Error> {
    let (analysis, caller) = service::<dyn AnalysisService>();
    analysis.save(caller, pgn, base, collection).await
}
