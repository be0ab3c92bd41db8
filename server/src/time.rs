//! The two clocks that the server reads: one for play, and the calendar for records.
//!
//! The clock for play stands still while the server does: under SIGSTOP, in a paused container or
//! on a sleeping laptop. A thread reads it often, so a long gap between two readings is a freeze.

use std::sync::{LazyLock, Mutex, PoisonError};
use std::thread;
use std::time::{Duration, Instant, SystemTime};

use app::play::Timestamp;
use rules::clock::Moment;
use tokio::sync::watch;

const PULSE: Duration = Duration::from_millis(250);
/// A longer gap is charged to nobody.
const STALL: Duration = Duration::from_secs(1);
/// After a longer one the players may have gone, so games wait for them.
const FREEZE: Duration = Duration::from_secs(5);

static CLOCK: LazyLock<Mutex<PlayClock>> = LazyLock::new(|| {
    thread::spawn(|| {
        loop {
            thread::sleep(PULSE);
            now();
        }
    });
    Mutex::new(PlayClock::new(Instant::now(), SystemTime::now()))
});
static FREEZES: LazyLock<watch::Sender<()>> = LazyLock::new(watch::Sender::default);

struct PlayClock {
    elapsed: Duration,
    read_at: (Instant, SystemTime),
}

impl PlayClock {
    const fn new(instant: Instant, calendar: SystemTime) -> Self {
        Self { elapsed: Duration::ZERO, read_at: (instant, calendar) }
    }

    /// Also says whether the server has been frozen since the last reading.
    fn read(&mut self, instant: Instant, calendar: SystemTime) -> (Moment, bool) {
        let gap = instant.saturating_duration_since(self.read_at.0);
        // On most systems only the calendar goes on while the machine sleeps.
        let calendar_gap = calendar.duration_since(self.read_at.1).unwrap_or_default();
        self.read_at = (instant, calendar);
        if gap < STALL {
            self.elapsed += gap;
        }
        (Moment(self.elapsed), gap.max(calendar_gap) >= FREEZE)
    }
}

pub fn now() -> Moment {
    let mut clock = CLOCK.lock().unwrap_or_else(PoisonError::into_inner);
    let (now, was_frozen) = clock.read(Instant::now(), SystemTime::now());
    if was_frozen {
        FREEZES.send_replace(());
    }
    now
}

/// When `moment` comes, unless the server stalls before then.
pub fn instant(moment: Moment) -> tokio::time::Instant {
    tokio::time::Instant::now() + moment.0.saturating_sub(now().0)
}

/// Changes each time the server wakes from a freeze.
pub fn freezes() -> watch::Receiver<()> {
    FREEZES.subscribe()
}

pub fn timestamp() -> Timestamp {
    Timestamp(jiff::Timestamp::now().as_millisecond())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_gap_is_charged_to_nobody_and_a_long_one_is_a_freeze() {
        let (instant, calendar) = (Instant::now(), SystemTime::UNIX_EPOCH);
        let mut clock = PlayClock::new(instant, calendar);
        let mut read = |running: u64, by_calendar: u64| {
            let [running, by_calendar] = [running, by_calendar].map(Duration::from_millis);
            let (now, was_frozen) = clock.read(instant + running, calendar + by_calendar);
            (now.0.as_millis(), was_frozen)
        };
        assert_eq!(read(250, 250), (250, false));
        assert_eq!(read(2250, 2250), (250, false), "a stall");
        assert_eq!(read(47_250, 47_250), (250, true), "SIGSTOP");
        assert_eq!(read(47_500, 3_600_000), (500, true), "sleep");
        assert_eq!(read(47_750, 0), (750, false), "the calendar was set back");
    }
}
