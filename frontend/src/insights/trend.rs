use app::review::Period;
use leptos::prelude::*;
use model::review::trend::Trend;

use super::{Figures, nothing};
use crate::text::t;

#[component]
pub(super) fn AccuracyTrend(figures: Figures) -> impl IntoView {
    let text = &t().insights;
    let column = move |(period, down): (&Period, &f64)| {
        let (words, slice) = (text.period(period), period.slice.clone());
        view! {
            <button
                type="button"
                aria-label=words.clone()
                title=words
                on:click=move |_| figures.opened.set(Some(slice.clone()))
            >
                <i style:top=format!("{down:.1}%")></i>
            </button>
        }
    };
    move || {
        let periods = &figures.insights.read().periods;
        let (Some(first), Some(last)) = (periods.first(), periods.last()) else {
            return nothing(text.needs_reviews);
        };
        let trend = Trend::of(&periods.iter().map(|period| period.accuracy).collect::<Vec<_>>());
        let scale = [100, trend.floor.midpoint(100), trend.floor]
            .map(|value| view! { <small>{t().review.percent(value.into())}</small> });
        view! {
            <div class="trend">
                <div class="scale" aria-hidden="true">
                    {scale}
                </div>
                <div class="plot">
                    <svg viewBox="0 0 100 100" preserveAspectRatio="none" aria-hidden="true">
                        <polyline points=trend.points()></polyline>
                    </svg>
                    {periods.iter().zip(&trend.downs).map(column).collect_view()}
                </div>
                <div class="dates" aria-hidden="true">
                    <small>{first.from.map(String::from)}</small>
                    <small>{last.to.map(String::from)}</small>
                </div>
            </div>
        }
        .into_any()
    }
}
