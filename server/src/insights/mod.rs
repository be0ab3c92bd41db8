//! What a player's games and their reviews add up to.

pub mod career;
pub mod figures;
mod losses;
pub mod names;

use std::sync::Arc;

use app::calls::insights::{GetFindings, GetInsights};
use app::review::{Findings, Insights};
use app::{PersonId, Result};

use crate::database::Database;
use crate::per_person::PerPerson;
use crate::resources::Resources;
use crate::reviews::Reviews;
use crate::routes::Routes;

pub struct InsightsService {
    /// `rookery.sqlite`, for people and their seats.
    club: Database,
    reviews: Arc<Reviews>,
    /// A caller's reads of a whole career come one at a time.
    turns: PerPerson,
}

pub fn routes() -> Routes<InsightsService> {
    Routes::new().call(InsightsService::insights).call(InsightsService::findings)
}

impl InsightsService {
    pub fn new(resources: &Resources, reviews: Arc<Reviews>) -> Self {
        Self { club: resources.database.clone(), reviews, turns: PerPerson::new(1) }
    }

    async fn insights(
        self: Arc<Self>,
        caller: PersonId,
        GetInsights { focus }: GetInsights,
    ) -> Result<Insights> {
        let (person, games) = self.career(caller, focus).await?;
        Ok(figures::summary(person, &games))
    }

    async fn findings(
        self: Arc<Self>,
        caller: PersonId,
        GetFindings { focus, slice, page }: GetFindings,
    ) -> Result<Findings> {
        let (_, games) = self.career(caller, focus).await?;
        self.reviews
            .scans
            .run(move |library| figures::findings(library, &games, &slice, page))
            .await
    }
}
