//! Show to everyone: an organiser's analysis board goes to the wall and to all who follow.

use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

use app::calls;
use app::wall::{Asking, LESSON_PATH, Lesson, MAX_SHAPES, Mark, Place, ShownBoard};
use icondata_lu as icons;
use leptos::prelude::*;
use leptos::task::spawn_local;
use rules::UciMove;

use super::study::Study;
use crate::browser;
use crate::session::Session;
use crate::socket::feed;
use crate::text::t;
use crate::ui::{Button, Show, Submitter, Toasts};
use crate::wall::Tally;

/// The server ends a lesson whose board it no longer hears of.
const SHOWN_AGAIN: Duration = Duration::from_secs(5);

/// It outlasts the page, so that a lesson goes on to the next game of a list.
static IS_SHOWING: AtomicBool = AtomicBool::new(false);

#[component]
pub fn ShowingBar(study: Study) -> impl IntoView {
    let (text, submitter, session) = (&t().wall, Submitter::for_buttons(), Session::get());
    let goes_on = untrack(|| session.with(|overview| overview.has_lesson)) == Some(true);
    let is_showing = RwSignal::new(goes_on && IS_SHOWING.load(Relaxed));
    let lesson = RwSignal::new(None::<Lesson>);
    let board = Memo::new(move |_| {
        IS_SHOWING.store(is_showing.get(), Relaxed);
        is_showing.get().then(|| shown(study))
    });
    send(board);
    feed::follow(
        LESSON_PATH,
        move || is_showing.get().then_some(Place::Teacher),
        move |now: app::Result<Option<Lesson>>| {
            // Another organiser has stopped it or taken it over. After a lost connection it is only to be shown again.
            let me = untrack(|| session.me()).map(|me| me.id);
            let is_mine = |lesson: &Option<Lesson>| {
                lesson.as_ref().is_some_and(|it| Some(it.teacher.id) == me)
            };
            if now.as_ref().is_ok_and(|now| !is_mine(now)) && lesson.with_untracked(is_mine) {
                is_showing.set(false);
            }
            lesson.set(now.ok().flatten());
        },
    );
    let question = Memo::new(move |_| lesson.get().filter(|_| is_showing.get())?.question);
    let is_open = move || question.get().is_some_and(|question| question.stage == Asking::Open);
    let ask = move || {
        submitter.submit(
            calls::organiser::ask(Some(if untrack(is_open) {
                Asking::Revealed
            } else {
                Asking::Open
            })),
            drop,
        )
    };
    let toggle = move || {
        lesson.set(None);
        is_showing.set(!is_showing.get_untracked());
    };
    view! {
        <div class="showing" class:on=is_showing>
            <div class="row">
                <Button
                    look="quiet"
                    icon=icons::LuProjector
                    label=move || if is_showing.get() { text.stop } else { text.show }
                    on_press=toggle
                />
                <Show when=move || is_showing.get()>
                    <small class="grow">
                        {move || lesson.get().map(|lesson| text.followers(lesson.followers))}
                    </small>
                    <Button
                        label=move || if is_open() { text.reveal } else { text.ask }
                        busy=submitter.busy
                        on_press=ask
                    />
                </Show>
            </div>
            <Tally question />
        </div>
    }
}

fn shown(study: Study) -> ShownBoard {
    let replay = study.replay.read();
    ShownBoard {
        fen: replay.position().fen(),
        variant: replay.position().variant(),
        last_move: replay.tree()[replay.node()].played().map(UciMove::from_standard),
        marks: replay.notes().shapes.iter().copied().take(MAX_SHAPES).map(Mark).collect(),
        orientation: study.orientation.get(),
    }
}

/// One call at a time, so that boards arrive in order. Those that come meanwhile give way to the latest.
fn send(board: Memo<Option<ShownBoard>>) {
    let (toasts, is_sending, again) = (Toasts::get(), StoredValue::new(false), Trigger::new());
    let sent = StoredValue::new(None);
    browser::every(SHOWN_AGAIN, move || again.notify());
    Effect::new(move || {
        again.track();
        let now = board.get();
        if is_sending.get_value() || now.is_none() && sent.read_value().is_none() {
            return;
        }
        is_sending.set_value(true);
        spawn_local(async move {
            let outcome = calls::organiser::show(now.clone()).await;
            is_sending.try_set_value(false);
            match outcome {
                Ok(()) if board.try_get_untracked().is_some_and(|latest| latest != now) => {
                    again.notify()
                }
                Ok(()) => {}
                Err(error) => return toasts.error(&error),
            }
            sent.try_set_value(now);
        });
    });
}
