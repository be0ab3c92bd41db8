//! The calls that ask for a review, and ask about one.

use std::sync::Arc;

use app::calls::review::{
    CancelReview, Compare, GetAccuracies, GetProgress, GetReviewState, RequestMany, RequestReview,
    Retry,
};
use app::review::{
    Accuracy, MAX_ACCURACIES, QueueProgress, Queued, ReviewFault, ReviewState, Trial,
};
use app::{Error, PersonId, Result};
use rules::game::Refusal;
use rules::{Line, Position, Variant};

use super::key::Key;
use super::requests::{self, Lane, Request};
use super::{Reviews, reports};
use crate::play::engine_ban;
use crate::routes::Routes;

pub fn calls() -> Routes<Reviews> {
    Routes::new()
        .call(Reviews::state)
        .call(Reviews::accuracies)
        .call(Reviews::request)
        .call(Reviews::request_many)
        .call(Reviews::progress)
        .call(Reviews::cancel)
        .call(Reviews::compare)
        .call(Reviews::retry)
}

impl Reviews {
    async fn state(
        self: Arc<Self>,
        caller: PersonId,
        GetReviewState { game }: GetReviewState,
    ) -> Result<ReviewState> {
        self.state_of(caller, &self.load(game).await?, None).await
    }

    async fn accuracies(
        self: Arc<Self>,
        _: PersonId,
        GetAccuracies { games }: GetAccuracies,
    ) -> Result<Vec<Option<Accuracy>>> {
        if games.len() > MAX_ACCURACIES {
            return Err(ReviewFault::TooManyGames.into());
        }
        let mut keys = Vec::new();
        for game in games {
            keys.push(match self.load(game).await {
                Err(Error::Review(_) | Error::GameRunning | Error::NoSuchGame) => None,
                loaded => Some(loaded?.key),
            });
        }
        let of = |db: &_, key: Option<Key>| {
            let digest = key.map_or(Ok(None), |key| reports::digest(db, key))?;
            Ok(digest.and_then(|digest| digest.accuracy()))
        };
        self.database.read(move |db| keys.into_iter().map(|key| of(db, key)).collect()).await
    }

    async fn request(
        self: Arc<Self>,
        caller: PersonId,
        RequestReview { game }: RequestReview,
    ) -> Result<()> {
        let line = self.load(game).await?.line;
        // The lines after the last move would advise whoever is to move there.
        engine_ban::refuse_running_position(&self.club, caller, line.position()).await?;
        let request = Request::of(&line);
        self.admit(caller, line.start().variant())?;
        let added = self.enqueue(caller, Lane::Single, vec![request]).await?;
        if added.is_full { Err(ReviewFault::QueueFull.into()) } else { Ok(()) }
    }

    async fn request_many(
        self: Arc<Self>,
        caller: PersonId,
        RequestMany { selection: games }: RequestMany,
    ) -> Result<Queued> {
        self.admit(caller, Variant::Standard)?;
        let turn = self.selectors.wait(caller).await;
        let select = self.scans.run(move |library| {
            let _turn = turn;
            library.select(&games)
        });
        let mut games = select.await?;
        games.reverse();
        self.enqueue_all(caller, games).await
    }

    async fn progress(self: Arc<Self>, caller: PersonId, _: GetProgress) -> Result<QueueProgress> {
        self.database.read(move |db| requests::progress(db, caller)).await
    }

    async fn cancel(
        self: Arc<Self>,
        caller: PersonId,
        CancelReview { game }: CancelReview,
    ) -> Result<()> {
        let key = match game {
            Some(game) => Some(self.load(game).await?.key),
            None => None,
        };
        let withdrawal = self.database.write(move |db| {
            let withdrawn = requests::withdraw(db, caller, key)?;
            Ok((withdrawn, key.map_or(Ok(Vec::new()), |key| requests::askers(db, key))?))
        });
        let (withdrawn, others) = withdrawal.await?;
        if withdrawn.is_empty() && others.iter().any(|&other| other != requests::CLUB) {
            return Err(ReviewFault::NotYourRequest.into());
        }
        self.queue.wake(&withdrawn);
        Ok(())
    }

    async fn compare(
        self: Arc<Self>,
        caller: PersonId,
        Compare { fen, variant, guess, expected }: Compare,
    ) -> Result<Trial> {
        let position = Position::from_fen(&fen, variant)?;
        let legal = |uci| position.judge(uci).map_err(Refusal::from);
        let (guess, expected) = (legal(guess)?, legal(expected)?);
        // The reply would advise whoever is to move after the guess.
        for searched in [position.clone(), position.after(guess)] {
            engine_ban::refuse_running_position(&self.club, caller, &searched).await?;
        }
        self.try_move(caller, &Line::new(position), guess, expected).await
    }

    async fn retry(
        self: Arc<Self>,
        caller: PersonId,
        Retry { game, ply, uci }: Retry,
    ) -> Result<Trial> {
        let (loaded, review) = self.reviewed(game).await?;
        self.judge(caller, (loaded.line, &review), ply, uci).await
    }
}
