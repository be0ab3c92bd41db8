use std::collections::HashSet;

use rookery_pairing::berger::{round, rounds};

#[test]
fn six_players_follow_the_published_table() {
    let text = |done| {
        round(6, 1, done)
            .unwrap()
            .pairs
            .iter()
            .map(|(white, black)| format!("{}-{}", white + 1, black + 1))
            .collect::<Vec<_>>()
            .join(" ")
    };
    assert_eq!(
        [0, 1, 2, 3, 4].map(text),
        ["1-6 2-5 3-4", "6-4 5-3 1-2", "2-6 3-1 4-5", "6-5 1-4 2-3", "3-6 4-2 5-1"]
    );
    assert!(round(6, 1, 5).is_err());
}

#[test]
fn all_meet_all_once_a_cycle_and_nobody_in_an_even_field_has_one_colour_thrice() {
    for (players, cycles) in (2..=16).flat_map(|players| [(players, 1), (players, 2)]) {
        let all: Vec<_> = (0..rounds(players, cycles))
            .map(|done| round(players, cycles, done).unwrap())
            .collect();
        let games = all.iter().flat_map(|round| &round.pairs);
        let distinct: HashSet<_> =
            games
                .clone()
                .map(|&(white, black)| {
                    if cycles == 1 { (white.min(black), white.max(black)) } else { (white, black) }
                })
                .collect();
        assert_eq!(
            [distinct.len(), games.clone().count()],
            [cycles * players * (players - 1) / 2; 2]
        );
        assert_eq!(
            all.iter().filter_map(|round| round.bye).collect::<HashSet<_>>().len(),
            players * (players % 2)
        );
        for one in (0..players).filter(|_| players % 2 == 0 && players > 4) {
            let whites: Vec<_> = games
                .clone()
                .filter(|&&(white, black)| one == white || one == black)
                .map(|&(white, _)| one == white)
                .collect();
            assert!(
                whites.windows(3).all(|three| three != [three[0]; 3]),
                "{players} players, {cycles} cycles"
            );
        }
    }
}
