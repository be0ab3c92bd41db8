//! What keeps one person from using up what everyone needs.

use app::PersonId;
use app::library::{Filter, LibraryFault, MAX_COLLECTIONS, Owner};
use rookery_library::Error;

use crate::support::*;

#[test]
fn an_import_stops_at_its_owners_quota_and_says_what_it_kept() {
    let club = Club::new();
    club.set_quota(20_000);
    let report = club.add(ANN, "Games", numbered(0..1000));
    assert_eq!(report.stopped, Some(LibraryFault::QuotaReached));
    assert!(report.imported > 50 && report.imported == u64::from(club.sizes().0));
    let save = club.save_notes(ANN, &read(&numbered(2000..2001))[0], None, "Analyses");
    assert!(matches!(save, Err(Error::Refused(LibraryFault::QuotaReached))));
    assert_eq!(club.add(BOB, "Games", numbered(1000..1010)).stopped, None);
    assert_eq!(club.add(Owner::Club, "Games", numbered(2000..3000)).stopped, None);

    let removal = club.remove(ANN, None, &Filter::default().into()).unwrap();
    assert_eq!(club.add(ANN, "Games", numbered(4000..4010)).imported, 0, "it can still be undone");
    club.finalise(ANN, removal.undo).unwrap();
    assert_eq!(club.add(ANN, "Games", numbered(4000..4010)).imported, 10);
}

#[test]
fn below_the_disks_floor_nothing_is_imported_but_played_games_are_filed() {
    let club = Club::with_floor(u64::MAX);
    let report = club.add(Owner::Club, "Games", numbered(0..3));
    assert_eq!((report.stopped, report.imported), (Some(LibraryFault::DiskNearlyFull), 0));
    club.add_played("bcdfghjk".parse().unwrap(), &read(&numbered(0..1))[0], &[PersonId(1)])
        .unwrap();
    assert_eq!(club.sizes(), (1, 1, 1));
}

#[test]
fn collections_are_limited_and_leave_with_their_owner_in_one_step() {
    let club = Club::new();
    club.add(ANN, "Games", numbered(0..1));
    let file = rusqlite::Connection::open(club.folder.path().join("library.sqlite")).unwrap();
    file.execute_batch(&format!(
        "WITH RECURSIVE n(id) AS (SELECT 2 UNION SELECT id + 1 FROM n LIMIT {MAX_COLLECTIONS} - 1)
         INSERT INTO collection SELECT id, 1, id FROM n;
         INSERT INTO holding SELECT id, 1, listed, counted, held FROM collection, holding
         WHERE id > 1 AND collection_id = 1"
    ))
    .unwrap();
    let refusal = club.create_collection(ANN, "One more");
    assert!(matches!(refusal, Err(Error::Refused(LibraryFault::TooManyCollections))));
    club.create_collection(BOB, "His first").unwrap();
    club.hand_over(PersonId(1), None).unwrap();
    assert_eq!((club.collections().unwrap().len(), club.sizes()), (1, (0, 0, 0)));
    assert_eq!(file.query_row("SELECT count(*) FROM removal_part", [], |row| row.get(0)), Ok(1));
}
