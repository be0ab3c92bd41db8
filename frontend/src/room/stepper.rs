//! Walking through a game by button, key and autoplay, and the board's own tools.

use std::time::Duration;

use icondata_lu as icons;
use leptos::ev;
use leptos::prelude::*;
use model::replay::Step;
use rules::tree::Brush;

use super::{KeyList, Room};
use crate::browser;
use crate::text::t;
use crate::ui::{Dialog, IconButton, Show};

const AUTOPLAY_PERIOD: Duration = Duration::from_millis(1100);
/// With their names in the style sheet.
const PENS: [(Brush, &str); 4] = [
    (Brush::Green, "green"),
    (Brush::Red, "red"),
    (Brush::Blue, "blue"),
    (Brush::Yellow, "yellow"),
];

/// Where a step leads in a game without variations. It may be past the end.
pub const fn stepped(moment: usize, step: Step) -> usize {
    match step {
        Step::First => 0,
        Step::Back => moment.saturating_sub(1),
        Step::Forward => moment + 1,
        Step::Last => usize::MAX,
        Step::Aside { .. } => moment,
    }
}

#[component]
pub fn Stepper(
    room: Room,
    #[prop(into)] at_start: Signal<bool>,
    #[prop(into)] at_end: Signal<bool>,
    #[prop(into)] can_autoplay: Signal<bool>,
    on_step: Callback<Step>,
) -> impl IntoView {
    let text = &t().board;
    let (playing, keys_open) = (RwSignal::new(false), RwSignal::new(false));
    let step = move |step| {
        playing.set(false);
        on_step.run(step);
    };
    let flip = move || room.flipped.update(|flipped| *flipped = !*flipped);
    let toggle_autoplay = move || {
        let starts = !playing.get_untracked();
        playing.set(starts);
        if starts {
            on_step.run(if at_end.get_untracked() { Step::First } else { Step::Forward });
        }
    };
    Effect::new(move || match (playing.get(), playing.get() && at_end.get()) {
        (true, false) => browser::every(AUTOPLAY_PERIOD, move || on_step.run(Step::Forward)),
        (true, true) => playing.set(false),
        (false, _) => {}
    });
    browser::listen(ev::keydown, move |event| {
        if !browser::is_shortcut(&event) {
            return;
        }
        match event.key().as_str() {
            "ArrowLeft" => step(Step::Back),
            "ArrowRight" => step(Step::Forward),
            "ArrowUp" => step(Step::Aside { down: false }),
            "ArrowDown" => step(Step::Aside { down: true }),
            "Home" => step(Step::First),
            "End" => step(Step::Last),
            " " if can_autoplay.get_untracked()
                && !browser::happened_in(&event, "button, a, summary") =>
            {
                toggle_autoplay()
            }
            "f" | "F" => flip(),
            "m" | "M" => _ = document().body().inspect(|page| browser::focus(page, ".typed input")),
            "b" | "B" => {
                _ = document().body().inspect(|page| browser::focus(page, ".square[tabindex='0']"))
            }
            "?" => keys_open.set(true),
            _ => return,
        }
        event.prevent_default();
    });
    let drawing = Signal::derive(move || room.pen.get().is_some());
    let pens = move || {
        PENS.map(|(pen, name)| {
            view! {
                <button
                    type="button"
                    class="pen"
                    data-brush=name
                    aria-label=text.brush(pen)
                    aria-pressed=move || (room.pen.get() == Some(pen)).to_string()
                    on:click=move |_| room.pen.set(Some(pen))
                ></button>
            }
        })
    };
    let steps = move || {
        view! {
            <IconButton
                icon=icons::LuChevronFirst
                label=text.first
                idle=at_start
                on_press=move || step(Step::First)
            />
            <IconButton
                icon=icons::LuChevronLeft
                label=text.back
                idle=at_start
                on_press=move || step(Step::Back)
            />
            <Show when=move || can_autoplay.get()>
                <IconButton
                    icon=Signal::derive(move || {
                        if playing.get() { icons::LuPause } else { icons::LuPlay }
                    })
                    label=text.autoplay
                    pressed=playing
                    on_press=toggle_autoplay
                />
            </Show>
            <IconButton
                icon=icons::LuChevronRight
                label=text.forward
                idle=at_end
                on_press=move || step(Step::Forward)
            />
            <IconButton
                icon=icons::LuChevronLast
                label=text.last
                idle=at_end
                on_press=move || step(Step::Last)
            />
        }
    };
    let is_drawing = Memo::new(move |_| drawing.get());
    view! {
        <div class="stepper">
            <IconButton icon=icons::LuArrowDownUp label=text.flip on_press=flip />
            {move || if is_drawing.get() { pens().into_any() } else { steps().into_any() }}
            <IconButton
                icon=icons::LuPencilLine
                label=text.draw_on_board
                pressed=drawing
                on_press=move || room.pen.set((!drawing.get_untracked()).then_some(Brush::Green))
            />
        </div>
        <Dialog open=keys_open title=t().guide.keys_title>
            <KeyList />
        </Dialog>
    }
}
