use app::library::{Filter, Selection};
use app::{GameId, PersonId};

use crate::support::*;

const BARE: &str = "1. e4 e5 1-0";
const PRAISED: &str = "1. e4 {Best by test} e5 1-0";
const DOUBTED: &str = "1. e4 e5 $6 (1... c5) 1-0";

#[test]
fn a_copy_is_a_duplicate_unless_its_moves_differ_or_a_tag_contradicts() {
    let club = Club::new();
    let original = "[Event \"A\"][Date \"2020.01.01\"][White \"W\"][Black \"B\"]\n1. e4 1-0\n";
    club.add(ANN, "Games", original);
    for (old, new, imported) in [
        ("[Event \"A\"]", "[Event \"?\"][Round \"3\"]", 0),
        ("[Event \"A\"]", "[Event \"B\"]", 1),
        ("[Event \"A\"]", "[Event \"A\"][Round \"4\"]", 1),
        ("2020.01.01", "1 January 2020", 0),
        ("1. e4", "1.e2-e4", 0),
        ("2020", "2021", 1),
        ("\"W\"", "\"X\"", 1),
        ("\"B\"", "\"X\"", 1),
        ("e4", "e4 e5", 1),
        ("1-0", "0-1", 1),
        ("[Event \"A\"]", "[FEN \"4k3/8/8/8/8/8/4P3/4K3 w - - 0 1\"]", 1),
        ("[Event \"A\"]", "[Variant \"Crazyhouse\"]", 1),
    ] {
        let report = club.add(ANN, "Games", original.replace(old, new));
        assert_eq!((report.imported, report.duplicates), (imported, 1 - imported), "{new}");
    }
}

#[test]
fn a_duplicate_is_stored_once_and_joins_the_collection() {
    let club = Club::new();
    let anns = club.add(ANN, "Games", game("Tal", BARE).repeat(2));
    assert_eq!((anns.imported, anns.duplicates, anns.only_game), (1, 1, None));
    let bobs = club.add(BOB, "Games", game("Tal", BARE));
    assert_eq!((bobs.imported, bobs.duplicates), (0, 1));
    assert_eq!(club.page(&within(&anns)).unwrap().rows[0].id, bobs.only_game.unwrap());
    assert_eq!(club.page(&within(&bobs)).unwrap().total, 1);
    assert_eq!(club.sizes(), (1, 1, 1));
}

#[test]
fn the_annotated_copy_is_the_one_shown_in_either_order_and_in_one_file_or_two() {
    for [first, second] in [[BARE, PRAISED], [PRAISED, BARE]] {
        let [first, second] = [first, second].map(|moves| game("Tal", moves));
        for files in [vec![first.clone() + &second], vec![first, second]] {
            let club = Club::new();
            let duplicates = files.iter().map(|file| club.add(ANN, "Games", file).duplicates);
            assert_eq!(duplicates.sum::<u64>(), 1);
            assert_eq!(club.sizes(), (1, 1, 1));
            assert!(club.text(Filter::default()).contains("Best by test"));
        }
    }
}

#[test]
fn differently_annotated_copies_are_both_kept_and_counted_once() {
    let club = Club::new();
    let file = [PRAISED, DOUBTED, BARE].map(|moves| game("Tal", moves)).concat();
    let report = club.add(ANN, "Games", &file);
    assert_eq!((report.imported, report.duplicates, report.annotated_duplicates), (1, 2, 1));
    assert_eq!(club.add(ANN, "Games", &file).annotated_duplicates, 0);
    assert_eq!(club.sizes(), (2, 2, 1));
    assert_eq!(club.text(Filter::default()), write(&read(&file)[..2]));
}

#[test]
fn each_collection_keeps_the_copy_that_its_owner_brought() {
    let club = Club::new();
    let anns = club.add(ANN, "Games", game("Tal", PRAISED));
    let bobs = club.add(BOB, "Games", game("Tal", BARE));
    assert_eq!(club.text(within(&anns)), write(&read(&game("Tal", PRAISED))));
    assert_eq!(club.text(within(&bobs)), write(&read(&game("Tal", BARE))));

    club.remove(ANN, None, &Filter::default().into()).unwrap();
    assert_eq!(club.text(Filter::default()), club.text(within(&bobs)));
}

