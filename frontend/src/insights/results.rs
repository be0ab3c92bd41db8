//! Wins, draws and losses: in all, and by colour, time control and opening.

use app::review::{Group, Record, Slice};
use leptos::prelude::*;

use super::{Figures, nothing, slice_name};
use crate::ratings::RecordBar;
use crate::text::t;
use crate::ui::{Button, Show};

const OPENINGS_AT_FIRST: usize = 8;

fn percent(value: Option<f64>) -> String {
    value.map_or_else(|| "–".into(), |value| t().review.percent(value))
}

#[component]
pub(super) fn Totals(figures: Figures) -> impl IntoView {
    let (text, Figures { insights, opened }) = (&t().insights, figures);
    let tiles = move || {
        let (overall, reviewed) = insights.with(|all| (all.overall, all.reviewed));
        let tiles = [
            (text.games, t().library.number(overall.games)),
            (text.score, percent(overall.score())),
            (t().review.accuracy, percent(overall.accuracy)),
            (text.reviewed, t().library.number(reviewed)),
        ];
        tiles.map(|(name, value)| {
            view! {
                <span>
                    <small>{name}</small>
                    <strong>{value}</strong>
                </span>
            }
        })
    };
    view! {
        <button
            type="button"
            class="card insights-totals"
            on:click=move |_| opened.set(Some(Slice::All))
        >
            {tiles}
            {move || record_bar(insights.read().overall)}
        </button>
    }
}

fn record_bar(Record { wins, draws, losses, .. }: Record) -> impl IntoView {
    let record = app::ratings::Record { wins, draws, losses };
    view! { <RecordBar record /> }
}

#[component]
pub(super) fn Groups(figures: Figures, groups: Memo<Vec<Group>>) -> impl IntoView {
    let text = &t().insights;
    let row = move |Group { slice, record }| {
        let name = slice_name(&slice);
        view! {
            <li>
                <button type="button" on:click=move |_| figures.opened.set(Some(slice.clone()))>
                    <span>{name}</span>
                    {record_bar(record)}
                    <span class="figure">
                        <span class="unseen">{text.score}</span>
                        {percent(record.score())}
                    </span>
                    <span class="figure">
                        <span class="unseen">{t().review.accuracy}</span>
                        {percent(record.accuracy)}
                    </span>
                </button>
            </li>
        }
    };
    view! {
        <ul class="insights-rows results">
            <li class="head" aria-hidden="true">
                <span></span>
                <span>{text.results}</span>
                <span class="figure">{text.score}</span>
                <span class="figure">{t().review.accuracy}</span>
            </li>
            {move || groups.get().into_iter().map(row).collect_view()}
        </ul>
    }
}

#[component]
pub(super) fn Openings(figures: Figures) -> impl IntoView {
    let (text, shown) = (&t().insights, RwSignal::new(OPENINGS_AT_FIRST));
    let count = Memo::new(move |_| figures.insights.read().openings.len());
    let groups = Memo::new(move |_| {
        figures.insights.read().openings.iter().take(shown.get()).cloned().collect()
    });
    view! {
        <Show when=move || count.get() != 0 fallback=move || nothing(text.no_openings)>
            <Groups figures groups />
        </Show>
        <Show when=move || { count.get() > shown.get() }>
            <Button look="quiet" label=text.all_openings on_press=move || shown.set(usize::MAX) />
        </Show>
    }
}
