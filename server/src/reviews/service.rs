use app::library::Selection;
use app::review::{
    Answered, Attempt, Findings, Focus, GameRef, Insights, QueueProgress, Queued, ReviewFault,
    ReviewState, Slice, Training, Trial,
};
use app::services::ReviewService;
use app::{PersonId, Result};
use async_trait::async_trait;
use rules::{UciMove, Variant};

use super::requests::{self, Lane, Request};
use super::{Reviews, insights};
use crate::play::courtesy;

#[async_trait]
impl ReviewService for Reviews {
    async fn state(&self, caller: PersonId, game: GameRef) -> Result<ReviewState> {
        self.state_of(caller, &self.load(game).await?, Default::default()).await
    }

    async fn request(&self, caller: PersonId, game: GameRef) -> Result<()> {
        let line = self.load(game).await?.line;
        // The lines after the last move would advise whoever is to move there.
        courtesy::refuse_running_position(&self.club, caller, line.position()).await?;
        let request = Request::of(&line);
        self.admit(caller, line.start().variant())?;
        let added = self.enqueue(caller, Lane::Single, vec![request]).await?;
        if added.is_full { Err(ReviewFault::QueueFull.into()) } else { Ok(()) }
    }

    async fn request_many(&self, caller: PersonId, games: Selection) -> Result<Queued> {
        self.admit(caller, Variant::Standard)?;
        let mut games = self.scans.run(move |library| library.select(&games)).await?;
        games.reverse();
        self.enqueue_all(caller, games).await
    }

    async fn progress(&self, caller: PersonId) -> Result<QueueProgress> {
        self.store.read(move |db| requests::progress(db, caller)).await
    }

    async fn cancel(&self, caller: PersonId, game: Option<GameRef>) -> Result<()> {
        let key = match game {
            Some(game) => Some(self.load(game).await?.key),
            None => None,
        };
        let withdrawal = self.store.write(move |db| {
            let withdrawn = requests::withdraw(db, caller, key)?;
            Ok((withdrawn, key.map_or(Ok(Vec::new()), |key| requests::askers(db, key))?))
        });
        let (withdrawn, others) = withdrawal.await?;
        if withdrawn.is_empty() && !others.is_empty() {
            return Err(ReviewFault::NotYourRequest.into());
        }
        self.queue.wake(&withdrawn);
        Ok(())
    }

    async fn retry(
        &self,
        caller: PersonId,
        game: GameRef,
        ply: usize,
        uci: UciMove,
    ) -> Result<Trial> {
        let (loaded, review) = self.reviewed(game).await?;
        self.judge(caller, (loaded.line, &review), ply, uci).await
    }

    async fn insights(&self, caller: PersonId, focus: Focus) -> Result<Insights> {
        let (person, games) = self.career(caller, focus).await?;
        Ok(insights::summary(person, &games))
    }

    async fn findings(
        &self,
        caller: PersonId,
        focus: Focus,
        slice: Slice,
        page: u32,
    ) -> Result<Findings> {
        let (_, games) = self.career(caller, focus).await?;
        self.scans.run(move |library| insights::findings(library, &games, &slice, page)).await
    }

    async fn request_missing(&self, caller: PersonId, focus: Option<Focus>) -> Result<Queued> {
        self.admit(caller, Variant::Standard)?;
        let games = match focus {
            Some(focus) => self.career(caller, focus).await?.1,
            None => self.trained_games(caller).await?.1,
        };
        let missing = games.iter().rev().filter(|game| game.lacks_review());
        self.enqueue_all(caller, missing.map(|game| game.id).collect()).await
    }

    async fn training(&self, caller: PersonId) -> Result<Training> {
        self.next_puzzle(caller).await
    }

    async fn answer(
        &self,
        caller: PersonId,
        game: GameRef,
        ply: usize,
        attempt: Attempt,
    ) -> Result<Answered> {
        self.answer_puzzle(caller, game, ply, attempt).await
    }

    async fn set_alias(&self, caller: PersonId, name: String, adopted: bool) -> Result<()> {
        if adopted { self.adopt(caller, name).await } else { self.disown(caller, name).await }
    }
}
