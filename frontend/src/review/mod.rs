//! A game's review beside its board, and the parts that insights and training share with it.

mod badge;
mod card;
mod drill;
mod graph;
mod line;
mod panel;
mod retry;
mod summary;

use app::Error;
use app::review::{FEED_PATH, GameRef, ReviewState};
use leptos::prelude::*;
use model::analysis::lines::arrow;
use rules::review::{Label, MoveReview, Review, Score};
use rules::tree::{Brush, Shape};

pub use badge::LabelBadge;
pub use drill::{DrillPrompt, Drilling};
pub use panel::ReviewPanel;

use crate::socket::feed;

/// One game's review as it comes in. Ply 1 is the game's first move.
#[derive(Clone, Copy)]
pub struct Reviewing {
    game: GameRef,
    /// `None` until the server has answered.
    state: RwSignal<Option<app::Result<ReviewState>>>,
}

impl Reviewing {
    /// Follows the review for as long as the calling component lives.
    pub fn follow(game: GameRef) -> Self {
        let state = RwSignal::new(None);
        let is_done = Memo::new(move |_| matches!(*state.read(), Some(Ok(ReviewState::Done(_)))));
        let receive = move |latest: app::Result<ReviewState>| {
            // What was known stays good while the server is away.
            if latest != Err(Error::Unreachable) || state.read_untracked().is_none() {
                state.set(Some(latest));
            }
        };
        feed::follow(FEED_PATH, move || (!is_done.get()).then_some(game), receive);
        Self { game, state }
    }

    pub fn label(self, ply: usize) -> Option<Label> {
        self.with_move(ply, |one| one.label)
    }

    /// For White, after `ply` moves.
    pub fn score(self, ply: usize) -> Option<Score> {
        self.with_move(ply, |one| one.after).or_else(|| self.with_move(ply + 1, |one| one.before))
    }

    /// After an error, the move that was better.
    pub fn shapes(self, ply: usize) -> Vec<Shape> {
        let better = |one: &MoveReview| {
            let better = one.better.as_ref().filter(|_| one.label.is_error())?;
            arrow(Brush::Green, *better.line.first()?)
        };
        self.with_move(ply, better).flatten().into_iter().collect()
    }

    fn with<T>(self, read: impl FnOnce(&Review) -> T) -> Option<T> {
        self.state.with(|state| state.as_ref()?.as_ref().ok()?.review().map(read))
    }

    fn with_move<T>(self, ply: usize, read: impl FnOnce(&MoveReview) -> T) -> Option<T> {
        self.with(|review| review.moves.get(ply.checked_sub(1)?)?.as_ref().map(read)).flatten()
    }

    fn is_done(self) -> bool {
        matches!(*self.state.read(), Some(Ok(ReviewState::Done(_))))
    }
}
