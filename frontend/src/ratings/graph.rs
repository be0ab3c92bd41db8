use app::ratings::RatingPoint;
use leptos::html;
use leptos::prelude::*;
use model::ratings::Graph;

use crate::browser;
use crate::text::t;

/// A rating game by game. Pointing at it reads off the rating there.
#[component]
pub fn RatingGraph(history: Vec<RatingPoint>) -> impl IntoView {
    let text = &t().ratings;
    let ratings: Vec<_> = history.iter().map(|point| point.points).collect();
    // The first is where it started from, which nobody has earned.
    let (graph, highest) =
        (Graph::of(&ratings)?, *ratings.iter().skip(1).max().or(ratings.first())?);
    let (frame, last) = (NodeRef::<html::Div>::new(), ratings.len() - 1);
    let line: String = graph.points.iter().map(|(x, y)| format!("{x:.2},{y:.2} ")).collect();
    let rules = graph.rules.iter().map(|&(rating, y)| {
        view! {
            <div class="rule" style:top=format!("{y}%")>
                <span>{rating}</span>
            </div>
        }
    });
    let (rules, graph, read) = (rules.collect_view(), StoredValue::new(graph), RwSignal::new(last));
    let point_at = move |pointer: web_sys::PointerEvent| {
        if let Some(frame) = frame.get_untracked().map(|frame| frame.get_bounding_client_rect()) {
            let across = (f64::from(pointer.client_x()) - frame.left()) / frame.width();
            read.set(graph.read_value().nearest(across));
        }
    };
    let place = move || graph.read_value().points[read.get()];
    let reading = move || {
        let RatingPoint { at, points } = history[read.get()];
        text.graph_point(points, &browser::local_date(at))
    };
    Some(view! {
        <figure class="rating-graph">
            <div
                node_ref=frame
                role="img"
                aria-label=text.graph(ratings[0], ratings[last], highest)
                on:pointerdown=point_at
                on:pointermove=point_at
                on:pointerleave=move |_| read.set(last)
            >
                {rules}
                <svg viewBox="0 0 100 100" preserveAspectRatio="none">
                    <polygon points=format!("{line} 100,100 0,100") />
                    <polyline points=line />
                </svg>
                <i
                    style:left=move || format!("{}%", place().0)
                    style:top=move || format!("{}%", place().1)
                ></i>
            </div>
            <figcaption class="muted">
                <span>{text.highest(highest)}</span>
                <span>{reading}</span>
            </figcaption>
        </figure>
    })
}
