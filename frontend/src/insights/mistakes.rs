//! When a player errs, and how.

use app::review::{KindCount, PhaseRecord, Slice};
use leptos::prelude::*;

use super::{Figures, nothing};
use crate::text::t;

/// A bar that leads to the moves of `slice`. `share` is a percentage of the row's width.
struct Bar {
    slice: Slice,
    name: String,
    note: Option<String>,
    share: f64,
    figure: String,
}

fn bars(figures: Figures, bars: Vec<Bar>) -> AnyView {
    let row = move |Bar { slice, name, note, share, figure }| {
        view! {
            <li>
                <button type="button" on:click=move |_| figures.opened.set(Some(slice.clone()))>
                    <span>{name} " " <small>{note}</small></span>
                    <span class="share-bar">
                        <i style:width=format!("{share:.1}%")></i>
                    </span>
                    <span class="figure">{figure}</span>
                </button>
            </li>
        }
    };
    view! { <ul class="insights-rows">{bars.into_iter().map(row).collect_view()}</ul> }.into_any()
}

#[component]
pub(super) fn Phases(figures: Figures) -> impl IntoView {
    let bar = |&PhaseRecord { phase, accuracy, errors }: &PhaseRecord| Bar {
        slice: Slice::Phase(phase),
        name: t().review.phase(phase),
        note: Some(t().insights.errors(errors)),
        share: accuracy,
        figure: t().review.percent(accuracy),
    };
    move || match &figures.insights.read().phases[..] {
        [] => nothing(t().insights.needs_reviews),
        phases => bars(figures, phases.iter().map(bar).collect()),
    }
}

#[component]
pub(super) fn Kinds(figures: Figures) -> impl IntoView {
    let text = &t().insights;
    move || {
        let insights = figures.insights.read();
        let Some(most) = insights.kinds.iter().map(|kind| kind.errors).max() else {
            return nothing(if insights.reviewed == 0 {
                text.needs_reviews
            } else {
                text.no_errors
            });
        };
        let bar = |&KindCount { kind, errors }: &KindCount| Bar {
            slice: Slice::Kind(kind),
            name: text.kind(kind),
            note: None,
            share: 100.0 * f64::from(errors) / f64::from(most),
            figure: t().library.number(errors),
        };
        bars(figures, insights.kinds.iter().map(bar).collect())
    }
}
