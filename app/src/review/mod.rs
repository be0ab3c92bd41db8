//! What the browser and the server say to each other about reviews, insights and training.

mod fault;
mod insights;
mod state;
mod training;

use rules::clock::Allowance;

pub use fault::ReviewFault;
pub use insights::{
    Finding, Findings, Focus, Group, Insights, KindCount, Moment, Period, PhaseRecord, Record,
    Sides, Slice, Subject,
};
pub use state::{Accuracy, GameRef, QueueProgress, Queued, ReviewState, Trial, Verdict};
pub use training::{Answered, Attempt, Exercise, Training};

/// A [feed](crate::feed) of [`ReviewState`]s for the [`GameRef`] that is asked for.
pub const FEED_PATH: &str = "/api/review/feed";
/// `GET` with `game=` in the query: the game as PGN, annotated with its review.
pub const PGN_PATH: &str = "/api/review/pgn";

/// The reviews that one person may have waiting.
pub const MAX_WAITING: u32 = 5_000;
/// The games whose accuracy one call may ask for.
pub const MAX_ACCURACIES: usize = 100;
/// The library names that one person may train on.
pub const MAX_ALIASES: usize = 10;

/// The first period of a PGN `TimeControl`: `300+3`, `600` or `40/7200:1800`.
pub fn allowance(tag: &str) -> Option<Allowance> {
    let period = tag.split(':').next()?.rsplit('/').next()?;
    let (base, increment) = period.split_once('+').unwrap_or((period, "0"));
    let allowance =
        Allowance { base: base.trim().parse().ok()?, increment: increment.trim().parse().ok()? };
    // `1/86400` is a day for each move, which is no clock to speak of.
    allowance.is_playable().then_some(allowance)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn time_controls_are_read_from_their_first_period() {
        let read = |tag| allowance(tag).map(|each| (each.base, each.increment));
        assert_eq!(read("300+3"), Some((300, 3)));
        assert_eq!(read("600"), Some((600, 0)));
        assert_eq!(read("40/5400+30:1800+30"), Some((5400, 30)));
        for no_clock in ["", "-", "?", "1/86400", "*180", "0+0", "99999999999"] {
            assert_eq!(read(no_clock), None, "{no_clock}");
        }
    }
}
