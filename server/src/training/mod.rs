//! Training: one's own errors, puzzles, a repertoire, the course, homework, and games from other sites.

mod belongings;
mod cards;
mod course;
mod exercises;
mod findability;
mod homework;
mod progress;
mod puzzles;
mod repertoire;
mod sites;

use std::sync::Arc;

use app::calls::review::RequestMissing;
use app::calls::training::{AnswerExercise, GetTraining, SetAlias};
use app::library::GameRow;
use app::review::{Answered, Queued, Training};
use app::{PersonId, Result};
use rookery_library::insights::FoldedName;
use rules::{ByColor, Variant};
use tokio::sync::Semaphore;

use crate::database::Database;
use crate::database::column::Text;
use crate::insights::InsightsService;
use crate::insights::career::MAX_GAMES;
use crate::limits::Activity;
use crate::per_person::{PerPerson, Turn};
use crate::resources::Resources;
use crate::reviews::Reviews;
use crate::routes::Routes;
use sites::Sites;

const MAX_UPLOADS: usize = 4;

pub struct Trainer {
    resources: Resources,
    reviews: Arc<Reviews>,
    insights: Arc<InsightsService>,
    /// One search for puzzles at a time.
    mining: Arc<Semaphore>,
    /// A person's searches, and their reads of all their games, come one at a time.
    turns: PerPerson,
    /// For files that wait in memory to be read.
    uploads: PerPerson,
    sites: Sites,
}

pub fn routes() -> Routes<Trainer> {
    homework::routes(repertoire::routes(puzzles::routes(Routes::new())))
        .call(Trainer::request_missing)
        .call(Trainer::findability)
        .call(Trainer::training)
        .call(Trainer::answer)
        .call(Trainer::set_alias)
        .call(Trainer::own_names)
        .call(Trainer::fetch_games)
        .call(Trainer::progress)
        .call(Trainer::course)
        .call(Trainer::finish_basic)
        .call(Trainer::play_endgame)
}

impl Trainer {
    pub async fn start(
        resources: &Resources,
        reviews: Arc<Reviews>,
        insights: Arc<InsightsService>,
    ) -> Result<Self> {
        let trainer = Self {
            resources: resources.clone(),
            reviews,
            insights,
            mining: Arc::new(Semaphore::new(1)),
            turns: PerPerson::new(1),
            uploads: PerPerson::new(MAX_UPLOADS),
            sites: Sites::default(),
        };
        // The two files cannot share a migration, and 0.1.0 marked nobody.
        trainer.mark_trainees(trainer.trainees().await?).await?;
        Ok(trainer)
    }

    /// For work that goes through all of a person's games.
    async fn admit(&self, person: PersonId) -> Result<Turn> {
        self.resources.limits.check(Activity::Training, person)?;
        Ok(self.turns.wait(person).await)
    }

    /// `reviews.sqlite`.
    fn database(&self) -> &Database {
        &self.reviews.database
    }

    /// Gives an heir all the training of `from`, or with none forgets it.
    pub async fn hand_over(&self, from: PersonId, heir: Option<PersonId>) -> Result<()> {
        if self.is_trainee(from)? {
            self.mark_trainees(Vec::from_iter(heir)).await?;
        }
        self.database().write(move |db| belongings::hand_over(db, from, heir)).await
    }

    pub fn is_fetching_for(&self, person: PersonId) -> bool {
        self.sites.is_fetching_for(person)
    }

    /// Everyone for whom training keeps anything.
    pub async fn trainees(&self) -> Result<Vec<PersonId>> {
        self.database().read(belongings::owners).await
    }

    fn is_trainee(&self, person: PersonId) -> Result<bool> {
        self.resources.database.look_up(|db| {
            db.prepare_cached("SELECT 1 FROM person WHERE id = ? AND is_trainee")?
                .exists([person.0])
        })
    }

    async fn mark_trainees(&self, mut people: Vec<PersonId>) -> Result<()> {
        people.retain(|&person| self.is_trainee(person) != Ok(true));
        if people.is_empty() {
            return Ok(());
        }
        let update =
            "UPDATE person SET is_trainee = TRUE WHERE id IN (SELECT value FROM json_each(?))";
        self.resources.database.write(move |db| db.execute(update, [Text(people)]).map(drop)).await
    }

    /// The sides of a library game that are a person's: by seat if it was played here, and
    /// otherwise by their name or one that they train on.
    pub async fn sides_of(&self, person: PersonId, game: GameRow) -> Result<ByColor<bool>> {
        let name = self.insights.person(person).await?.name.map(|name| name.to_string());
        self.sides_under(person, game, name).await
    }

    /// With no further name, these are the games that count as theirs.
    async fn sides_under(
        &self,
        person: PersonId,
        game: GameRow,
        name: Option<String>,
    ) -> Result<ByColor<bool>> {
        if let Some(played) = game.played {
            return self.insights.sides_held(person, played).await;
        }
        let mut names = self.insights.names_of(person).await?;
        names.extend(name);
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
            None => self.insights.own_games(caller, MAX_GAMES).await?,
        };
        let missing = games.iter().rev().filter(|game| game.lacks_review());
        self.reviews.enqueue_all(caller, missing.map(|game| game.id).collect()).await
    }

    async fn training(self: Arc<Self>, caller: PersonId, _: GetTraining) -> Result<Training> {
        let _turn = self.admit(caller).await?;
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
