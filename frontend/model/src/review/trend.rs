//! The chart of accuracy over time, in a box of 100 by 100 measured from the left and the top.

#[derive(Debug, Clone, PartialEq)]
pub struct Trend {
    /// The accuracy at the bottom edge. At the top it is 100.
    pub floor: u32,
    /// How far down each value is. Each stands in the middle of a column of its own.
    pub downs: Vec<f64>,
}

impl Trend {
    pub fn of(accuracies: &[f64]) -> Self {
        let lowest = accuracies.iter().copied().fold(100.0, f64::min);
        // A multiple of 20, so that the middle line is a round number too.
        let floor = ((lowest - 5.0) / 20.0) as u32 * 20;
        let down = |accuracy: &f64| 100.0 * (100.0 - accuracy) / f64::from(100 - floor);
        Self { floor, downs: accuracies.iter().map(down).collect() }
    }

    /// The `points` of an SVG polyline.
    pub fn points(&self) -> String {
        let column = 100.0 / self.downs.len() as f64;
        let point = |(index, down): (usize, &f64)| {
            format!("{:.1},{down:.1} ", (index as f64 + 0.5) * column)
        };
        self.downs.iter().enumerate().map(point).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_scale_starts_below_the_lowest_value() {
        let trend = Trend::of(&[70.0, 100.0]);
        assert_eq!((trend.floor, trend.points().as_str()), (60, "25.0,75.0 75.0,0.0 "));
        assert_eq!([Trend::of(&[100.0]).floor, Trend::of(&[0.0]).floor], [80, 0]);
    }
}
