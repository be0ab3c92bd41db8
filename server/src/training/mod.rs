//! Training on one's own errors.

mod cards;
mod exercises;
mod findability;

use std::sync::Arc;

use app::calls::review::RequestMissing;
use app::calls::training::{AnswerExercise, GetTraining, SetAlias};
use app::library::GameRow;
use app::review::{Answered, Queued, Training};
use app::{PersonId, Result};
use rookery_library::insights::FoldedName;
use rules::{ByColor, Variant};

use crate::insights::InsightsService;
use crate::resources::Resources;
use crate::reviews::Reviews;
use crate::routes::Routes;

pub struct Trainer {
    resources: Resources,
    reviews: Arc<Reviews>,
    insights: Arc<InsightsService>,
}

pub fn routes() -> Routes<Trainer> {
    Routes::new()
        .call(Trainer::request_missing)
        .call(Trainer::findability)
        .call(Trainer::training)
        .call(Trainer::answer)
        .call(Trainer::set_alias)
}

impl Trainer {
    pub fn new(
        resources: &Resources,
        reviews: Arc<Reviews>,
        insights: Arc<InsightsService>,
    ) -> Self {
        Self { resources: resources.clone(), reviews, insights }
    }

    /// Gives an heir the schedule and the names of `from`, or with none forgets them.
    pub async fn hand_over(&self, from: PersonId, heir: Option<PersonId>) -> Result<()> {
        self.reviews.database.write(move |db| cards::hand_over(db, from, heir)).await
    }

    /// Everyone who has a schedule or a name to train on.
    pub async fn trainees(&self) -> Result<Vec<PersonId>> {
        let read = self.reviews.database.read(|db| {
            let mut query =
                db.prepare("SELECT person_id FROM alias UNION SELECT person_id FROM card")?;
            query.query_map([], |row| row.get(0).map(PersonId))?.collect()
        });
        read.await
    }

    /// The sides of a library game that are a person's: by seat if it was played here, and
    /// otherwise by their name or one that they train on.
    pub async fn sides_of(&self, person: PersonId, game: GameRow) -> Result<ByColor<bool>> {
        if let Some(played) = game.played {
            return self.insights.sides_held(person, played).await;
        }
        let mut names = self.reviews.database.read(move |db| cards::aliases(db, person)).await?;
        names.extend(self.insights.person(person).await?.name.map(|name| name.to_string()));
        let names: Vec<_> = names.iter().map(|name| FoldedName::of(name)).collect();
        Ok(ByColor::new_with(|side| names.iter().any(|name| name.plays(&game, side))))
    }

    async fn request_missing(
        self: Arc<Self>,
        caller: PersonId,
        RequestMissing { focus }: RequestMissing,
    ) -> Result<Queued> {
        self.reviews.admit(caller, Variant::Standard)?;
        let games = match focus {
            Some(focus) => self.insights.career(caller, focus).await?.1,
            None => self.trained_games(caller).await?.1,
        };
        let missing = games.iter().rev().filter(|game| game.lacks_review());
        self.reviews.enqueue_all(caller, missing.map(|game| game.id).collect()).await
    }

    async fn training(self: Arc<Self>, caller: PersonId, _: GetTraining) -> Result<Training> {
        self.next_exercise(caller).await
    }

    async fn answer(
        self: Arc<Self>,
        caller: PersonId,
        AnswerExercise { game, ply, attempt }: AnswerExercise,
    ) -> Result<Answered> {
        self.answer_exercise(caller, game, ply, attempt).await
    }

    async fn set_alias(
        self: Arc<Self>,
        caller: PersonId,
        SetAlias { name, adopted }: SetAlias,
    ) -> Result<()> {
        if adopted { self.adopt(caller, name).await } else { self.disown(caller, name).await }
    }
}
