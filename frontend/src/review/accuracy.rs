//! A game's accuracy, where the game is shown without its review.

use app::GameId;
use app::review::{Accuracy, GameRef, ReviewState};
use leptos::prelude::*;
use rules::{ByColor, Color};

use super::Reviewing;
use crate::text::t;

/// `own` is the viewer's side, if they had just one.
pub fn accuracy_line(Accuracy(sides): Accuracy, own: Option<Color>) -> String {
    match own {
        Some(own) => t().review.own_accuracy(sides[own], sides[!own]),
        None => t().review.both_accuracies(sides.white, sides.black),
    }
}

/// For the dialog at a game's end. Following the review also makes it go first.
#[component]
pub fn EndAccuracy(game: GameId, own: Option<Color>) -> impl IntoView {
    let reviewing = Reviewing::follow(GameRef::Played(game));
    let accuracy = move || {
        reviewing.with(|review| {
            let of = |side| review.summary(side, None).map(|summary| summary.accuracy);
            let sides = ByColor { white: of(Color::White)?, black: of(Color::Black)? };
            review.stage.has_final_labels().then_some(Accuracy(sides))
        })?
    };
    let is_coming =
        move || matches!(*reviewing.state.read(), Some(Ok(ReviewState::Pending { .. })));
    let words = Memo::new(move |_| match accuracy() {
        Some(accuracy) => Some(accuracy_line(accuracy, own)),
        None => is_coming().then(|| t().review.accuracy_coming.to_owned()),
    });
    move || words.get()
}
