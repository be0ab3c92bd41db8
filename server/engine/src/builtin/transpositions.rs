//! What one search has learnt about positions that it may meet again.

use rules::Move;

const MAX_SLOTS: u64 = 1 << 17;

#[derive(Clone, Copy)]
pub struct Entry {
    pub key: u64,
    pub best: Move,
    pub depth: u8,
    /// The true score lies between these two.
    pub at_least: i32,
    pub at_most: i32,
}

pub struct Transpositions(Vec<Option<Entry>>);

impl Transpositions {
    /// Most nodes are leaves, which are not stored.
    pub fn for_nodes(nodes: u64) -> Self {
        Self(vec![None; (nodes / 2).clamp(1, MAX_SLOTS).next_power_of_two() as usize])
    }

    pub fn get(&self, key: u64) -> Option<Entry> {
        self.0[self.slot(key)].filter(|entry| entry.key == key)
    }

    pub fn put(&mut self, entry: Entry) {
        let slot = self.slot(entry.key);
        self.0[slot] = Some(entry);
    }

    const fn slot(&self, key: u64) -> usize {
        key as usize & (self.0.len() - 1)
    }
}
