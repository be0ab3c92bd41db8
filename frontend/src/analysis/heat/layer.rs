//! The chosen map, drawn on the board.

use leptos::prelude::*;
use model::analysis::heat::{Control, Hop, Scale, hops, hundredths};
use model::geometry::View;
use rules::Rules;
use rules::heat::{self, Journey};

use super::grid::{Tile, tiles};
use super::{Heat, Map};

#[component]
pub fn HeatLayer(heat: Heat) -> impl IntoView {
    let study = heat.study;
    move || {
        let view = View(study.orientation.get());
        match heat.map.get() {
            Map::Control => {
                let control = heat::control(study.position.read().board());
                tiles(view, heat.square.get(), |square| {
                    let control = Control::of(control[square as usize]);
                    Tile { class: control.class(), sign: control.sign() }
                })
            }
            Map::Presence | Map::Captures => {
                let counts = heat.counts();
                let scale = Scale::of(&counts);
                tiles(view, heat.square.get(), |square| {
                    let count = counts[square as usize];
                    Tile {
                        class: format!("shade-{}", scale.shade(count)),
                        sign: (count > 0).then(|| count.to_string()),
                    }
                })
            }
            Map::Path => path(heat, &heat.journey(), view),
        }
    }
}

/// Moves that are still to come are dashed. A ring is where it began and a cross where it was taken.
fn path(heat: Heat, journey: &Journey, view: View) -> AnyView {
    let (replay, hops) = (heat.study.replay.read(), hops(journey, view));
    let curves = hops.iter().map(|Hop { curve, ply, .. }| {
        let class = if *ply <= replay.depth() { "hop" } else { "hop to-come" };
        view! {
            <path class="casing" d=curve.clone()></path>
            <path class=class d=curve.clone()></path>
        }
    });
    let numbers = hops.iter().map(|&Hop { middle: (x, y), ply, .. }| {
        view! {
            <circle class="number" cx=x cy=y r="14"></circle>
            <text x=x y=y>
                {replay.move_number(ply)}
            </text>
        }
    });
    let last = journey.stays.len() - 1;
    let stops = journey.stays.iter().enumerate().map(|(index, stay)| {
        let (x, y) = hundredths(view.centre(stay.square));
        let cross = (index == last && journey.captured.is_some()).then(|| {
            view! { <path class="end" d=format!("M{x} {y}m-22 -22l44 44m0 -44l-44 44")></path> }
        });
        let (class, radius) = if index == 0 { ("start", 42) } else { ("stop", 9) };
        view! {
            <circle class=class cx=x cy=y r=radius></circle>
            {cross}
        }
    });
    view! {
        <svg class="layer flight" viewBox="0 0 800 800" aria-hidden="true">
            {curves.collect_view()}
            {stops.collect_view()}
            {numbers.collect_view()}
        </svg>
    }
    .into_any()
}
