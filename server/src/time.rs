//! The two clocks that the server reads: a monotonic one for play, and the calendar for records.

use std::sync::LazyLock;

use app::play::Timestamp;
use rules::clock::Moment;
use tokio::time::Instant;

static ORIGIN: LazyLock<Instant> = LazyLock::new(Instant::now);

pub fn now() -> Moment {
    Moment(ORIGIN.elapsed())
}

pub fn instant(moment: Moment) -> Instant {
    *ORIGIN + moment.0
}

pub fn timestamp() -> Timestamp {
    Timestamp(jiff::Timestamp::now().as_millisecond())
}
