use std::time::{Duration, SystemTime};

use app::PersonId;
use app::library::{CollectionKind, Filter, LibraryFault, LibraryId, Owner, Selection};
use rookery_library::{Error, UNDO_PERIOD, collection_name};

use crate::support::*;

fn everything() -> Selection {
    Filter::default().into()
}

#[test]
fn only_the_owner_changes_a_collection() {
    let club = Club::new();
    let id = club.add(ANN, "Games", numbered(0..3)).collection.unwrap();
    for other in [BOB, Owner::Club] {
        assert!(matches!(
            club.rename_collection(other, id, "Mine"),
            Err(Error::Refused(LibraryFault::NotOwner))
        ));
        assert!(matches!(
            club.delete_collection(other, id),
            Err(Error::Refused(LibraryFault::NotOwner))
        ));
        assert!(matches!(
            club.add_games(other, id, &everything()),
            Err(Error::Refused(LibraryFault::NotOwner))
        ));
        assert!(matches!(
            club.remove(other, Some(id), &everything()),
            Err(Error::Refused(LibraryFault::NotOwner))
        ));
        assert!(matches!(
            club.remove(other, None, &everything()),
            Err(Error::Refused(LibraryFault::NothingToRemove))
        ));
    }
    let removal = club.remove(ANN, Some(id), &everything()).unwrap();
    assert!(matches!(club.undo(BOB, removal.undo), Err(Error::Refused(LibraryFault::NotOwner))));
    assert_eq!(club.sizes(), (0, 0, 0));
}

#[test]
fn names_are_checked_and_unique_for_each_owner() {
    let club = Club::new();
    let hostile = "'; DROP TABLE game; -- <b>";
    let first = club.create_collection(ANN, &format!(" {hostile} ")).unwrap();
    assert_eq!(first.kind, CollectionKind::Named(hostile.into()));
    club.create_collection(BOB, hostile).unwrap();
    assert!(matches!(
        club.create_collection(ANN, hostile),
        Err(Error::Refused(LibraryFault::NameTaken))
    ));
    let second = club.create_collection(ANN, "Endings").unwrap().id;
    assert!(matches!(
        club.rename_collection(ANN, second, hostile),
        Err(Error::Refused(LibraryFault::NameTaken))
    ));
    for bad in ["", "  ", "two\nlines", &"x".repeat(101)] {
        assert!(matches!(
            club.rename_collection(ANN, second, bad),
            Err(Error::Refused(LibraryFault::BadName))
        ));
    }
    club.rename_collection(ANN, second, "Rooks").unwrap();
    assert_eq!(club.collections().unwrap()[2].kind, CollectionKind::Named("Rooks".into()));
}

#[test]
fn a_file_gives_its_name_to_a_collection() {
    let files = ["a/twic1500.PGN.gz", r"C:\chess\St. Louis.pgn", "notes.txt", ".pgn"];
    assert_eq!(files.map(collection_name), ["twic1500", "St. Louis", "notes.txt", "PGN"]);
}

#[test]
fn the_played_collection_is_not_renamed_or_added_to() {
    let club = Club::new();
    let played = &read(&numbered(0..1))[0];
    club.add_played("bcdfghjk".parse().unwrap(), played, &[PersonId(1)]).unwrap();
    let id = club.collections().unwrap()[0].id;
    assert!(matches!(
        club.rename_collection(ANN, id, "Wins"),
        Err(Error::Refused(LibraryFault::PlayedCollection))
    ));
    assert!(matches!(
        club.add_games(ANN, id, &everything()),
        Err(Error::Refused(LibraryFault::PlayedCollection))
    ));
}

