//! Choosing a map, its legend, and the moves behind a square.

use leptos::prelude::*;
use model::analysis::heat::Control;
use model::sheet::numbered;
use rules::heat::{self, Stay};
use rules::{Color, Role, Rules, Square};

use super::grid::legend;
use super::{Heat, HeatLegend, Map};
use crate::analysis::Toggle;
use crate::board::piece_class;
use crate::text::t;
use crate::ui::{Binding, select};

#[component]
pub fn HeatPanel(heat: Heat) -> impl IntoView {
    let text = &t().analysis;
    let maps = [
        (Map::Control, text.control),
        (Map::Presence, text.presence),
        (Map::Captures, text.captures),
        (Map::Path, text.path),
    ];
    let maps = maps.map(|(map, name)| {
        view! {
            <Toggle
                pressed=Signal::derive(move || heat.map.get() == map)
                on_press=move || heat.map.set(map)
            >
                {name}
            </Toggle>
        }
    });
    let details = move || match heat.map.get() {
        Map::Control => view! { <ControlDetails heat /> }.into_any(),
        Map::Presence | Map::Captures => view! { <CountDetails heat /> }.into_any(),
        Map::Path => view! { <PathDetails heat /> }.into_any(),
    };
    view! {
        <div class="tab-body heat">
            <div class="toggles" role="group" aria-label=text.heatmaps>
                {maps}
            </div>
            {details}
        </div>
    }
}

#[component]
fn ControlDetails(heat: Heat) -> impl IntoView {
    let (text, study) = (&t().analysis, heat.study);
    let keys = Control::KEYS.map(|control| (control.class(), text.control_key(control)));
    let about = move |square: Square| {
        let position = study.replay.read().position().clone();
        let attackers = heat::attackers(position.board(), square).map(|pieces| pieces.count());
        let moves = position.legal_moves().into_iter().filter(|legal| legal.to() == square);
        let moves = moves.map(|legal| {
            let attempt = position.uci(legal);
            entry(numbered(&position, &position.san(legal)), move || _ = study.play(attempt))
        });
        listing(text.attackers(square, attackers), moves.collect())
    };
    view! {
        {legend(text.control_legend.into(), keys.into())}
        <div role="status">{move || heat.square.get().map_or_else(invitation, about)}</div>
    }
}

#[component]
fn CountDetails(heat: Heat) -> impl IntoView {
    let text = &t().analysis;
    let is_captures = move || heat.map.get() == Map::Captures;
    let sides = Color::ALL.map(|side| {
        view! {
            <Toggle
                pressed=Signal::derive(move || heat.side.get() == side)
                on_press=move || heat.side.set(side)
            >
                {t().board.color(side)}
            </Toggle>
        }
    });
    let roles = Role::ALL.map(|role| {
        let pressed = Signal::derive(move || heat.role.get() == Some(role));
        view! {
            <Toggle
                label=text.only(role)
                pressed
                on_press=move || heat.role.set((!pressed.get_untracked()).then_some(role))
            >
                <i class=move || piece_class(role.of(heat.side.get()))></i>
            </Toggle>
        }
    });
    let caption = move || match (is_captures(), heat.side.get(), heat.role.get()) {
        (true, side, role) => text.captures_legend(side, role),
        (false, side, role) => text.presence_legend(side, role),
    };
    let about = move |square: Square| {
        let journeys = heat.journeys.read();
        let stays = journeys.stays(heat.side.get(), heat.role.get());
        let counts =
            |stay: &&Stay| stay.square == square && (stay.took.is_some() || !is_captures());
        let mut plies: Vec<_> = stays.filter(counts).map(|stay| stay.plies.start).collect();
        plies.sort_unstable();
        let summary = match (is_captures(), heat.counts()[square as usize]) {
            (true, count) => text.captures_on(square, count),
            (false, count) => text.presence_on(square, count),
        };
        listing(summary, jumps(heat, &plies))
    };
    view! {
        <div class="toggles pieces-filter" role="group" aria-label=text.whose>
            {sides}
            {roles}
        </div>
        <HeatLegend counts=Signal::derive(move || heat.counts()) caption />
        <div role="status">{move || heat.square.get().map_or_else(invitation, about)}</div>
    }
}

#[component]
fn PathDetails(heat: Heat) -> impl IntoView {
    let text = &t().analysis;
    let chosen = Binding {
        value: Signal::derive(move || heat.piece()),
        set: Callback::new(move |place| heat.chosen.set(Some(place))),
    };
    let pieces = move || {
        let journeys = heat.journeys.read();
        let names = journeys.all().iter().map(|journey| {
            let Stay { piece, square, plies, .. } = &journey.stays[0];
            text.journey(*piece, *square, plies.start > 0)
        });
        names.enumerate().collect()
    };
    let about = move || {
        let journey = heat.journey();
        let arrivals = journey.stays.iter().map(|stay| stay.plies.start).filter(|&ply| ply > 0);
        let plies: Vec<_> = arrivals.chain(journey.captured).collect();
        let taken = journey.captured.and(journey.stays.last()).map(|stay| stay.square);
        listing(text.travels(journey.stays.len() as u32 - 1, taken), jumps(heat, &plies))
    };
    view! {
        {select(text.piece, chosen, pieces)}
        <p class="muted">{text.path_legend}</p>
        <div role="status">{about}</div>
    }
}

fn invitation() -> AnyView {
    view! { <p class="muted">{t().analysis.choose_a_square}</p> }.into_any()
}

/// A button for each of these plies of the line that is being followed.
fn jumps(heat: Heat, plies: &[usize]) -> Vec<AnyView> {
    let names = heat.study.replay.read_untracked().followed_texts();
    let jump = |&ply: &usize| {
        let name = ply.checked_sub(1).and_then(|index| names.get(index).cloned());
        entry(name.unwrap_or_else(|| t().analysis.start.into()), move || heat.go_to(ply))
    };
    plies.iter().map(jump).collect()
}

fn entry(words: String, action: impl Fn() + 'static) -> AnyView {
    view! {
        <button type="button" class="toggle" on:click=move |_| action()>
            {words}
        </button>
    }
    .into_any()
}

fn listing(summary: String, entries: Vec<AnyView>) -> AnyView {
    view! {
        <p>{summary}</p>
        <div class="heat-moves">{entries}</div>
    }
    .into_any()
}
