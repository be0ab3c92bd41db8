//! The scale of a heatmap, and the drawing of a piece's path.

use std::ops::RangeInclusive;

use rules::heat::{Counts, Journey};
use rules::{ByColor, Color};

use crate::geometry::{Point, View};

/// The shades above zero. More could not be told apart.
pub const SHADES: u32 = 5;

/// Divides the counts from 1 to the highest into equal bands, each with a shade of its own.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Scale {
    highest: u32,
}

impl Scale {
    pub fn of(counts: &Counts) -> Self {
        Self { highest: counts.iter().copied().max().unwrap_or(0) }
    }

    /// 0 for a count of none, and [`SHADES`] for the highest.
    pub fn shade(self, count: u32) -> u32 {
        (u64::from(count) * u64::from(SHADES)).div_ceil(self.highest.max(1).into()) as u32
    }

    /// Each shade in use above 0, with its counts.
    pub fn bands(self) -> impl Iterator<Item = (u32, RangeInclusive<u32>)> {
        let top =
            move |shade| (u64::from(self.highest) * u64::from(shade) / u64::from(SHADES)) as u32;
        let all = (1..=SHADES).map(move |shade| (shade, top(shade - 1) + 1..=top(shade)));
        all.filter(|(_, counts)| !counts.is_empty())
    }
}

/// Who has more pieces bearing on a square.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Control {
    Nobody,
    Even,
    Lead(Color, usize),
}

impl Control {
    /// Every shade, for a legend.
    pub const KEYS: [Self; 7] = [
        Self::Lead(Color::White, 3),
        Self::Lead(Color::White, 2),
        Self::Lead(Color::White, 1),
        Self::Even,
        Self::Lead(Color::Black, 1),
        Self::Lead(Color::Black, 2),
        Self::Lead(Color::Black, 3),
    ];

    pub const fn of(ByColor { white, black }: ByColor<usize>) -> Self {
        match white.abs_diff(black) {
            0 if white == 0 => Self::Nobody,
            0 => Self::Even,
            lead => Self::Lead(Color::from_white(white > black), lead),
        }
    }

    /// The CSS class of its shade.
    pub fn class(self) -> String {
        match self {
            Self::Nobody => "shade-0".into(),
            Self::Even => "contested".into(),
            Self::Lead(side, lead) => format!("by-{side} lead-{}", lead.min(3)),
        }
    }

    /// What says the same without colour.
    pub fn sign(self) -> Option<String> {
        match self {
            Self::Nobody => None,
            Self::Even => Some("=".into()),
            Self::Lead(_, lead) => Some(lead.to_string()),
        }
    }
}

/// One move of a piece, in hundredths of a square.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Hop {
    /// An SVG path. It bows to its left, so that the way there and the way back lie apart.
    pub curve: String,
    /// Where its number goes.
    pub middle: (i32, i32),
    pub ply: usize,
}

/// The moves of a journey. A hop that is made again bows further, so that none hides another.
pub fn hops(journey: &Journey, view: View) -> Vec<Hop> {
    let ends: Vec<_> =
        journey.stays.windows(2).map(|pair| (pair[0].square, pair[1].square)).collect();
    let hop = |(index, &(from, to))| {
        let repeats = ends[..index].iter().filter(|&&earlier| earlier == (from, to)).count();
        let (tail, tip) = (view.centre(from), view.centre(to));
        let (dx, dy) = (tip.x - tail.x, tip.y - tail.y);
        let bow = (0.18 + 0.14 * repeats.min(2) as f64) / dx.hypot(dy);
        let aside = |times: f64| {
            hundredths(Point {
                x: tail.x + dx / 2.0 + dy * bow * times,
                y: tail.y + dy / 2.0 - dx * bow * times,
            })
        };
        // A quadratic curve passes halfway to its control point.
        let ((x0, y0), (x1, y1), (x2, y2)) = (hundredths(tail), aside(2.0), hundredths(tip));
        Hop {
            curve: format!("M{x0} {y0}Q{x1} {y1} {x2} {y2}"),
            middle: aside(1.0),
            ply: journey.stays[index + 1].plies.start,
        }
    };
    ends.iter().enumerate().map(hop).collect()
}

pub fn hundredths(Point { x, y }: Point) -> (i32, i32) {
    ((x * 100.0).round() as i32, (y * 100.0).round() as i32)
}

#[cfg(test)]
mod tests {
    use rules::Square;
    use rules::heat::Journeys;

    use super::*;

    #[test]
    fn the_legend_names_exactly_the_counts_of_each_shade() {
        for highest in 0..60 {
            let scale = Scale::of(&[highest; 64]);
            let listed = scale.bands().flat_map(|(shade, counts)| counts.map(move |n| (n, shade)));
            assert!(listed.eq((1..=highest).map(|count| (count, scale.shade(count)))), "{highest}");
            assert_eq!(scale.shade(0), 0);
        }
    }

    #[test]
    fn a_contested_square_is_not_one_that_nobody_attacks() {
        let control =
            [(0, 0), (2, 2), (1, 5)].map(|(white, black)| Control::of(ByColor { white, black }));
        assert_eq!(control, [Control::Nobody, Control::Even, Control::Lead(Color::Black, 4)]);
    }

    #[test]
    fn hops_over_the_same_ground_lie_apart() {
        let pgn = "1. Nf3 Nf6 2. Ng1 Ng8 3. Nf3 *";
        let tree = rules::pgn::read(pgn).next().unwrap().unwrap().tree;
        let moves: Vec<_> = tree.main_line().map(|node| tree[node].played()).collect();
        let journeys = Journeys::of(tree.start(), &moves);
        let hops = hops(&journeys.all()[journeys.on(Square::G1, 0).unwrap()], View(Color::White));
        assert_eq!(hops.iter().map(|hop| hop.ply).collect::<Vec<_>>(), [1, 3, 5]);
        assert!(hops[0].curve.starts_with("M650 750Q") && hops[0].curve.ends_with(" 550 550"));
        assert!(hops[0].middle != hops[1].middle && hops[0].middle != hops[2].middle);
    }
}
