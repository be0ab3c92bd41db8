//! Accuracy as lichess computes it.

use super::Score;

/// From 0 to 100, for a move that lost this many points of win%.
pub fn move_accuracy(loss: f64) -> f64 {
    /// Allows for the engine's own error.
    const BONUS: f64 = 1.0;
    let fitted = 103.166_810_071_164_9 * (-0.043_544_153_867_539_51 * loss).exp();
    (fitted - 3.166_924_740_191_411 + BONUS).clamp(0.0, 100.0)
}

/// How much each move counts, given the score before the first move and after every move. A move
/// counts for more where the game swung around it.
pub(super) fn weights(scores: &[Score]) -> Vec<f64> {
    let chances: Vec<_> = scores.iter().map(|score| score.win_percent()).collect();
    let plies = chances.len().saturating_sub(1);
    let size = (plies / 10).clamp(2, 8);
    let window = |ply: usize| &chances[ply.saturating_sub(size - 2)..][..size];
    (0..plies).map(|ply| deviation(window(ply)).clamp(0.5, 12.0)).collect()
}

fn deviation(values: &[f64]) -> f64 {
    let count = values.len() as f64;
    let mean = values.iter().sum::<f64>() / count;
    (values.iter().map(|value| (value - mean) * (value - mean)).sum::<f64>() / count).sqrt()
}

/// The accuracy of at least one move, from each one's accuracy and weight. The harmonic half keeps
/// one blunder from vanishing among many good moves.
pub(super) fn overall(moves: impl Iterator<Item = (f64, f64)>) -> f64 {
    let (mut weighted, mut weights, mut reciprocals, mut count) = (0.0, 0.0, 0.0, 0.0);
    for (accuracy, weight) in moves {
        weighted += accuracy * weight;
        weights += weight;
        reciprocals += accuracy.max(1.0).recip();
        count += 1.0;
    }
    f64::midpoint(weighted / weights, count / reciprocals)
}
