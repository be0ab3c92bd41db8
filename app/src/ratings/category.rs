use rules::Variant;
use rules::clock::TimeControl;
use serde::{Deserialize, Serialize};

/// Lichess's classes of time control.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Speed {
    UltraBullet,
    Bullet,
    Blitz,
    Rapid,
    Classical,
    Correspondence,
}

impl Speed {
    /// By a side's time for 40 moves; with odds, by the mean of the two.
    pub fn of(control: Option<TimeControl>) -> Self {
        let Some(control) = control else { return Self::Correspondence };
        match (control.0.white.over(40) + control.0.black.over(40)).0 / 2000 {
            ..30 => Self::UltraBullet,
            30..180 => Self::Bullet,
            180..480 => Self::Blitz,
            480..1500 => Self::Rapid,
            1500..21_600 => Self::Classical,
            21_600.. => Self::Correspondence,
        }
    }
}

/// What a rating is kept for: each speed of standard chess, and each other variant.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(untagged)]
pub enum Category {
    Speed(Speed),
    Variant(Variant),
}

impl Category {
    pub fn of(variant: Variant, control: Option<TimeControl>) -> Self {
        match variant {
            Variant::Standard => Self::Speed(Speed::of(control)),
            other => Self::Variant(other),
        }
    }

    /// Sorts the speeds from fast to slow, then the variants.
    pub const fn order(self) -> (bool, u8) {
        match self {
            Self::Speed(speed) => (false, speed as u8),
            Self::Variant(variant) => (true, variant as u8),
        }
    }
}

#[cfg(test)]
mod tests {
    use rules::clock::Allowance;

    use super::*;

    #[test]
    fn games_are_classed_at_lichess_boundaries() {
        let class = |variant, time: Option<(u32, u32)>| {
            let even = |(base, increment)| TimeControl::even(Allowance { base, increment });
            serde_json::to_value(Category::of(variant, time.map(even))).unwrap()
        };
        for (name, least, most) in [
            ("ultra_bullet", (15, 0), (29, 0)),
            ("bullet", (30, 0), (139, 1)),
            ("blitz", (180, 0), (479, 0)),
            ("rapid", (0, 12), (1499, 0)),
            ("classical", (900, 15), (21_599, 0)),
            ("correspondence", (21_600, 0), (21_600, 600)),
        ] {
            assert_eq!(class(Variant::Standard, Some(least)), name);
            assert_eq!(class(Variant::Standard, Some(most)), name);
        }
        assert_eq!(class(Variant::Standard, None), "correspondence");
        assert_eq!(class(Variant::Crazyhouse, Some((180, 0))), "crazyhouse");
    }
}
