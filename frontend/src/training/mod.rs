//! The visitor's own mistakes as exercises.

mod aliases;
mod exercise;

use std::time::Duration;

use app::calls;
use app::review::Training;
use icondata_lu as icons;
use leptos::prelude::*;

use crate::browser;
use crate::review_queue::{NeedsStockfish, QueueBar, ReviewQueue};
use crate::session::Session;
use crate::text::t;
use crate::ui::{Button, Empty, Failed, For, LinkButton, Loading, Show, fetch};
pub use aliases::AliasesDialog;
use exercise::ExerciseRoom;

/// A missed exercise is due again within minutes.
const LOOK_FOR_DUE: Duration = Duration::from_secs(30);

#[component]
pub fn TrainingPage() -> impl IntoView {
    let (stale, choosing, queue) = (Trigger::new(), RwSignal::new(false), ReviewQueue::watch());
    let answer = fetch(move || {
        stale.track();
        calls::training::training()
    });
    let aliases = Memo::new(move |_| {
        answer.get().and_then(Result::ok).map(|training| training.aliases).unwrap_or_default()
    });
    // A review that ends may bring the first exercise, but must not take one off the board.
    let look_again = move || {
        if answer.with_untracked(|answer| {
            !matches!(answer, Some(Ok(Training { exercise: Some(_), .. })))
        }) {
            stale.notify();
        }
    };
    Effect::watch(move || queue.progress.track(), move |(), _, _| look_again(), false);
    browser::every(LOOK_FOR_DUE, look_again);

    // The same exercise may come twice running, so each that comes gets a number and a new room.
    let serial =
        Memo::new(move |last: Option<&u32>| answer.with(|_| last.map_or(0, |last| last + 1)));
    let room = move |_| match answer.get_untracked() {
        Some(Ok(training)) if training.exercise.is_some() => {
            Some(view! { <ExerciseRoom training queue choosing on_next=move || stale.notify() /> })
        }
        _ => None,
    };
    let idle = Memo::new(move |_| match answer.get() {
        Some(Ok(Training { exercise: Some(_), .. })) => None,
        other => Some(other),
    });
    let rest = move || {
        idle.get().map(|answer| match answer {
            None => view! { <Loading /> }.into_any(),
            Some(Err(error)) => view! { <Failed error /> }.into_any(),
            Some(Ok(training)) => view! { <NothingDue training queue choosing /> }.into_any(),
        })
    };
    browser::set_title(t().training.title);
    view! {
        <For each=move || [serial.get()] key=|&serial| serial children=room />
        {rest}
        <AliasesDialog open=choosing aliases changed=stale />
    }
}

#[component]
fn NothingDue(training: Training, queue: ReviewQueue, choosing: RwSignal<bool>) -> impl IntoView {
    let text = &t().training;
    let (icon, title, words) = match training.next_due {
        Some(due) => (
            icons::LuCircleCheckBig,
            text.done,
            text.done_help(training.later, &browser::local_time(due)),
        ),
        None => (icons::LuTarget, text.empty, text.empty_help.into()),
    };
    view! {
        <div class="page training">
            <h1>{text.title}</h1>
            <QueueBar queue />
            <NeedsStockfish />
            <Empty icon title words>
                <ReviewMissing games=training.unreviewed queue look="primary" />
                <LinkButton href="/" label=t().insights.play />
                <LinkButton href="/puzzles" label=text.puzzles />
                <Button label=text.aliases on_press=move || choosing.set(true) />
            </Empty>
        </div>
    }
}

#[component]
fn ReviewMissing(games: u32, queue: ReviewQueue, look: &'static str) -> impl IntoView {
    let session = Session::get();
    view! {
        <Show when=move || games != 0 && !queue.is_working() && !session.lacks_stockfish()>
            <Button
                look
                icon=icons::LuSparkles
                label=t().review.review_missing(games)
                busy=queue.busy()
                on_press=move || queue.add(calls::review::request_missing(None))
            />
        </Show>
    }
}
