//! How many engine processes this machine can hold.

use std::num::NonZeroUsize;

use sysinfo::System;

/// Stockfish 17 with its networks and its hash table, and a little to spare.
const BYTES_EACH: u64 = 300_000_000;

/// One for each core, in at most half of the memory of the machine or its container.
pub fn processes_that_fit() -> NonZeroUsize {
    let mut system = System::new();
    system.refresh_memory();
    let memory = system.cgroup_limits().map_or(system.total_memory(), |limit| limit.total_memory);
    that_fit(crate::cores(), memory)
}

fn that_fit(cores: NonZeroUsize, memory: u64) -> NonZeroUsize {
    let by_memory = usize::try_from(memory / 2 / BYTES_EACH).unwrap_or(usize::MAX);
    cores.min(NonZeroUsize::new(by_memory).unwrap_or(NonZeroUsize::MIN))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn memory_bounds_the_processes_as_cores_do() {
        let fit = |cores, megabytes: u64| {
            that_fit(NonZeroUsize::new(cores).unwrap(), megabytes << 20).get()
        };
        assert_eq!([fit(4, 256), fit(4, 1024), fit(4, 2048), fit(4, 16_384)], [1, 1, 3, 4]);
    }
}
