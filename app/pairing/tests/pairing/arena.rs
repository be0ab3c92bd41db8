use fastrand::Rng;
use rookery_pairing::Outcome::{self, Draw, Loss, Win};
use rookery_pairing::arena::{Game, Waiting, pair, performance, sheet};
use rules::Color;

fn games(results: &[(Outcome, u32)], is_berserk: bool) -> Vec<Game> {
    results
        .iter()
        .map(|&(outcome, plies)| Game { outcome, plies, is_berserk, opponent_rating: 1500 })
        .collect()
}

#[test]
fn streaks_double_short_draws_count_for_nothing_and_berserk_adds_one() {
    let results = [
        (Win, 13),
        (Win, 14),
        (Win, 40),
        (Draw, 20),
        (Loss, 9),
        (Draw, 59),
        (Draw, 60),
        (Win, 30),
        (Draw, 19),
    ];
    assert_eq!(sheet(&games(&results, false)), [2, 2, 4, 2, 0, 0, 1, 2, 0]);
    assert_eq!(sheet(&games(&results[..3], true)), [2, 3, 5]);
    assert_eq!(performance(&games(&results[2..6], false)), Some(1500));
    assert_eq!(performance(&games(&[(Win, 0), (Loss, 1)], false)), None);
}

fn newcomers(ratings: &[u16]) -> Vec<Waiting> {
    ratings
        .iter()
        .enumerate()
        .map(|(id, &rating)| Waiting { id, rank: id + 1, rating, ..Waiting::default() })
        .collect()
}

#[test]
fn neighbours_meet_at_the_start_and_a_bot_sits_out_for_a_person() {
    assert_eq!(pair(&newcomers(&[1900, 1850, 1300, 1200]), 4), [(1, 0), (3, 2)]);
    let mut three = newcomers(&[1900, 1850, 900]);
    three[1].is_bot = true;
    assert_eq!(pair(&three, 3), [(2, 0)]);
}

/// An hour of games of one to six minutes, paired every few seconds.
#[test]
fn in_a_small_field_nobody_waits_long_and_opponents_change() {
    for players in 2..=8 {
        let (mut all, dice) = (newcomers(&vec![1500; players]), &mut Rng::with_seed(7));
        let (mut free_at, mut waited) = (vec![0; players], 0);
        for now in (0..3600).step_by(3) {
            let free = all.iter().filter(|one| free_at[one.id] <= now);
            let waiting: Vec<_> =
                free.map(|one| Waiting { seconds: now - free_at[one.id], ..one.clone() }).collect();
            let pairs = pair(&waiting, players);
            let left = waiting.iter().filter(|one| {
                pairs.iter().all(|&(white, black)| one.id != white && one.id != black)
            });
            assert!(
                left.filter(|one| one.seconds > 42).count() <= 1,
                "two wait long among {players}"
            );
            for (white, black) in pairs {
                waited += 2 * now - free_at[white] - free_at[black];
                (free_at[white], free_at[black]) = [now + dice.u32(60..360); 2].into();
                all[white].games.push((black, Color::White));
                all[black].games.push((white, Color::Black));
            }
        }
        assert!(waited < 3600 * players as u32 * 2 / 5, "{players}: {waited}");
        for one in &all {
            let met: std::collections::HashSet<_> = one.games.iter().map(|game| game.0).collect();
            assert!(2 * met.len() >= players - 1, "{players}: {:?}", one.games);
        }
    }
}
