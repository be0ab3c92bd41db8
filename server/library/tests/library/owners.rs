//! Several people import and delete copies of a few games at random, and nobody loses anything.

use std::collections::BTreeSet;
use std::time::SystemTime;

use app::library::{Filter, LibraryId, Order, Owner, Selection};
use fastrand::Rng;
use rookery_library::UNDO_PERIOD;
use rules::pgn::PgnGame;

use crate::support::*;

const OWNERS: [Owner; 3] = [ANN, BOB, Owner::Club];

fn random_copy(rng: &mut Rng) -> PgnGame {
    let mut text = String::new();
    for (tag, values) in [
        ("White", &["Tal", "Tal", "Euwe"][..]),
        ("Date", &["2024.03.09", "2024-03-09", "9 March 2024"]),
        ("Event", &["", "?", "Open", "Final"]),
        ("Round", &["", "", "1", "2"]),
        ("WhiteElo", &["", "", "2700"]),
    ] {
        let value = values[rng.usize(..values.len())];
        text.extend((!value.is_empty()).then(|| format!("[{tag} \"{value}\"]\n")));
    }
    let note = ["", "", "{Mine}", "{Other}"][rng.usize(..4)];
    read(&format!("{text}\n1. e4 {note} e5 1-0")).remove(0)
}

/// Whether a game has every tag and note of another. Every date here is the same day.
fn says_all_of(game: &PgnGame, other: &PgnGame) -> bool {
    let mut tags = other.tags.iter().filter(|&(name, value)| name != "Date" && value != "?");
    tags.all(|(name, value)| game.tags.get(name) == Some(value))
        && (game.tree == other.tree || !other.is_annotated())
}

fn listed(club: &Club, filter: &Filter) -> Vec<LibraryId> {
    club.select(&Filter { order: Order::Ascending, ..filter.clone() }.into()).unwrap()
}

#[test]
fn everyone_gets_back_what_they_imported_whatever_the_others_do() {
    for seed in 0..12 {
        let (club, mut rng) = (Club::new(), Rng::with_seed(seed));
        let own = OWNERS.map(|owner| Filter {
            collection: Some(club.create_collection(owner, "Games").unwrap().id),
            ..Filter::default()
        });
        let mut imported: [Vec<PgnGame>; 3] = Default::default();
        for _ in 0..40 {
            let who = rng.usize(..3);
            let before = own.clone().map(|filter| club.text(filter));
            let in_all_games: BTreeSet<_> = listed(&club, &Filter::default()).into_iter().collect();
            match (rng.u8(..10), rng.choice(listed(&club, &own[who]))) {
                (0..2, Some(id)) => {
                    let gone = read(&club.game(id).unwrap().pgn).remove(0);
                    club.remove(OWNERS[who], own[who].collection, &Selection::Games(vec![id]))
                        .unwrap();
                    imported[who].retain(|game| !says_all_of(&gone, game));
                }
                (2, _) => drop(club.purge(SystemTime::now() + UNDO_PERIOD).unwrap()),
                _ => {
                    let games: Vec<_> =
                        (0..rng.usize(1..4)).map(|_| random_copy(&mut rng)).collect();
                    club.add(OWNERS[who], "Games", write(&games));
                    imported[who].extend(games);
                    let still = listed(&club, &Filter::default());
                    let others = (0..3).filter(|&other| other != who);
                    for id in others.flat_map(|other| listed(&club, &own[other])) {
                        assert!(
                            !in_all_games.contains(&id) || still.contains(&id),
                            "seed {seed}: {id} was hidden"
                        );
                    }
                }
            }
            let everything = read(&club.text(Filter::default()));
            for owner in 0..3 {
                let text = club.text(own[owner].clone());
                let held = read(&text);
                for game in &imported[owner] {
                    for view in [&held, &everything] {
                        assert!(
                            view.iter().any(|it| says_all_of(it, game)),
                            "seed {seed}: {}",
                            game.to_pgn()
                        );
                    }
                }
                assert!(
                    owner == who || text == before[owner],
                    "seed {seed}: another's games changed"
                );
            }
        }
    }
}

#[test]
fn another_spelling_of_a_time_and_a_dash_contradict_nothing() {
    let imported = |tag: &str, values: [&str; 2]| {
        let games = values.map(|value| format!("[{tag} \"{value}\"]\n{}", game("Ann", "1. e4 *")));
        Club::new().add(ANN, "Games", games.concat()).imported
    };
    let ten = "2024-03-09T10:00:00+01:00";
    assert_eq!(imported("EndDate", [ten, "Sat Mar 09 2024 10:00:00 GMT+0100 (CET)"]), 1);
    assert_eq!(imported("EndDate", [ten, "2024-03-09T10:00:30+01:00"]), 2);
    assert_eq!(imported("Round", ["-", "3"]), 1);
}
