//! The geometry of a rating graph.

/// The most lines that are drawn across a graph.
const MAX_RULES: u16 = 5;

/// Ratings in order, one step for each game, placed in a box of 100 by 100 with y downwards.
#[derive(Debug, Clone, PartialEq)]
pub struct Graph {
    pub points: Vec<(f32, f32)>,
    /// Round ratings and their heights, from the top edge to the bottom one.
    pub rules: Vec<(u16, f32)>,
}

impl Graph {
    /// `None` until there are two ratings to join.
    pub fn of(ratings: &[u16]) -> Option<Self> {
        let steps = ratings.len().checked_sub(1).filter(|&steps| steps > 0)?;
        let (least, most) = (*ratings.iter().min()?, *ratings.iter().max()?);
        let bounds = |gap: u16| (least / gap * gap, (most / gap + 1).saturating_mul(gap), gap);
        let (bottom, top, gap) = [10, 25, 50, 100, 200, 500, 1000]
            .map(bounds)
            .into_iter()
            .find(|(bottom, top, gap)| (top - bottom) / gap < MAX_RULES)
            .unwrap_or(bounds(2000));
        let height = |rating: u16| 100.0 * f32::from(top - rating) / f32::from(top - bottom);
        let point = |(step, &rating)| (100.0 * step as f32 / steps as f32, height(rating));
        let rules = (bottom..=top).rev().step_by(gap.into());
        Some(Self {
            points: ratings.iter().enumerate().map(point).collect(),
            rules: rules.map(|rating| (rating, height(rating))).collect(),
        })
    }

    /// The index of the point nearest to a place across the box, from 0 to 1.
    pub fn nearest(&self, across: f64) -> usize {
        (across.clamp(0.0, 1.0) * (self.points.len() - 1) as f64).round() as usize
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn ratings_span_the_box_between_round_rules() {
        let graph = Graph::of(&[1500, 1741, 1650]).unwrap();
        assert_eq!(
            graph.rules.iter().map(|rule| rule.0).collect::<Vec<_>>(),
            [1800, 1700, 1600, 1500]
        );
        assert_eq!((graph.points[0], graph.points[2]), ((0.0, 100.0), (100.0, 50.0)));
        assert_eq!([-1.0, 0.2, 0.3, 0.9].map(|across| graph.nearest(across)), [0, 0, 1, 2]);
    }

    #[test]
    fn any_two_ratings_make_a_graph_and_one_does_not() {
        assert_eq!((Graph::of(&[]), Graph::of(&[1500])), (None, None));
        for other in (400..4000).step_by(25) {
            let Graph { points, rules } = Graph::of(&[1500, other]).unwrap();
            assert!((2..=5).contains(&rules.len()), "{other}");
            assert!(points.iter().all(|(_, y)| (0.0..=100.0).contains(y)), "{other}");
        }
    }
}
