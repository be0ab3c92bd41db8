//! Guess the move: the board shows the game so far, and the reader plays one side's moves.

use std::time::Duration;

use app::calls;
use leptos::prelude::*;
use leptos::task::spawn_local;
use model::analysis::guess::{Guessing, Mark, is_problem};
use model::sheet::without_commands;
use rules::{Color, Rules, UciMove};

use super::study::{Study, Tab};
use crate::browser;
use crate::room::Takeover;
use crate::session::Session;
use crate::text::t;
use crate::ui::{Button, Show, Toasts};

/// Long enough to see one's own move land.
const REPLY_AFTER: Duration = Duration::from_millis(600);

#[component]
pub fn GuessPanel(study: Study) -> impl IntoView {
    let (text, is_problem) = (&t().guess, is_problem(&study.game.read_value()));
    let begun = move |side, ply| Guessing::new(&study.game.read_value(), side, ply);
    let guessing = RwSignal::new(begun(
        study.orientation.get_untracked(),
        study.replay.read_untracked().ply(),
    ));
    take_board(study, guessing);
    let (ply, is_over) =
        (Memo::new(move |_| guessing.read().ply()), Memo::new(move |_| guessing.read().is_over()));
    Effect::new(move || study.replay.write().go_to_ply(ply.get()));
    let awaits_reply = Memo::new(move |_| guessing.read().awaits_reply());
    Effect::new(move |_| {
        awaits_reply.get().then(|| browser::after(REPLY_AFTER, move || guessing.write().reply()))
    });
    let side = move || guessing.read().side();
    let headline = move || match (is_over.get(), is_problem) {
        (true, _) => text.finished(is_problem),
        (false, true) => text.find(side()),
        (false, false) => text.guess(side()),
    };
    let mark = move || guessing.read().answer().map(|answer| answer.mark);
    let comment = move || without_commands(&study.replay.read().notes().after);
    let restart = move |side: Color, ply| guessing.set(begun(side, ply));
    view! {
        <div
            class="tab-body drill guess"
            class:right=move || matches!(mark(), Some(Mark::Same | Mark::AsGood))
            class:wrong=move || matches!(mark(), Some(Mark::Worse | Mark::Other))
        >
            <div role="status">
                <p class="headline">{headline}</p>
                <p class="sentence">
                    {move || guessing.read().answer().map(|answer| text.answer(answer, is_problem))}
                </p>
            </div>
            <div class="row">
                <Show
                    when=move || !is_over.get()
                    fallback=move || {
                        view! {
                            <Button label=text.again on_press=move || restart(untrack(side), 0) />
                        }
                    }
                >
                    <Button label=text.show on_press=move || guessing.write().show() />
                </Show>
                <Show when=move || !is_problem>
                    <Button
                        look="quiet"
                        label=move || text.play_as(!side())
                        on_press=move || restart(!untrack(side), ply.get_untracked())
                    />
                </Show>
                <Button look="quiet" label=text.leave on_press=move || study.open_tab(Tab::Moves) />
            </div>
            <p class="muted">{move || text.score(guessing.read().score(), is_problem)}</p>
            <p class="words">{comment}</p>
        </div>
    }
}

/// Puts the guessing on the board, for as long as the calling component lives.
fn take_board(study: Study, guessing: RwSignal<Guessing>) {
    let (session, toasts) = (Session::get(), Toasts::get());
    let on_move = Callback::new(move |attempt: UciMove| {
        study.room.hush();
        let guessed = guessing.write().guess(attempt);
        let Ok(Some(tried)) = guessed.map_err(|why| study.room.tell(t().errors.illegal(why)))
        else {
            return;
        };
        let (position, expected) =
            guessing.with_untracked(|it| (it.position().clone(), it.expected().unwrap_or(tried)));
        if untrack(|| session.lacks_stockfish() || !session.has_engine_help())
            || position.pockets().is_some()
            || !position.is_reachable()
        {
            return guessing.write().settle(tried, Some(Mark::Other));
        }
        let judged = calls::review::compare(
            position.fen(),
            position.variant(),
            position.uci(tried),
            position.uci(expected),
        );
        spawn_local(async move {
            let trial = judged.await.inspect_err(|error| toasts.error(error)).ok();
            let mark = trial
                .map(|trial| if trial.verdict.is_right() { Mark::AsGood } else { Mark::Worse });
            guessing.try_update(|guessing| guessing.settle(tried, mark));
        });
    });
    let (scene, marks) =
        (Memo::new(move |_| guessing.read().scene()).into(), Signal::stored(Vec::new()));
    let side = Memo::new(move |_| guessing.read().side());
    Effect::new(move || {
        let side = side.get();
        // Another window's edit takes the board back.
        if study.tab.get() == Tab::Guess
            && study.takeover.read().is_none_or(|taken| taken.side != side)
        {
            study.room.flipped.set(false);
            study.takeover.set(Some(Takeover { scene, marks, side, on_move }));
        }
    });
    on_cleanup(move || _ = study.takeover.try_set(None));
}
