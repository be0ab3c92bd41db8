//! When a search must stop.

const NODES_BETWEEN_POLLS: u64 = 1_024;

pub struct Stopped;

pub struct Budget<'a> {
    spent: u64,
    max_nodes: u64,
    must_stop: &'a dyn Fn() -> bool,
}

impl<'a> Budget<'a> {
    pub const fn new(max_nodes: u64, must_stop: &'a dyn Fn() -> bool) -> Self {
        Self { spent: 0, max_nodes, must_stop }
    }

    /// Counts one node.
    pub fn spend(&mut self) -> Result<(), Stopped> {
        self.spent += 1;
        let is_polled = self.spent.is_multiple_of(NODES_BETWEEN_POLLS);
        if self.spent > self.max_nodes || is_polled && (self.must_stop)() {
            Err(Stopped)
        } else {
            Ok(())
        }
    }
}
