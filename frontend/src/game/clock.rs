use std::time::Duration;

use leptos::prelude::*;
use model::clock::{face, low_time};
use rules::Color;
use rules::clock::{Allowance, Millis};

use super::table::Table;
use crate::browser;
use crate::sound::Sound;
use crate::text::t;

const REDRAW: Duration = Duration::from_millis(50);

/// One side's time, worked out afresh from the last word of the server: no ticks are counted.
#[component]
pub fn Clock(table: Table, color: Color, allowance: Allowance) -> impl IntoView {
    let running = Memo::new(move |_| {
        table.live.read().board().clock().and_then(|clock| clock.running()) == Some(color)
    });
    let redraw = Trigger::new();
    Effect::new(move |_| running.get().then(|| browser::every(REDRAW, move || redraw.notify())));
    let left = Memo::new(move |_| {
        redraw.track();
        let game = table.live.read();
        let times = match table.cursor.get().filter(|_| table.is_over.get()) {
            Some(plies) => {
                plies.checked_sub(1).and_then(|index| game.board().records()[index].times)
            }
            None => game.board().clock().map(|clock| clock.times(browser::now())),
        };
        times.map_or(allowance.initial(), |times| times.0[color])
    });
    let is_low = Memo::new(move |_| left.get() < low_time(allowance));
    Effect::watch(
        move || is_low.get(),
        move |&low, _, _| {
            if low && running.get_untracked() && table.live.read_untracked().holds(color) {
                table.room.speaker.play(Sound::LowTime);
                table.room.announcer.say(t().game.low_on_time(color));
            }
        },
        false,
    );
    view! {
        <div
            class="clock"
            class:running=running
            class:low=is_low
            class:flagged=move || left.get() == Millis::ZERO
            role="timer"
            aria-label=t().game.clock_of(color)
        >
            {Memo::new(move |_| face(left.get(), is_low.get()))}
        </div>
    }
}
