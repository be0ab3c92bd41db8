//! The evaluation graph, which is also a slider through the game, and the time used under it.

use leptos::html;
use leptos::prelude::*;
use model::review::graph::{across, areas, down, phase_spans, ply_at, time_bars};
use rules::Rules;
use rules::review::Label;
use web_sys::{KeyboardEvent, MouseEvent, PointerEvent};

use super::badge::label_class;
use super::panel::Panel;
use crate::text::t;

fn percent(value: f64) -> String {
    format!("{value:.2}%")
}

#[component]
pub fn Graph(panel: Panel) -> impl IntoView {
    let (text, Panel { reviewing, access, line, .. }) = (&t().review, panel);
    let time_used = access.time_used;
    let plies = line.read_value().plies().len();
    let (root, hovered) = (NodeRef::<html::Div>::new(), RwSignal::new(None));
    let ply = move || access.ply.get().min(plies);
    let ply_under = move |event: &MouseEvent| {
        let frame = root.get_untracked()?.get_bounding_client_rect();
        Some(ply_at((f64::from(event.client_x()) - frame.left()) / frame.width(), plies))
    };
    let travel = move |event: PointerEvent| {
        let under = ply_under(&event);
        if hovered.get_untracked() != under {
            hovered.set(under);
            under
                .filter(|_| event.buttons() == 1)
                .into_iter()
                .for_each(|ply| access.go_to.run(ply));
        }
    };
    let on_key = move |key: KeyboardEvent| {
        let here = untrack(ply);
        let target = match key.key().as_str() {
            "ArrowLeft" | "ArrowDown" => here.saturating_sub(1),
            "ArrowRight" | "ArrowUp" => here + 1,
            "PageDown" => here.saturating_sub(10),
            "PageUp" => here + 10,
            "Home" => 0,
            "End" => plies,
            _ => return,
        };
        // The room would take the same key for a step of its own.
        key.stop_propagation();
        key.prevent_default();
        access.go_to.run(target.min(plies));
    };
    let describe = move |ply: usize| {
        let played = panel.name_of(ply).unwrap_or_else(|| text.start_position.into());
        let label = reviewing.label(ply).map(|label| t().labels.name(label));
        text.point(&played, label.as_deref(), reviewing.score(ply))
    };

    let shapes = Memo::new(move |_| reviewing.with(areas).unwrap_or_default());
    let dots = Memo::new(move |_| {
        let marked = |review: &rules::review::Review| -> Vec<_> {
            let marked = review.reviewed().filter(|(_, one)| one.label.glyph().is_some());
            marked.map(|(index, one)| (index + 1, one.label, down(one.after))).collect()
        };
        reviewing.with(marked).unwrap_or_default()
    });
    let dot = move |(ply, label, top): (usize, Label, f64)| {
        view! {
            <i
                class=format!("dot {}", label_class(label))
                style:left=percent(across(ply, plies))
                style:top=percent(top)
            ></i>
        }
    };
    let phases = phase_spans(&line.read_value()).into_iter().map(|(phase, length)| {
        view! { <span style:width=percent(across(length, plies))>{text.phase(phase)}</span> }
    });
    let frame = format!("0 0 {} 100", plies.max(1));
    let times = time_used.read_value().iter().any(Option::is_some).then(|| {
        let [first, second] = time_bars(&time_used.read_value());
        let turn = line.read_value().start().turn();
        view! {
            <div class="times" title=text.time_used>
                <small>{text.time}</small>
                <svg viewBox=frame.clone() preserveAspectRatio="none">
                    <path class=turn.to_string() d=first></path>
                    <path class=(!turn).to_string() d=second></path>
                </svg>
            </div>
        }
    });
    let tip = move || {
        let ply = hovered.get()?;
        let words = [Some(describe(ply)), panel.thought_on(ply)];
        Some(view! {
            <i class="cursor faint" style:left=percent(across(ply, plies))></i>
            <p class="tip">{words.into_iter().flatten().collect::<Vec<_>>().join(" · ")}</p>
        })
    };
    view! {
        <div
            node_ref=root
            class="review-graph"
            role="slider"
            tabindex="0"
            aria-label=text.graph
            aria-valuemin="0"
            aria-valuemax=plies
            aria-valuenow=ply
            aria-valuetext=move || describe(ply())
            on:keydown=on_key
            on:click=move |event| {
                ply_under(&event).into_iter().for_each(|ply| access.go_to.run(ply))
            }
            on:pointermove=travel
            on:pointerleave=move |_| hovered.set(None)
        >
            <div class="plot">
                <svg viewBox=frame preserveAspectRatio="none">
                    <path class="white" d=move || shapes.read()[0].clone()></path>
                    <path class="black" d=move || shapes.read()[1].clone()></path>
                </svg>
                {move || dots.get().into_iter().map(dot).collect_view()}
            </div>
            {times}
            <div class="phases">{phases.collect_view()}</div>
            <i class="cursor" style:left=move || percent(across(ply(), plies))></i>
            {tip}
        </div>
    }
}
