//! Saving annotations: whose game changes, and whose does not.

use app::PersonId;
use app::analysis::{Edition, Kept, Saved};
use app::library::{Filter, LibraryId, Owner, Selection};

use crate::support::{ANN, BOB, Club, game, read, within};

const BARE: &str = "1. e4 e5 2. Nf3 1-0";
const NOTED: &str = "1. e4 {Mine} e5 (1... c5) 2. Nf3 1-0";
const FIRST: LibraryId = LibraryId(1);

impl Club {
    fn edition(&self, id: LibraryId) -> Edition {
        self.open_game(ANN, id).unwrap().edition.unwrap()
    }

    fn save(&self, owner: Owner, base: Option<&Edition>, movetext: &str) -> Saved {
        self.save_notes(owner, &read(&game("Tal", movetext))[0], base, "Analyses").unwrap()
    }

    fn says(&self, id: LibraryId, words: &str) -> bool {
        self.game(id).unwrap().pgn.contains(words)
    }
}

#[test]
fn a_game_of_ones_own_keeps_its_number_and_exports_with_its_notes() {
    let club = Club::new();
    let mine = within(&club.add(ANN, "Mine", game("Tal", BARE)));
    let saved = club.save(ANN, Some(&club.edition(FIRST)), NOTED);
    assert_eq!((saved.kept, &saved.edition), (Kept::InPlace, &club.edition(FIRST)));
    assert!(club.text(mine).contains("Mine") && club.game(FIRST).unwrap().row.annotated);
    club.save(ANN, Some(&saved.edition), BARE);
    assert!(!club.game(FIRST).unwrap().row.annotated);
    assert_eq!(club.sizes(), (1, 1, 1));
}

#[test]
fn another_persons_game_is_copied_and_stays_listed_and_counted_once() {
    let club = Club::new();
    club.add(ANN, "Mine", game("Tal", BARE));
    let saved = club.save(BOB, Some(&club.edition(FIRST)), NOTED);
    assert_eq!((saved.kept, club.says(FIRST, "Mine")), (Kept::Apart, false));
    assert_eq!(club.sizes(), (2, 2, 1));
    let copies = [ANN, BOB].map(|reader| club.open_game(reader, FIRST).unwrap().my_copy);
    assert_eq!(copies, [None, Some(saved.edition.game)]);
    assert_eq!(club.save(ANN, Some(&saved.edition), BARE).kept, Kept::Apart);
    assert!(club.says(saved.edition.game, "Mine"));
}

#[test]
fn a_game_that_two_people_hold_changes_for_the_saver_alone() {
    for bob_removed_it in [false, true] {
        let club = Club::new();
        let [anns, bobs] =
            [ANN, BOB].map(|owner| within(&club.add(owner, "Games", game("Tal", BARE))));
        let removal =
            bob_removed_it.then(|| club.remove(BOB, None, &Selection::Games(vec![FIRST])).unwrap());
        let saved = club.save(ANN, Some(&club.edition(FIRST)), NOTED);
        removal.inspect(|removal| club.undo(BOB, removal.undo).unwrap());
        assert!(saved.kept == Kept::InPlace && saved.edition.game != FIRST);
        let [anns, bobs] = [anns, bobs].map(|shelf| read(&club.text(shelf)));
        assert_eq!((anns.len(), anns[0].tree.is_annotated()), (1, true));
        assert_eq!((bobs.len(), bobs[0].tree.is_annotated()), (1, false));
    }
}

#[test]
fn a_save_from_an_older_edition_loses_neither_version() {
    let club = Club::new();
    club.add(ANN, "Mine", game("Tal", BARE));
    let opened_twice = club.edition(FIRST);
    club.save(ANN, Some(&opened_twice), NOTED);
    let late = club.save(ANN, Some(&opened_twice), "1. e4 {Later} e5 2. Nf3 1-0");
    assert_eq!(late.kept, Kept::BesideNewer);
    assert!(club.says(FIRST, "Mine") && club.says(late.edition.game, "Later"));
}

#[test]
fn an_analysis_grows_but_a_finished_game_keeps_its_moves() {
    let club = Club::new();
    club.add(ANN, "Mine", game("Tal", BARE));
    let other_moves = club.save(ANN, Some(&club.edition(FIRST)), "1. e4 c5 *");
    assert_eq!((other_moves.kept, club.says(FIRST, "Nf3")), (Kept::Apart, true));
    let grown = club.save(ANN, Some(&other_moves.edition), "1. e4 c5 2. c3 *");
    assert_eq!((grown.kept, club.sizes()), (Kept::InPlace, (2, 2, 2)));
    assert!(club.game(other_moves.edition.game).is_err() && club.says(grown.edition.game, "c3"));
    let longer = club.save(ANN, Some(&grown.edition), "1. e4 c5 2. c3 d5 *");
    assert_eq!(club.edition(other_moves.edition.game), longer.edition);
}

#[test]
fn analyses_that_differ_only_in_name_are_both_kept() {
    let club = Club::new();
    for (owner, name) in [(ANN, "Homework"), (BOB, "Repertoire")] {
        let named = &read(&format!("[Event \"{name}\"]\n\n1. d4 *"))[0];
        let saved = club.save_notes(owner, named, None, "Analyses").unwrap();
        assert!(club.says(saved.edition.game, name));
    }
}

#[test]
fn the_record_of_a_played_game_never_changes_and_each_player_has_their_own_notes() {
    let (club, played) = (Club::new(), "bcdfghjk".parse().unwrap());
    club.add_played(played, &read(&game("Tal", BARE))[0], &[PersonId(1), PersonId(2)]).unwrap();
    let open = |reader| club.open_played(reader, played).unwrap().unwrap();
    let saved = club.save(ANN, open(ANN).edition.as_ref(), NOTED);
    assert_eq!((saved.kept, club.says(FIRST, "Mine")), (Kept::Apart, false));
    assert!(open(ANN).pgn.contains("Mine") && !open(BOB).pgn.contains("Mine"));
    let again = club.save(ANN, open(ANN).edition.as_ref(), "1. e4 {More} e5 2. Nf3 1-0");
    assert_eq!((again.kept, again.edition.game), (Kept::InPlace, saved.edition.game));
    assert_eq!(club.sizes(), (2, 2, 1));
    club.rebuild_index().unwrap();
    assert_eq!(club.page(&Filter::default()).unwrap().total, 2);
}
