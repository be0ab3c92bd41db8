//! The criteria that ordinary tournaments seldom reach.

use fastrand::Rng;
use rookery_pairing::{Bye, Entry, Event, Outcome, next_round};

use crate::oracle::{Oracle, unordered};
use crate::simulation;

/// A last round after others that were paired by lot, which makes for awkward brackets.
fn awkward(seed: u64) -> Event {
    let dice = &mut Rng::with_seed(seed);
    let (players, done, draws) = (dice.usize(6..=10), dice.usize(2..=5), dice.f64());
    let mut event = simulation::field(players, done + 1);
    for round in 0..done {
        let mut order: Vec<_> = (0..players).collect();
        dice.shuffle(&mut order);
        for pair in order.chunks(2) {
            let outcome = if dice.f64() < draws {
                Outcome::Draw
            } else {
                [Outcome::Win, Outcome::Loss][dice.usize(..2)]
            };
            match *pair {
                [white, black] => event.record(round, (white, black), Some(outcome)),
                _ => event.players[pair[0]].set(round, Entry::Bye(Bye::Half)),
            }
        }
    }
    event
}

fn ours(event: &Event) -> Option<Vec<(usize, usize)>> {
    next_round(event).ok().map(|round| unordered(round.pairs))
}

#[test]
fn matching_gives_what_trying_every_pairing_gives() {
    for seed in 0..3000 {
        let event = awkward(seed);
        assert_eq!(ours(&event), Oracle::pair(&event, ""), "seed {seed}");
    }
}

/// In each of these rounds, the pairing would be another without that one rule.
#[test]
fn each_rule_that_later_ones_usually_hide_decides_a_round() {
    for (rule, seed) in
        [("C10", 9), ("C17", 1991), ("C8's count", 1), ("key 1", 82), ("key 3a", 1579)]
    {
        let event = awkward(seed);
        assert_eq!(ours(&event), Oracle::pair(&event, ""), "{rule}");
        assert_ne!(ours(&event), Oracle::pair(&event, rule), "{rule}");
    }
}

/// Two pairings are left, and each brings two up from the lower half: 6 and 9, or 7 and 8.
#[test]
fn of_two_equal_exchanges_the_one_with_the_highest_of_the_lower_half_is_taken() {
    let allowed = [(1, 4), (2, 5), (3, 8), (6, 7), (9, 10), (3, 6), (7, 9), (8, 10)];
    let all = (1..=10).flat_map(|one| (one + 1..=10).map(move |other| (one, other)));
    let forbidden: String = all
        .filter(|pair| !allowed.contains(pair))
        .map(|(one, other)| format!("XXP {one} {other}\n"))
        .collect();
    assert_eq!(ours(&crate::event(&forbidden, &["1500"; 10])), Some(allowed[..5].to_vec()));
}
