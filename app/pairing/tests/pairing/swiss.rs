use std::collections::HashSet;

use fastrand::Rng;
use rookery_pairing::dutch::{ColorRule, Obstacle, Referee, pair_anyhow};
use rookery_pairing::{Bye, Entry, Outcome, Unpairable, next_round};

use crate::{event, simulation};

#[test]
fn no_pair_meets_twice_nobody_has_a_second_bye_and_colours_stay_within_bounds() {
    let mut paired = 0;
    for seed in 0..150 {
        let dice = &mut Rng::with_seed(seed);
        let (players, rounds) = (dice.usize(4..40), dice.usize(3..10));
        let mut event = simulation::field(players, rounds);
        while let Ok(round) = next_round(&event) {
            let done = event.rounds_paired();
            let seated: HashSet<_> = round
                .pairs
                .iter()
                .flat_map(|&(one, other)| [one, other])
                .chain(round.bye)
                .collect();
            assert_eq!(
                seated,
                (0..players).filter(|&one| event.players[one].rounds.len() <= done).collect()
            );
            assert_eq!(seated.len(), 2 * round.pairs.len() + round.bye.iter().len());
            simulation::play(&mut event, &round, dice);
            paired += 1;
        }
        for player in &event.players {
            let games: Vec<_> = player.rounds.iter().filter_map(|entry| entry.game()).collect();
            assert_eq!(
                games.len(),
                games.iter().map(|game| game.0).collect::<HashSet<_>>().len(),
                "seed {seed}"
            );
            assert!(
                player.rounds.iter().filter(|&&entry| entry == Entry::Bye(Bye::Paired)).count()
                    <= 1,
                "seed {seed}"
            );
            // The last round may ask more of those who meet a topscorer.
            let colors: Vec<i32> = player
                .entries(rounds - 1)
                .filter_map(Entry::game)
                .map(|game| game.1.fold_wb(1, -1))
                .collect();
            assert!(
                colors.windows(3).all(|three| three.iter().sum::<i32>().abs() < 3),
                "seed {seed}"
            );
            assert!(
                (0..=colors.len()).all(|some| colors[..some].iter().sum::<i32>().abs() <= 2),
                "seed {seed}"
            );
        }
    }
    assert!(paired > 700);
}

#[test]
fn with_no_legal_pairing_the_organiser_can_have_the_least_bad_and_is_told_what_it_breaks() {
    let mut stuck =
        event("XXR 5\nXXP 1 3", &["2000 2w1 4b1", "1900 1b0 3w1", "1800 4w1 2b0", "1700 3b0 1w0"]);
    assert_eq!(next_round(&stuck), Err(Unpairable::NoLegalPairing));
    let round = pair_anyhow(&stuck).unwrap();
    round.pairs.iter().for_each(|&pair| stuck.record(2, pair, None));
    let referee = Referee::of(&stuck, 2);
    assert!(
        round
            .pairs
            .iter()
            .all(|&(white, black)| referee.obstacle(white, black) == Some(Obstacle::MetBefore))
    );
    assert_eq!(next_round(&stuck), Err(Unpairable::Unfinished(3)));
}

#[test]
fn the_reasons_name_the_score_groups_and_whom_the_higher_player_could_not_meet() {
    let mut event = event("XXR 4", &["2000 3w=", "1900 4b0", "1800 1b=", "1700 2w1"]);
    let round = next_round(&event).unwrap();
    assert_eq!(round.pairs, [(2, 3), (1, 0)]);
    event.record(1, (2, 3), Some(Outcome::Win));
    event.record(1, (1, 0), None);
    let reasons = Referee::of(&event, 1).reasons((1, 0), |player| player + 1).unwrap();
    assert_eq!(reasons.sides, [(1, 1, 1, 2), (2, 0, 1, 1)]);
    assert_eq!(
        (reasons.barred, reasons.colors),
        (vec![(3, Obstacle::MetBefore)], Some(ColorRule::Due))
    );
}
