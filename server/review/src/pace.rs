//! How fast the engines are searching, so that a quick machine can look deeper in the same time.

use std::time::Duration;

#[derive(Debug, Default)]
pub struct Pace {
    nodes: u64,
    /// Summed over the engines.
    spent: Duration,
    /// The nodes of the searches that have not ended.
    promised: u64,
}

impl Pace {
    pub const fn begin(&mut self, nodes: u64) {
        self.promised += nodes;
    }

    pub fn record(&mut self, nodes: u64, took: Duration) {
        self.promised = self.promised.saturating_sub(nodes);
        self.nodes += nodes;
        self.spent += took;
    }

    /// The further nodes that, at the speed so far, fit in what is left of the engines' time.
    pub fn nodes_within(&self, allowance: Duration) -> u64 {
        let left = allowance.saturating_sub(self.spent);
        let affordable = (self.nodes as f64 * left.div_duration_f64(self.spent)) as u64;
        affordable.saturating_sub(self.promised)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn what_is_left_is_counted_at_the_speed_so_far() {
        let (mut pace, seconds) = (Pace::default(), Duration::from_secs);
        assert_eq!(pace.nodes_within(seconds(10)), 0);
        pace.record(1_000, seconds(2));
        assert_eq!(pace.nodes_within(seconds(10)), 4_000);
        pace.begin(1_000);
        assert_eq!(pace.nodes_within(seconds(10)), 3_000);
        pace.record(1_000, seconds(9));
        assert_eq!(pace.nodes_within(seconds(10)), 0);
    }
}
