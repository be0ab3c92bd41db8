//! A game's review beside its board, and the parts that insights and training share with it.

mod accuracy;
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
use model::review::arrows;
use rules::review::{Label, MoveReview, Review, Score};
use rules::tree::Shape;

pub use accuracy::{EndAccuracy, accuracy_line};
pub use badge::LabelBadge;
pub use drill::{DrillPrompt, Drilling};
pub use panel::ReviewPanel;

use crate::settings::Settings;
use crate::socket::feed;

/// One game's review as it comes in. Ply 1 is the game's first move.
#[derive(Clone, Copy)]
pub struct Reviewing {
    game: GameRef,
    /// `None` until the server has answered.
    state: RwSignal<Option<app::Result<ReviewState>>>,
    /// The plies whose better move the reader has asked for or found.
    revealed: RwSignal<Vec<usize>>,
    settings: RwSignal<Settings>,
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
        Self { game, state, revealed: RwSignal::new(Vec::new()), settings: Settings::get() }
    }

    pub fn label(self, ply: usize) -> Option<Label> {
        self.with_move(ply, |one| one.label)
    }

    /// For White, after `ply` moves.
    pub fn score(self, ply: usize) -> Option<Score> {
        self.with_move(ply, |one| one.after).or_else(|| self.with_move(ply + 1, |one| one.before))
    }

    /// What the sentence on a move says, as arrows.
    pub fn shapes(self, ply: usize) -> Vec<Shape> {
        self.with_move(ply, |one| arrows::of(one, self.is_revealed(ply))).unwrap_or_default()
    }

    /// An error's better move is kept back, so that the reader can look for it first.
    fn is_revealed(self, ply: usize) -> bool {
        self.settings.read().review_answers || self.revealed.read().contains(&ply)
    }

    fn reveal(self, ply: usize) {
        self.revealed.write().push(ply);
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
