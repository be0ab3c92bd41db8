//! The page's clock, and work that waits for a time or a frame.

use std::cell::RefCell;
use std::time::Duration;

use leptos::prelude::*;
use rules::clock::Moment;

pub fn now() -> Moment {
    let millis = window().performance().map_or(0.0, |clock| clock.now());
    Moment(Duration::from_micros((millis * 1000.0) as u64))
}

/// Repeats for as long as the calling component or effect run lives.
pub fn every(period: Duration, tick: impl Fn() + 'static) {
    if let Ok(timer) = set_interval_with_handle(tick, period) {
        on_cleanup(move || timer.clear());
    }
}

/// The time, for readers who are woken once a `period` for as long as `is_wanted`.
pub fn ticking(
    period: Duration,
    is_wanted: Signal<bool>,
) -> impl Fn() -> Moment + Copy + Send + Sync {
    let tick = Trigger::new();
    Effect::new(move |_| is_wanted.get().then(|| every(period, move || tick.notify())));
    move || {
        tick.track();
        now()
    }
}

/// Runs once, unless the calling component or effect run is gone by then.
pub fn after(delay: Duration, action: impl FnOnce() + 'static) {
    if let Ok(timer) = set_timeout_with_handle(action, delay) {
        on_cleanup(move || timer.clear());
    }
}

/// Runs once the next frame is on its way to the screen, so that it does not hold that frame up.
pub fn after_paint(action: impl FnOnce() + 'static) {
    const CLEAR_OF_THE_FRAME: Duration = Duration::from_millis(4);
    /// A covered window has no frames, without being hidden.
    const AT_THE_LATEST: Duration = Duration::from_millis(50);
    thread_local! {
        static WAITING: RefCell<Vec<Box<dyn FnOnce()>>> = RefCell::default();
    }
    if document().hidden() {
        return action();
    }
    let is_first = WAITING.with_borrow_mut(|waiting| {
        waiting.push(Box::new(action));
        waiting.len() == 1
    });
    if is_first {
        let run = || WAITING.take().into_iter().for_each(|action| action());
        let fallback = set_timeout_with_handle(run, AT_THE_LATEST);
        let run_instead = move || {
            fallback.iter().for_each(TimeoutHandle::clear);
            run();
        };
        // The pause is for the compositor, so it begins when this thread has done with the frame.
        let pause = move || set_timeout(run_instead, CLEAR_OF_THE_FRAME);
        request_animation_frame(move || set_timeout(pause, Duration::ZERO));
    }
}
