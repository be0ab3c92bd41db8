//! A progress bar on standard error, shown only on a terminal.

use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use indicatif::{HumanCount, ProgressBar, ProgressStyle};
use rookery_library::Progress;

const REDRAW: Duration = Duration::from_millis(100);

pub fn shown<T>(work: impl FnOnce(&Progress) -> T) -> T {
    let progress = &Progress::default();
    shown_while(
        || work(progress),
        |bar| {
            let now = progress.get();
            bar.set_length(now.total_bytes.unwrap_or(u64::MAX));
            bar.set_position(now.bytes);
            bar.set_message(format!("{} games", HumanCount(now.games)));
        },
    )
}

pub fn shown_while<T>(work: impl FnOnce() -> T, update: impl Fn(&ProgressBar) + Send) -> T {
    thread::scope(|scope| {
        // The bar goes on until this sender is dropped.
        let (_working, done) = mpsc::channel::<()>();
        scope.spawn(move || {
            let style = ProgressStyle::with_template("{wide_bar} {percent}% {msg}")
                .expect("a valid template");
            let bar = ProgressBar::no_length().with_style(style);
            while done.recv_timeout(REDRAW) == Err(RecvTimeoutError::Timeout) {
                update(&bar);
            }
            bar.finish_and_clear();
        });
        work()
    })
}
