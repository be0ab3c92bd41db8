//! Glicko-2 with lichess's constants: every game is rated alone, and doubt grows with real time.

use app::play::{ShownRating, Timestamp};
use skillratings::Outcomes;
use skillratings::glicko2::{Glicko2Config, Glicko2Rating, glicko2_rating_period};

const CONFIG: Glicko2Config = Glicko2Config { tau: 0.75, convergence_tolerance: 1e-6 };
/// Rating points in one unit of Glicko-2's own scale, which volatility is in.
const SCALE: f64 = 173.7178;
const PERIODS_PER_DAY: f64 = 0.21436;
const MILLIS_PER_DAY: f64 = 86_400_000.0;

const FLOOR: f64 = 400.0;
const MAX_STEP: f64 = 700.0;
const MIN_DEVIATION: f64 = 45.0;
const MAX_DEVIATION: f64 = 500.0;
const PROVISIONAL_DEVIATION: f64 = 110.0;
const MAX_VOLATILITY: f64 = 0.1;

#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Glicko {
    pub value: f64,
    pub deviation: f64,
    pub volatility: f64,
}

impl Glicko {
    pub const NEWCOMER: Self = Self { value: 1500.0, deviation: MAX_DEVIATION, volatility: 0.09 };

    pub fn shown(self) -> ShownRating {
        ShownRating {
            points: self.value.round() as u16,
            provisional: self.deviation >= PROVISIONAL_DEVIATION,
        }
    }

    /// The rating at `now` of someone who last played at `since`.
    pub fn rested(self, since: Timestamp, now: Timestamp) -> Self {
        let days = (now.0 - since.0).max(0) as f64 / MILLIS_PER_DAY;
        Self { deviation: self.deviation_after(days * PERIODS_PER_DAY).min(MAX_DEVIATION), ..self }
    }

    /// The rating after one game. A team game counts as one against a player who is as far from
    /// this one as the teams' means are apart, and as uncertain as the other players are.
    pub fn after(self, outcome: Outcomes, partners: &[Self], opponents: &[Self]) -> Self {
        let own_team = mean(partners.iter().chain([&self]).map(|player| player.value));
        let other_team = mean(opponents.iter().map(|player| player.value));
        let variances = partners.iter().chain(opponents).map(|player| player.deviation.powi(2));
        let opponent = Glicko2Rating {
            rating: self.value + other_team - own_team,
            deviation: mean(variances).sqrt(),
            volatility: self.volatility,
        };
        // The crate adds one rating period's doubt to each update. `rested` does that by the
        // calendar, so the period is taken off beforehand.
        let player = Glicko2Rating {
            rating: self.value,
            deviation: self.deviation_after(-1.0),
            volatility: self.volatility,
        };
        let next = glicko2_rating_period(&player, &[(opponent, outcome)], &CONFIG);
        Self {
            value: next.rating.clamp(self.value - MAX_STEP, self.value + MAX_STEP).max(FLOOR),
            deviation: next.deviation.clamp(MIN_DEVIATION, MAX_DEVIATION),
            volatility: next.volatility.min(MAX_VOLATILITY),
        }
    }

    fn deviation_after(self, periods: f64) -> f64 {
        (self.deviation.powi(2) + periods * (self.volatility * SCALE).powi(2)).sqrt()
    }
}

fn mean(values: impl Iterator<Item = f64>) -> f64 {
    let (sum, count) = values.fold((0.0, 0.0), |(sum, count), value| (sum + value, count + 1.0));
    sum / count
}

#[cfg(test)]
mod tests {
    use Outcomes::{DRAW, LOSS, WIN};

    use super::*;

    const fn glicko(value: f64, deviation: f64, volatility: f64) -> Glicko {
        Glicko { value, deviation, volatility }
    }

    /// The values that scalachess's tests expect, and two newcomers by the published formulas.
    #[test]
    fn single_games_give_the_reference_values() {
        let (even, new) = (glicko(1500.0, 350.0, 0.06), Glicko::NEWCOMER);
        let (weaker, stronger) = (glicko(1400.0, 79.0, 0.06), glicko(1550.0, 110.0, 0.065));
        for (player, outcome, opponent, value, deviation) in [
            (even, WIN, even, 1662.21, 290.2305),
            (even, LOSS, even, 1337.79, 290.2305),
            (even, DRAW, even, 1500.0, 290.2305),
            (weaker, WIN, stronger, 1422.63, 77.4956),
            (stronger, LOSS, weaker, 1506.32, 105.8706),
            (weaker, LOSS, stronger, 1389.99, 77.4956),
            (stronger, WIN, weaker, 1568.90, 105.8706),
            (new, WIN, new, 1741.48, 396.69),
        ] {
            let next = player.after(outcome, &[], &[opponent]);
            assert!((next.value - value).abs() < 0.01, "{next:?} for {value}");
            assert!((next.deviation - deviation).abs() < 0.01, "{next:?} for {deviation}");
        }
        for (outcome, volatility) in [(WIN, 0.059_999_3), (DRAW, 0.059_997_7)] {
            assert!((even.after(outcome, &[], &[even]).volatility - volatility).abs() < 1e-7);
        }
    }

    #[test]
    fn a_rating_stays_within_its_bounds() {
        let (master, novice) = (glicko(2800.0, 45.0, 0.1), glicko(410.0, 500.0, 0.09));
        assert_eq!(novice.after(WIN, &[], &[master]).value, 1110.0);
        assert_eq!(novice.after(LOSS, &[], &[novice]).value, 400.0);
        assert_eq!(master.after(DRAW, &[], &[master]).deviation, 45.0);
        assert_eq!(master.after(LOSS, &[], &[novice]).volatility, 0.1);
    }

    #[test]
    fn a_year_away_makes_a_rating_provisional_again() {
        let (regular, year) = (glicko(1800.0, 60.0, 0.06), Timestamp(365 * 86_400_000));
        let rested = regular.rested(Timestamp(0), year);
        assert!((rested.deviation - 110.0).abs() < 0.01, "{rested:?}");
        assert!(!regular.shown().provisional);
        assert!(regular.rested(Timestamp(-86_400_000), year).shown().provisional);
        assert_eq!(regular.rested(year, Timestamp(0)), regular);
        assert_eq!(Glicko::NEWCOMER.rested(Timestamp(0), year), Glicko::NEWCOMER);
    }

    #[test]
    fn a_team_game_is_judged_by_the_teams_means() {
        let at = |value| glicko(value, 80.0, 0.06);
        let gain = |own, partner| {
            at(own).after(WIN, &[at(partner)], &[at(1400.0), at(1600.0)]).value - own
        };
        let level = at(1500.0).after(WIN, &[], &[at(1500.0)]).value - 1500.0;
        assert!((gain(1000.0, 2000.0) - level).abs() < 1e-6);
        assert!((gain(2000.0, 1000.0) - level).abs() < 1e-6);
        assert!(gain(1500.0, 2000.0) < level && level < gain(1500.0, 1000.0));
    }
}
