//! Sharing the positions of a pass among engines.

/// Gives each engine a stretch of the game to search backwards, so that what it learnt about one
/// position is in its hash table for the one before.
pub struct Lanes(Vec<Vec<usize>>);

impl Lanes {
    /// `positions` are in the game's order.
    pub fn new(positions: &[usize], count: usize) -> Self {
        let edge = |lane: usize| positions.len() * lane / count;
        Self((0..count).map(|lane| positions[edge(lane)..edge(lane + 1)].to_vec()).collect())
    }

    /// Makes a position the lane's next again.
    pub fn put_back(&mut self, lane: usize, position: usize) {
        self.0[lane].push(position);
    }

    /// The positions that no lane has taken yet.
    pub fn waiting(&self) -> impl Iterator<Item = usize> {
        self.0.iter().flatten().copied()
    }

    /// A lane that has run out takes over the earlier half of the longest.
    pub fn next(&mut self, lane: usize) -> Option<usize> {
        if self.0[lane].is_empty() {
            let longest = self.0.iter_mut().max_by_key(|stretch| stretch.len())?;
            self.0[lane] = longest.drain(..longest.len().div_ceil(2)).collect();
        }
        self.0[lane].pop()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_lane_goes_backwards_and_a_quick_one_helps_the_other() {
        let mut lanes = Lanes::new(&[0, 1, 2, 3, 4, 5, 6, 7, 8], 2);
        let order = [0, 1, 0, 0, 0, 0, 1, 0, 0, 1].map(|lane| lanes.next(lane));
        assert_eq!(order[..9], [3, 8, 2, 1, 0, 5, 7, 4, 6].map(Some));
        assert_eq!(order[9], None);
    }
}
