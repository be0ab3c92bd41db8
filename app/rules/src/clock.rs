//! Chess clocks as values derived from instants: nothing here counts ticks.

use std::ops::{Add, Mul, Sub};
use std::time::Duration;

use serde::{Deserialize, Serialize};

use crate::{ByColor, Color, wire};

/// A length of time. Its arithmetic saturates, so a clock stops at zero.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Millis(pub u32);

impl Millis {
    pub const ZERO: Self = Self(0);

    pub const fn from_secs(seconds: u32) -> Self {
        Self(seconds.saturating_mul(1000))
    }
}

impl Add for Millis {
    type Output = Self;
    fn add(self, other: Self) -> Self {
        Self(self.0.saturating_add(other.0))
    }
}

impl Sub for Millis {
    type Output = Self;
    fn sub(self, other: Self) -> Self {
        Self(self.0.saturating_sub(other.0))
    }
}

impl Mul<u32> for Millis {
    type Output = Self;
    fn mul(self, times: u32) -> Self {
        Self(self.0.saturating_mul(times))
    }
}

impl From<Millis> for Duration {
    fn from(millis: Millis) -> Self {
        Self::from_millis(millis.0.into())
    }
}

/// An instant on the caller's monotonic clock, as the time since any fixed start.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Moment(pub Duration);

impl Moment {
    pub fn since(self, earlier: Self) -> Millis {
        Millis(self.0.saturating_sub(earlier.0).as_millis().try_into().unwrap_or(u32::MAX))
    }
}

impl Add<Millis> for Moment {
    type Output = Self;
    fn add(self, later: Millis) -> Self {
        Self(self.0 + later.into())
    }
}

/// One side's time, in seconds.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct Allowance {
    pub base: u32,
    pub increment: u32,
}

impl Allowance {
    pub const MAX_BASE: u32 = 6 * 3600;
    pub const MAX_INCREMENT: u32 = 600;

    pub const fn is_playable(self) -> bool {
        self.base <= Self::MAX_BASE
            && self.increment <= Self::MAX_INCREMENT
            && (self.base > 0 || self.increment > 0)
    }

    /// With no base time, the first move still needs some.
    pub fn initial(self) -> Millis {
        Millis::from_secs(if self.base == 0 { self.increment.max(3) } else { self.base })
    }

    /// The time that a side has for a game of this many moves.
    pub fn over(self, moves: u32) -> Millis {
        Millis::from_secs(self.base) + Millis::from_secs(self.increment) * moves
    }

    /// How much lag each move earns forgiveness for: more in slower games.
    fn lag_gain(self) -> Millis {
        Millis((self.over(40).0 / 250 + 150).min(1000))
    }
}

/// Both sides' allowances, which differ in a game with time odds.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct TimeControl(#[serde(with = "wire::by_color")] pub ByColor<Allowance>);

impl TimeControl {
    pub const fn even(allowance: Allowance) -> Self {
        Self(ByColor { white: allowance, black: allowance })
    }

    pub fn initial(self) -> Times {
        Times(self.0.map(Allowance::initial))
    }
}

/// What the two faces of a clock show.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct Times(#[serde(with = "wire::by_color")] pub ByColor<Millis>);

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Clock {
    control: TimeControl,
    /// The times when the clock last started or stopped.
    left: ByColor<Millis>,
    /// Lag that can still be forgiven. It is capped, so a lying client gains little.
    lag_quota: ByColor<Millis>,
    running: Option<(Color, Moment)>,
}

impl Clock {
    /// A stopped clock showing `times`.
    pub fn new(control: TimeControl, times: Times) -> Self {
        let lag_quota = control.0.map(|allowance| allowance.lag_gain() * 3);
        Self { control, left: times.0, lag_quota, running: None }
    }

    pub const fn control(&self) -> TimeControl {
        self.control
    }

    pub fn running(&self) -> Option<Color> {
        self.running.map(|(color, _)| color)
    }

    pub fn times(&self, now: Moment) -> Times {
        let mut left = self.left;
        if let Some((color, since)) = self.running {
            left[color] = left[color] - now.since(since);
        }
        Times(left)
    }

    /// Makes `color`'s time run from `now`, or nobody's. A clock that already does so is untouched.
    pub fn run(&mut self, color: Option<Color>, now: Moment) {
        if self.running() != color {
            self.left = self.times(now).0;
            self.running = color.map(|color| (color, now));
        }
    }

    /// When the running side's flag falls: a little after zero, for a move that is on its way.
    pub fn deadline(&self) -> Option<(Color, Moment)> {
        let (color, since) = self.running?;
        let grace = self.lag_quota[color].min(Millis::from_secs(2));
        Some((color, since + self.left[color] + grace))
    }

    /// The last moment at which the running face still shows some time.
    pub fn last_moment(&self) -> Option<Moment> {
        self.running.map(|(color, since)| since + (self.left[color] - Millis(1)))
    }

    /// Stops the clock for a move that the player says took `thought`, charging the rest to the
    /// network as far as the quota goes. Returns whether the move was in time.
    pub fn press(&mut self, now: Moment, thought: Option<Millis>) -> bool {
        let Some((color, since)) = self.running.take() else { return true };
        let elapsed = now.since(since);
        let forgiven = (elapsed - thought.unwrap_or(elapsed)).min(self.lag_quota[color]);
        let gain = self.control.0[color].lag_gain();
        self.lag_quota[color] = (self.lag_quota[color] - forgiven + gain).min(gain * 7);
        self.left[color] = self.left[color] - (elapsed - forgiven);
        self.left[color] > Millis::ZERO
    }

    pub fn give(&mut self, color: Color, time: Millis) {
        self.left[color] = self.left[color] + time;
    }

    /// Stops the clock and sets its faces.
    pub fn reset(&mut self, times: Times) {
        self.left = times.0;
        self.running = None;
    }
}
