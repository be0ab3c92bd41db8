//! The times of `%clk` and `%emt`. With two parts, `1:30` may be minutes or hours.

use std::time::Duration;

use super::Tags;

/// How a game writes its times, as far as that has shown.
#[derive(Debug, Clone, Copy)]
pub enum TimeFormat {
    /// No clock has come yet. It holds the seconds that `TimeControl` starts with.
    Unseen(Option<u64>),
    MinutesAndSeconds,
    HoursAndMinutes,
    /// Nothing tells, so such clocks stay as text.
    Undecided,
}

impl TimeFormat {
    pub fn of(tags: &Tags) -> Self {
        let first_period = |control: &str| {
            control.split([':', '+']).next()?.rsplit('/').next()?.trim().parse().ok()
        };
        Self::Unseen(tags.get("TimeControl").and_then(first_period))
    }

    pub fn clock(&mut self, text: &str) -> Option<Duration> {
        let time = read(text)?;
        if !is_two_part(text) {
            if let Self::Unseen(_) = self {
                *self = Self::MinutesAndSeconds;
            }
            return Some(time);
        }
        if let Self::Unseen(allowed) = *self {
            let as_hours = time.as_secs() * 60;
            *self = match allowed {
                // An increment may already have been added.
                Some(allowed) if as_hours <= allowed.saturating_add(allowed / 4) => {
                    Self::HoursAndMinutes
                }
                None if as_hours <= 4 * 3600 => Self::Undecided,
                _ => Self::MinutesAndSeconds,
            };
        }
        (!matches!(self, Self::Undecided)).then(|| self.elapsed(text))?
    }

    pub fn elapsed(self, text: &str) -> Option<Duration> {
        let is_in_hours = matches!(self, Self::HoursAndMinutes) && is_two_part(text);
        read(text).map(|time| if is_in_hours { time * 60 } else { time })
    }
}

/// A fraction is always of a second.
fn is_two_part(text: &str) -> bool {
    text.bytes().filter(|&byte| byte == b':').count() == 1 && !text.contains('.')
}

/// `h:mm:ss`, `m:ss` or seconds, with up to three decimals.
fn read(text: &str) -> Option<Duration> {
    let mut parts = text.rsplit(':');
    let mut millis = read_decimal(parts.next()?, 3)?;
    for (unit, part) in [60_000, 3_600_000].into_iter().zip(parts.by_ref()) {
        millis += unit * u64::from(part.parse::<u32>().ok()?);
    }
    let time = Duration::from_millis(millis);
    (parts.next().is_none() && u32::try_from(time.as_secs() * 60).is_ok()).then_some(time)
}

/// A decimal number in units of its last allowed place: `1.5` with two places is 150.
pub fn read_decimal(text: &str, places: u32) -> Option<u64> {
    let (whole, fraction) = text.split_once('.').unwrap_or((text, ""));
    let fraction = fraction.trim_end_matches('0');
    let missing = places.checked_sub(fraction.len().try_into().ok()?)?;
    let fraction: u64 = if fraction.is_empty() { 0 } else { fraction.parse().ok()? };
    let whole = u64::from(whole.parse::<u32>().ok()?);
    Some(whole * 10_u64.pow(places) + fraction * 10_u64.pow(missing))
}
