//! How many people of a player's strength would find the move that the player missed.

use std::sync::Arc;

use app::analysis::Findability;
use app::calls::review::GetFindability;
use app::{PersonId, Result};
use rules::review::MoveReview;
use rules::{Color, Line};

use super::Trainer;
use crate::limits::Activity;
use crate::play::strength;
use crate::time;

/// For someone of whom nothing is known: the middle of the nets' range.
const UNKNOWN_RATING: u16 = 1500;

impl Trainer {
    /// A player is rated as the game says, and otherwise as the reader is against the computer.
    pub async fn findability(
        self: Arc<Self>,
        caller: PersonId,
        GetFindability { game }: GetFindability,
    ) -> Result<Vec<Findability>> {
        self.resources.limits.check(Activity::EngineWork, caller)?;
        let (loaded, review) = self.reviews.reviewed(game).await?;
        let (own, mut all) = (self.strength_of(caller).await?, Vec::new());
        let stated =
            |side: Color| loaded.game.tags.get(side.fold_wb("WhiteElo", "BlackElo"))?.parse().ok();
        for (index, error) in review.reviewed().filter(|(_, one)| one.label.is_error()) {
            all.extend(
                self.chance_to_find(
                    &loaded.line,
                    index + 1,
                    error,
                    stated(error.mover).unwrap_or(own),
                )
                .await,
            );
        }
        Ok(all)
    }

    pub async fn strength_of(&self, person: PersonId) -> Result<u16> {
        let found = self
            .resources
            .database
            .read(move |db| strength::of(db, person, time::timestamp()))
            .await?;
        Ok(found.map_or(UNKNOWN_RATING, |strength| strength.rating.points))
    }

    /// `None` without the nets, and in a variant.
    pub async fn chance_to_find(
        &self,
        game: &Line,
        ply: usize,
        error: &MoveReview,
        rating: u16,
    ) -> Option<Findability> {
        let mut line = game.clone();
        line.truncate(ply - 1);
        let best = line.position().judge(*error.better.as_ref()?.line.first()?).ok()?;
        let found = self.resources.nets.predict(rating, &line).await.ok()?;
        Some(Findability { ply, rating: found.net, percent: found.percent_for(best) })
    }
}