#[test]
fn a_game_lives_while_anyone_holds_it() {
    let club = Club::new();
    let anns = club.add(ANN, "Games", numbered(0..3)).collection.unwrap();
    let bobs = club.create_collection(BOB, "Favourites").unwrap().id;
    let chosen = Selection::Games(vec![LibraryId(2), LibraryId(99)]);
    assert_eq!(club.add_games(BOB, bobs, &chosen).unwrap(), 1);
    assert_eq!(club.add_games(BOB, bobs, &chosen).unwrap(), 0);

    assert_eq!(club.delete_collection(ANN, anns).unwrap().games, 3);
    assert_eq!(club.sizes(), (1, 1, 1));
    assert!(matches!(club.game(LibraryId(1)), Err(Error::NoSuchGame)));
    assert_eq!(club.purge(SystemTime::now() + UNDO_PERIOD).unwrap(), 2);
    assert_eq!(club.game(LibraryId(2)).unwrap().pgn, write(&read(&numbered(1..2))));
}

#[test]
fn emptying_one_collection_leaves_the_owners_others_alone() {
    let club = Club::new();
    let [first, second] = ["First", "Second"].map(|name| club.add(ANN, name, numbered(0..3)));
    club.remove(ANN, None, &within(&first).into()).unwrap();
    assert_eq!([first, second].map(|it| club.page(&within(&it)).unwrap().total), [0, 3]);
}

#[test]
fn undo_brings_back_a_collection_or_joins_its_namesake() {
    let club = Club::new();
    let id = club.add(ANN, "Games", numbered(0..3)).collection.unwrap();
    let before = club.collections().unwrap();
    let removal = club.delete_collection(ANN, id).unwrap();
    assert_eq!(club.collections().unwrap(), []);
    club.undo(ANN, removal.undo).unwrap();
    assert_eq!(club.collections().unwrap(), before);
    assert!(matches!(club.undo(ANN, removal.undo), Err(Error::Refused(LibraryFault::UndoExpired))));

    let removal = club.delete_collection(ANN, id).unwrap();
    let namesake = club.add(ANN, "Games", numbered(3..4));
    club.undo(ANN, removal.undo).unwrap();
    assert_eq!(club.page(&within(&namesake)).unwrap().total, 4);
}

#[test]
fn removed_games_are_erased_only_after_the_undo_period_and_their_numbers_retire() {
    let club = Club::new();
    club.add(ANN, "Games", numbered(0..3));
    let removal = club.remove(ANN, None, &everything()).unwrap();
    assert_eq!(club.purge(SystemTime::now() + UNDO_PERIOD - Duration::from_secs(600)).unwrap(), 0);
    assert_eq!(club.purge(SystemTime::now() + UNDO_PERIOD).unwrap(), 3);
    assert!(matches!(club.undo(ANN, removal.undo), Err(Error::Refused(LibraryFault::UndoExpired))));

    let file = rusqlite::Connection::open(club.folder.path().join("library.sqlite")).unwrap();
    for table in ["game", "segment_part", "removal", "removal_part"] {
        let count = format!("SELECT count(*) FROM {table}");
        assert_eq!(file.query_row(&count, [], |row| row.get(0)), Ok(0), "{table}");
    }
    assert_eq!(club.add(ANN, "Games", numbered(0..1)).only_game, Some(LibraryId(4)));
}

#[test]
fn removals_are_listed_for_their_owner_and_follow_a_guest_who_signs_in() {
    let club = Club::new();
    let id = club.add(ANN, "Games", numbered(0..5)).collection.unwrap();
    let except = vec![LibraryId(2), LibraryId(3)];
    let most = Selection::MatchingExcept { filter: Box::default(), except };
    let first = club.remove(ANN, None, &most).unwrap();
    let second = club.delete_collection(ANN, id).unwrap();
    assert_eq!((first.games, second.games, club.removals(BOB).unwrap()), (3, 2, vec![]));

    club.hand_over(PersonId(1), Some(PersonId(2))).unwrap();
    let listed = club.removals(BOB).unwrap();
    assert_eq!(listed.iter().map(|it| it.removal).collect::<Vec<_>>(), [second, first]);
    assert_eq!(listed[0].from, [CollectionKind::Named("Games".into())]);
    club.undo(BOB, first.undo).unwrap();
    club.finalise(BOB, second.undo).unwrap();
    assert_eq!((club.purge(SystemTime::now()).unwrap(), club.sizes()), (2, (3, 3, 3)));
    assert_eq!(club.removals(BOB).unwrap(), []);
}
