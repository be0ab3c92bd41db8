use std::time::Duration;

use leptos::prelude::*;
use model::clock::{face, low_time};
use rules::clock::{Allowance, Millis};
use rules::game::Seat;

use super::controller::Controller;
use crate::browser;
use crate::socket::Socket;
use crate::sound::Sound;
use crate::text::t;

const REDRAW: Duration = Duration::from_millis(50);

/// One side's time, worked out afresh from the last word of the server: no ticks are counted.
#[component]
pub fn Clock(controller: Controller, seat: Seat, allowance: Allowance) -> impl IntoView {
    let running = Memo::new(move |_| controller.live.read().is_running(seat));
    let now = browser::ticking(REDRAW, running.into());
    let left = Memo::new(move |_| {
        let moment = controller.cursor.get().filter(|_| controller.is_over.get());
        controller.live.read().time_at(seat, moment, now()).unwrap_or(allowance.initial())
    });
    // Cut off from the server, nobody can tell whether its clocks still run.
    let online = Socket::get().online;
    let is_unconfirmed = Memo::new(move |_| {
        running.get() && (!online.get() || controller.live.read().is_move_undelivered())
    });
    let shown = Memo::new(move |_| match (is_unconfirmed.get(), left.get()) {
        (true, Millis::ZERO) => "?".to_owned(),
        (_, left) => face(left, left < low_time(allowance)),
    });
    let label = move || match is_unconfirmed.get() {
        true => t().game.unconfirmed_clock_of(seat.color),
        false => t().game.clock_of(seat.color),
    };
    let is_own = controller.live.with_untracked(|game| game.info.holds(game.viewer, seat));
    let is_low = Memo::new(move |_| left.get() < low_time(allowance));
    Effect::watch(
        move || is_low.get(),
        move |&low, _, _| {
            if low && running.get_untracked() && is_own {
                controller.room.speaker.play(Sound::LowTime);
                controller.room.announcer.say(t().game.low_on_time(seat.color));
            }
        },
        false,
    );
    view! {
        <div
            class="clock"
            class:running=running
            class:low=is_low
            class:unconfirmed=is_unconfirmed
            class:flagged=move || left.get() == Millis::ZERO && !is_unconfirmed.get()
            role="timer"
            aria-label=label
            title=move || is_unconfirmed.get().then(label)
        >
            {shown}
        </div>
    }
}
