use leptos::server;

use super::Api;
use crate::analysis::{Edition, Opened, Saved};
use crate::library::LibraryId;
use crate::{Error, GameId};
#[cfg(feature = "ssr")]
use crate::{calls::service, services::AnalysisService};

#[server(endpoint = "analysis/library-game", protocol = Api)]
pub async fn library_game(game: LibraryId) -> Result<Opened, Error> {
    let (analysis, caller) = service::<dyn AnalysisService>();
    analysis.library_game(caller, game).await
}

#[server(endpoint = "analysis/played-game", protocol = Api)]
pub async fn played_game(game: GameId) -> Result<Opened, Error> {
    let (analysis, caller) = service::<dyn AnalysisService>();
    analysis.played_game(caller, game).await
}

#[server(endpoint = "analysis/save", protocol = Api)]
pub async fn save(pgn: String, base: Option<Edition>, collection: String) -> Result<Saved, Error> {
    let (analysis, caller) = service::<dyn AnalysisService>();
    analysis.save(caller, pgn, base, collection).await
}
