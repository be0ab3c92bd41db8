//! Whether a measure has stopped growing.

pub const SAMPLES: usize = 100;
/// The first fifth of the run fills caches and pools. The second is compared with the last.
const FIFTH: usize = SAMPLES / 5;
const GROWTH_ALLOWED: f64 = 1.1;

pub fn medians(samples: &[f64]) -> Vec<f64> {
    let median = |fifth: &[f64]| {
        let mut values = fifth.to_vec();
        values.sort_by(f64::total_cmp);
        values[FIFTH / 2]
    };
    samples.chunks(FIFTH).map(median).collect()
}

pub fn is_flat(medians: &[f64], noise: f64) -> bool {
    medians[4] <= medians[1] * GROWTH_ALLOWED + noise
}

#[test]
fn a_leak_of_one_task_in_twenty_visits_is_not_flat_but_warming_up_and_spikes_are() {
    let verdict = |tasks_after: fn(f64) -> f64| {
        let samples: Vec<_> = (1..=SAMPLES).map(|n| tasks_after(n as f64 * 6.0)).collect();
        is_flat(&medians(&samples), 5.0)
    };
    assert!(!verdict(|seconds| 60.0 + seconds / 20.0));
    assert!(verdict(|seconds| 30.0 + seconds.min(40.0)));
    assert!(verdict(|seconds| if seconds % 60.0 == 0.0 { 200.0 } else { 60.0 }));
}