#[test]
fn removing_a_game_does_not_uncover_its_bare_copy() {
    let club = Club::new();
    club.add(ANN, "Games", game("Tal", BARE));
    let shown = club.add(ANN, "Games", game("Tal", PRAISED)).only_game.unwrap();
    assert_eq!(club.remove(ANN, None, &Selection::Games(vec![shown])).unwrap().games, 1);
    assert_eq!(club.sizes(), (0, 0, 0));
}

#[test]
fn a_removed_game_is_new_again_and_may_come_back_corrected() {
    let club = Club::new();
    let first = club.add(ANN, "Games", game("Tal", BARE));
    club.remove(ANN, None, &Filter::default().into()).unwrap();
    assert_eq!(club.add(ANN, "Games", game("Tal", BARE)), first);

    let removal = club.remove(ANN, None, &Filter::default().into()).unwrap();
    assert_eq!(club.add(ANN, "Games", game("Tal", BARE).replace("Open", "Final")).imported, 1);
    assert!(!club.text(Filter::default()).contains("Open"));
    club.undo(ANN, removal.undo).unwrap();
    assert_eq!(club.sizes(), (2, 2, 2));
}

#[test]
fn games_played_here_are_each_their_own_and_are_added_once() {
    let club = Club::new();
    let played = &read(&game("Ann", BARE))[0];
    let [first, second]: [GameId; 2] = ["bcdfghjk", "lmnpqrst"].map(|id| id.parse().unwrap());
    let id = club.add_played(first, played, &[PersonId(1), PersonId(2)]).unwrap();
    assert_eq!(club.add_played(first, played, &[PersonId(1), PersonId(2)]).unwrap(), id);
    club.add_played(second, played, &[PersonId(1), PersonId(1)]).unwrap();
    assert_eq!(club.sizes(), (2, 2, 2));
    assert_eq!(club.game(id).unwrap().row.played, Some(first));
    let sizes: Vec<_> = club.collections().unwrap().iter().map(|it| (it.owner, it.games)).collect();
    assert_eq!(sizes, [(ANN, 2), (BOB, 1)]);

    club.remove(ANN, None, &Filter::default().into()).unwrap();
    club.add_played(second, played, &[PersonId(1)]).unwrap();
    assert_eq!(club.sizes(), (1, 1, 1));
}

#[test]
fn the_export_of_a_played_game_is_that_game_unless_it_was_changed() {
    let club = Club::new();
    let text = format!("[GameId \"bcdfghjk\"]\n{}", game("Ann", "1. e4 {[%clk 0:02:59.5]} e5 1-0"));
    let id = club.add_played("bcdfghjk".parse().unwrap(), &read(&text)[0], &[]).unwrap();
    let export = club.text(Filter::default());
    let again = club.add(ANN, "Games", &export);
    assert_eq!((again.duplicates, again.only_game, club.sizes()), (1, Some(id), (1, 1, 1)));
    assert_eq!(club.add(ANN, "Games", export.replace("e5", "c5")).imported, 1);
    club.add(ANN, "Games", export.replace("e5", "e5 {Solid}"));
    assert!(club.text(Filter::default()).contains("Solid"));
}

#[test]
fn a_fuller_copy_reaches_its_importer_and_leaves_the_first_in_every_list() {
    let club = Club::new();
    let bare = "[White \"Tal\"]\n\n1. e4 e5 1-0\n\n";
    let full =
        format!("[Event \"Open\"]\n[WhiteElo \"2700\"]\n{}", bare.replace("e4", "e4 {Best}"));
    club.add(app::library::Owner::Club, "Games", bare);
    let report = club.add(BOB, "Games", &full);
    assert_eq!((report.duplicates, club.text(within(&report))), (1, write(&read(&full))));
    assert_eq!(club.text(Filter::default()), write(&read(&format!("{bare}{full}"))));
    club.rebuild_index().unwrap();
    assert_eq!(club.sizes(), (2, 2, 1));
}

#[test]
fn one_game_in_hundreds_of_rounds_is_that_many_games_and_is_known_again() {
    let club = Club::new();
    let file: String =
        (0..300).map(|round| format!("[Round \"{round}\"]\n{}", game("Tal", "1-0"))).collect();
    assert_eq!(club.add(ANN, "Games", &file).imported, 300);
    assert_eq!((club.add(ANN, "Games", &file).duplicates, club.sizes()), (300, (300, 300, 300)));
}
