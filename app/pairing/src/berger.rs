//! Round robins, by the Berger tables.

use crate::{Round, Unpairable};

/// In an odd field each player rests once.
pub const fn rounds(players: usize, cycles: usize) -> usize {
    cycles * (players + players % 2).saturating_sub(1)
}

/// The round after the first `done`. Its bye is a rest, which is worth nothing.
pub fn round(players: usize, cycles: usize, done: usize) -> Result<Round, Unpairable> {
    if players < 2 {
        return Err(Unpairable::TooFew);
    } else if done >= rounds(players, cycles) {
        return Err(Unpairable::Over(done));
    }
    let last = rounds(players, 1);
    let (cycle, mut index) = (done / last, done % last);
    // The first cycle's last two rounds change places, or some would have one colour thrice running.
    if cycles > 1 && cycle == 0 && last > 1 && index + 2 >= last {
        index = 2 * last - 3 - index;
    }
    let pivot = index * last.div_ceil(2) % last;
    let first = if index % 2 == 0 { (pivot, last) } else { (last, pivot) };
    let others =
        (1..last.div_ceil(2)).map(|step| ((pivot + step) % last, (pivot + last - step) % last));
    let pairs = (last < players).then_some(first).into_iter().chain(others);
    let pairs =
        pairs.map(|(white, black)| if cycle % 2 == 0 { (white, black) } else { (black, white) });
    Ok(Round { pairs: pairs.collect(), bye: (last == players).then_some(pivot) })
}
