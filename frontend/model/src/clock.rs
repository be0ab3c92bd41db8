//! How time is shown.

use std::time::Duration;

use rules::clock::{Allowance, Millis};

/// An eighth of the starting time, kept between 10 and 30 seconds.
pub fn low_time(allowance: Allowance) -> Millis {
    Millis(allowance.initial().0 / 8).clamp(Millis::from_secs(10), Millis::from_secs(30))
}

/// `5:00`, `1:30:00`, or with tenths `0:09.4`. It rounds down, so it never shows time that is gone.
pub fn face(time: Millis, tenths: bool) -> String {
    let seconds = time.0 / 1000;
    match (seconds / 3600, seconds / 60 % 60, seconds % 60) {
        (0, minutes, seconds) if tenths => format!("{minutes}:{seconds:02}.{}", time.0 / 100 % 10),
        (0, minutes, seconds) => format!("{minutes}:{seconds:02}"),
        (hours, minutes, seconds) => format!("{hours}:{minutes:02}:{seconds:02}"),
    }
}

/// A clock as a file recorded it, or a dash where the file does not say.
pub fn recorded_face(time: Option<Duration>) -> String {
    let millis = time.map(|time| Millis(time.as_millis().try_into().unwrap_or(u32::MAX)));
    millis.map_or_else(|| "–".to_owned(), |millis| face(millis, false))
}

/// Minutes plus seconds of increment, as players say it: `3+2`, `0:30+0`.
pub fn short(Allowance { base, increment }: Allowance) -> String {
    match base % 60 {
        0 => format!("{}+{increment}", base / 60),
        _ => format!("{}+{increment}", face(Millis::from_secs(base), false)),
    }
}

/// A lead in milliseconds, to the nearest second below: `+0:12`, `−1:05`.
pub fn lead(millis: i64) -> String {
    let size = Millis(millis.unsigned_abs().try_into().unwrap_or(u32::MAX));
    format!("{}{}", if millis <= -1000 { '−' } else { '+' }, face(size, false))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn faces_round_down() {
        assert_eq!(face(Millis(299_999), false), "4:59");
        assert_eq!(face(Millis(9_499), true), "0:09.4");
        assert_eq!(face(Millis(5_400_000), false), "1:30:00");
        assert_eq!([12_900, -400, -65_000].map(lead), ["+0:12", "+0:00", "−1:05"]);
        assert_eq!(short(Allowance { base: 180, increment: 2 }), "3+2");
        assert_eq!(short(Allowance { base: 30, increment: 0 }), "0:30+0");
    }

    #[test]
    fn a_recorded_clock_may_be_missing_or_absurd() {
        let times = [Some(Duration::from_millis(61_900)), None, Some(Duration::MAX)];
        assert_eq!(times.map(recorded_face), ["1:01", "–", "1193:02:47"]);
    }

    #[test]
    fn low_time_scales_within_bounds() {
        let low = |base| low_time(Allowance { base, increment: 0 }).0;
        assert_eq!([low(60), low(180), low(3600)], [10_000, 22_500, 30_000]);
    }
}
