//! How long a bot thinks, and how long it seems to.

use std::time::Duration;

use fastrand::Rng;
use rules::{Line, Rules};

use super::Action;

/// Never planned for. It pays for what each move costs outside the search, and for replacing an
/// engine that hangs.
const RESERVE: Duration = Duration::from_secs(10);
/// However long the game has gone on, this many more moves are allowed for.
const MOVES_AHEAD: u32 = 50;
/// The moves of each side that are played briskly.
const OPENING_MOVES: u32 = 6;

/// The clock of the side to move.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct TimeLeft {
    pub remaining: Duration,
    pub increment: Duration,
}

impl TimeLeft {
    /// What this move may take without harm. The increment comes only after the move, so no more
    /// of it is spent than the clock can stand now.
    pub fn spare(self) -> Duration {
        let share = self.remaining.saturating_sub(RESERVE) / MOVES_AHEAD;
        share.saturating_add(self.increment / 2).min(self.remaining / 10)
    }

    /// With nothing to spare a bot still glances at the board.
    pub(super) fn for_search(self) -> Duration {
        self.spare().max(self.remaining / 400)
    }
}

/// The time that a person would take over `action`, as far as the clock allows.
pub fn pause(line: &Line, action: Action, time: Option<TimeLeft>, dice: &mut Rng) -> Duration {
    let position = line.position();
    let last_capture = line.plies().last().map(|ply| ply.played).filter(|last| last.is_capture());
    let millis = match action {
        _ if position.legal_moves().len() == 1 => 300..400,
        Action::Move(played) if last_capture.is_some_and(|last| last.to() == played.to()) => {
            350..600
        }
        _ if position.fullmoves().get() <= OPENING_MOVES => 350..700,
        _ => 600..1_500,
    };
    affordable(Duration::from_millis(dice.u64(millis)), time)
}

/// A persona's time over a move. `doubt` is in bits: 0 where all people play alike, and about 4
/// where they are most divided.
pub fn pondering(line: &Line, doubt: f32, time: Option<TimeLeft>, dice: &mut Rng) -> Duration {
    let per_bit = if line.position().fullmoves().get() <= OPENING_MOVES { 0.15 } else { 0.8 };
    affordable(
        Duration::from_secs_f32((0.45 + per_bit * doubt.max(0.0)) * (0.7 + 0.6 * dice.f32())),
        time,
    )
}

fn affordable(natural: Duration, time: Option<TimeLeft>) -> Duration {
    time.map_or(natural, |time| natural.min(time.spare()))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::{START, line};

    const MIDDLEGAME: &str = "e4 e5 Nf3 Nc6 Bb5 a6 Ba4 Nf6 O-O Be7 Re1 b5 Bb3 d6 c3 O-O d4 exd4";

    /// The pause before the last of `moves`.
    fn pause_before(moves: &str, time: Option<TimeLeft>, seed: u64) -> Duration {
        let mut line = line(START, moves);
        let action = Action::Move(line.plies().last().unwrap().played);
        line.truncate(line.plies().len() - 1);
        pause(&line, action, time, &mut Rng::with_seed(seed))
    }

    #[test]
    fn obvious_moves_come_sooner_than_others() {
        for seed in 0..20 {
            let considered = pause_before(&format!("{MIDDLEGAME} h3"), None, seed);
            for obvious in [&format!("{MIDDLEGAME} cxd4"), "e4 f5 Qh5 g6", "e4 e5"] {
                assert!(pause_before(obvious, None, seed) < considered, "{obvious}");
            }
        }
    }

    #[test]
    fn a_persona_thinks_longer_where_people_are_divided() {
        let over = |doubt, seed| {
            pondering(&line(START, MIDDLEGAME), doubt, None, &mut Rng::with_seed(seed))
        };
        assert!((0..20).all(|seed| 2 * over(0.2, seed) < over(3.5, seed + 1)));
    }

    #[test]
    fn there_is_no_pause_when_short_of_time() {
        let time = TimeLeft { remaining: Duration::from_secs(5), increment: Duration::ZERO };
        assert_eq!(pause_before("e4", Some(time), 0), Duration::ZERO);
    }

    #[test]
    fn a_bot_that_uses_all_it_allows_itself_lasts_150_moves_on_a_slow_server() {
        let overhead = Duration::from_millis(100);
        for (base, increment) in [(30, 0), (60, 0), (1, 1), (60, 1), (180, 2), (5, 60), (5_400, 30)]
        {
            let [mut remaining, increment] = [base, increment].map(Duration::from_secs);
            for number in 1..=150 {
                let time = TimeLeft { remaining, increment };
                let spent = time.for_search().max(pause_before("e4", Some(time), 0)) + overhead;
                assert!(spent < remaining, "{base} s + {increment:?}: flag at move {number}");
                remaining = remaining - spent + increment;
            }
        }
    }
}
