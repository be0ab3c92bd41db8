//! What the engine says while it is on.

use app::Error;
use app::analysis::{AnalysisFault, EngineLine};
use leptos::prelude::*;
use model::analysis::lines::written;
use rules::Variant;
use rules::review::Score;

use super::Engine;
use super::people::People;
use crate::session::Session;
use crate::setup::{FairyHelp, StockfishHelp};
use crate::text::t;
use crate::ui::{Button, For, Show};

/// As many as fit on a wide screen.
const SHOWN_PLIES: usize = 14;

pub fn findings(engine: Engine) -> impl IntoView {
    let fault = Memo::new(move |_| engine.answer.get()?.err());
    let is_standard = engine.study.position.read_untracked().variant() == Variant::Standard;
    view! {
        {move || match fault.get() {
            Some(error) => view! { <Fault engine error /> }.into_any(),
            None => view! { <Lines engine /> }.into_any(),
        }}
        {is_standard
            .then(|| {
                view! {
                    <ul class="engine-lines peoples">
                        <People engine />
                    </ul>
                }
            })}
    }
}

/// The rows keep their elements and their height while the engine changes its mind, so that a
/// press is never lost and nothing below them jumps.
#[component]
fn Lines(engine: Engine) -> impl IntoView {
    let ranks = move || 0..usize::from(engine.choices.read().lines);
    let wants_threat = Memo::new(move |_| engine.choices.read().threat);
    view! {
        <ul class="engine-lines">
            <For each=ranks key=|&rank| rank children=move |rank| view! { <Line engine rank /> } />
            <Show when=move || wants_threat.get()>
                <Threat engine />
            </Show>
        </ul>
    }
}

#[component]
fn Line(engine: Engine, rank: usize) -> impl IntoView {
    let study = engine.study;
    let line = Memo::new(move |_| engine.with_findings(|found| found.lines.get(rank).cloned()));
    let texts = Memo::new(move |_| {
        let write = |line: EngineLine| written(study.replay.read().position(), &line.moves);
        line.get().map(write).unwrap_or_default()
    });
    let play = move |count: usize| {
        if let Some(EngineLine { moves, .. }) = line.get_untracked() {
            study.change(|replay| replay.play_all(&moves[..count.min(moves.len())], count));
        }
    };
    // Only the first move is a tab stop: pressing it again and again plays the line through.
    let button = move |index: usize| {
        let (text, is_later) = (move || texts.read().get(index).cloned(), index > 0);
        view! {
            <button
                type="button"
                tabindex=is_later.then_some("-1")
                hidden=move || is_later && text().is_none()
                aria-label=move || text().is_none().then_some(t().analysis.no_line)
                on:click=move |_| play(index + 1)
            >
                {text}
            </button>
        }
    };
    let score = move || line.read().as_ref().map(|line| line.score);
    view! {
        <li>
            <b class:black=move || {
                score().is_some_and(|score| score < Score::DRAW)
            }>{move || score().map(|score| score.to_string())}</b>
            <div>{(0..SHOWN_PLIES).map(button).collect_view()}</div>
        </li>
    }
}

#[component]
fn Threat(engine: Engine) -> impl IntoView {
    let text = &t().analysis;
    let words = move || {
        engine.with_findings(|found| {
            let passed = engine.study.replay.read().position().after_null_move();
            Some(match (passed, &found.threat) {
                (None, _) => text.threat_in_check.into(),
                (Some(_), None) => text.no_threat.into(),
                (Some(passed), Some(EngineLine { score, moves })) => {
                    format!("{score}  {}", written(&passed, moves).join(" "))
                }
            })
        })
    };
    view! {
        <li class="threat">
            <b>{text.threat}</b>
            <p>{words}</p>
        </li>
    }
}

#[component]
fn Fault(engine: Engine, error: Error) -> impl IntoView {
    let (text, session) = (&t().analysis, Session::get());
    let explanation = match error {
        Error::StockfishMissing => {
            session.refresh();
            view! { <StockfishHelp lead=text.stockfish_needed /> }.into_any()
        }
        Error::Analysis(AnalysisFault::FairyMissing) => view! { <FairyHelp /> }.into_any(),
        _ => view! { <p>{t().errors.describe(&error)}</p> }.into_any(),
    };
    view! {
        <div class="engine-fault" role="status">
            {explanation}
            <Button label=text.try_again look="quiet" on_press=move || engine.retry() />
        </div>
    }
}
