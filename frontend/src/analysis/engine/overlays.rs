//! The engine's opinion, drawn on the board and beside it.

use app::analysis::{EngineLine, Findings};
use leptos::prelude::*;
use model::analysis::lines::{arrow, bar_share, strength};
use model::geometry::View;
use model::shapes::outline;
use rules::tree::Brush;
use rules::{Color, Rules};

use super::{Engine, Evaluation};
use crate::text::t;

/// An arrow for each line's first move, fainter as it is worse, and a red one for the threat.
#[component]
pub fn EngineArrows(engine: Engine) -> impl IntoView {
    let study = engine.study;
    let draw = move |findings: &Findings| {
        let (view, mover) = (View(study.orientation.get()), study.position.read().turn());
        let mark = |line: &EngineLine, class: &'static str, opacity: f64| {
            let shape = arrow(Brush::Blue, *line.moves.first()?)?;
            Some((outline(shape, view), class, format!("{opacity:.1}")))
        };
        let (best, others) = findings.lines.split_first()?;
        let others = others.iter().filter_map(|line| {
            let strength = strength(best.score, line.score, mover);
            mark(line, "other", 0.2 + 0.25 * strength).filter(|_| strength > 0.0)
        });
        let threat = findings.threat.as_ref().and_then(|line| mark(line, "threat", 0.8));
        Some(others.chain(threat).chain(mark(best, "best", 0.8)).collect::<Vec<_>>())
    };
    let arrows = Memo::new(move |_| engine.with_findings(draw));
    move || {
        let paths = arrows.get()?.into_iter().map(|(outline, class, opacity)| {
            view! { <path class=class d=outline fill-opacity=opacity></path> }
        });
        Some(view! {
            <svg class="layer engine-arrows" viewBox="0 0 800 800" aria-hidden="true">
                {paths.collect_view()}
            </svg>
        })
    }
}

/// White's share grows from White's side of the board.
#[component]
pub fn EvalBar(evaluation: Memo<Option<Evaluation>>, orientation: Memo<Color>) -> impl IntoView {
    let score = move || evaluation.get().map(|evaluation| evaluation.score);
    view! {
        <div
            class="eval-bar"
            class:unknown=move || score().is_none()
            class:flipped=move || orientation.get() == Color::Black
            role="img"
            aria-label=move || t().analysis.evaluation(score())
            style=("--share", move || format!("{:.1}%", score().map_or(50.0, bar_share)))
        >
            <i></i>
        </div>
    }
}
