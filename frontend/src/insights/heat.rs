//! The squares on which a player loses material, and those on which they err.

use app::review::{Insights, Sides, Slice};
use leptos::prelude::*;
use rules::{Color, Square};

use super::{Card, Figures, nothing};
use crate::analysis::{HeatGrid, HeatLegend};
use crate::text::t;
use crate::ui::Show;

#[derive(Clone, Copy)]
struct Map {
    title: &'static str,
    legend: &'static str,
    counts: fn(&Insights) -> &[u32],
    describe: fn(Square, u32) -> String,
    slice: fn(Square) -> Slice,
}

#[component]
pub(super) fn Heatmaps(figures: Figures, sides: RwSignal<Sides>) -> impl IntoView {
    let text = &t().insights;
    let losses = Map {
        title: text.losses,
        legend: text.losses_legend,
        counts: |insights| &insights.losses,
        describe: |square, count| t().insights.losses_at(square, count),
        slice: Slice::Losses,
    };
    let errors = Map {
        title: text.errors_map,
        legend: text.errors_legend,
        counts: |insights| &insights.errors,
        describe: |square, count| t().insights.errors_at(square, count),
        slice: Slice::Errors,
    };
    view! {
        <Card title=losses.title>
            <Heatmap map=losses figures sides />
        </Card>
        <Card title=errors.title>
            <Show
                when=move || figures.insights.read().reviewed != 0
                fallback=move || nothing(text.needs_reviews)
            >
                <Heatmap map=errors figures sides />
            </Show>
        </Card>
    }
}

#[component]
fn Heatmap(map: Map, figures: Figures, sides: RwSignal<Sides>) -> impl IntoView {
    let Figures { insights, opened } = figures;
    let counts =
        Memo::new(move |_| (map.counts)(&insights.read()).try_into().unwrap_or([0_u32; 64]));
    let selected = Signal::derive(move || {
        let opened = opened.get()?;
        Square::ALL.into_iter().find(|&square| (map.slice)(square) == opened)
    });
    view! {
        <div class="stack insights-maps">
            <HeatGrid
                counts
                orientation=Signal::derive(move || Color::from_black(sides.get() == Sides::Black))
                label=map.title
                describe=Callback::new(move |(square, count)| (map.describe)(square, count))
                selected
                on_pick=Callback::new(move |square| opened.set(Some((map.slice)(square))))
            />
            <HeatLegend counts caption=map.legend />
        </div>
    }
}
