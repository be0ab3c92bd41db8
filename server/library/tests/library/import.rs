use std::io::{self, Read};
use std::thread;

use app::library::{Filter, Selection, UnpackCause};
use fastrand::Rng;
use rookery_library::{Library, Progress};
use rules::pgn::Cause;

use crate::archives::gzip;
use crate::support::*;

/// More than one batch.
const MANY: u32 = 17_000;

/// An empty reader that runs a function when it is reached.
struct Checkpoint<F>(F);

impl<F: FnMut() -> io::Result<()>> Read for Checkpoint<F> {
    fn read(&mut self, _: &mut [u8]) -> io::Result<usize> {
        self.0().map(|()| 0)
    }
}

#[test]
fn export_gives_back_random_games_of_every_variant_in_order() {
    let (club, mut rng) = (Club::new(), Rng::with_seed(3));
    let file = write(&Vec::from_iter((0..1500).map(|number| random_game(&mut rng, number))));
    club.add(ANN, "Games", &file);
    assert!(club.text(Filter::default()) == file);
}

#[test]
fn a_broken_game_is_reported_with_its_legal_part_and_the_others_are_kept() {
    let club = Club::new();
    let file = numbered(0..1) + &game("Ann", "1. e4 e5\n2. Ke3 Nc6 1-0") + &numbered(1..2);
    let report = club.add(ANN, "Games", file);
    assert_eq!((report.imported, report.error_count), (2, 1));
    let problem = &report.errors[0];
    let error = &problem.error;
    assert_eq!(
        (&*problem.file, error.game, error.line, &*error.token),
        ("games.pgn", 2, 12, "Ke3")
    );
    assert!(matches!(error.cause, Cause::Move(_)));
    assert_eq!(read(problem.legal_part.as_ref().unwrap())[0].tree.main_line().count(), 2);
}

#[test]
fn a_flood_of_errors_is_counted_but_not_all_listed_and_makes_no_collection() {
    let club = Club::new();
    let report = club.add(ANN, "Games", game("Ann", "1. e5 *").repeat(1200));
    assert_eq!((report.error_count, report.errors.len(), report.collection), (1200, 1000, None));
    assert_eq!(club.collections().unwrap(), []);
}

#[test]
fn a_single_game_is_named_in_the_report_with_its_warnings() {
    let club = Club::new();
    let report = club.add(ANN, "Games", game("Ann", "1. e4 e5 2. Nxf3 *"));
    assert_eq!((report.warning_count, report.warnings[0].game), (1, 1));
    assert!(club.text(Selection::Games(vec![report.only_game.unwrap()])).contains("2. Nf3"));
}

#[test]
fn a_file_that_breaks_off_keeps_whole_games_and_importing_again_finishes() {
    let (club, file) = (Club::new(), numbered(0..MANY));
    let cut = file.rfind("2. Nf3").unwrap();
    let packed = gzip(&file.as_bytes()[..cut]);
    let report = club.add(ANN, "Games", &packed[..packed.len() - 4]);
    assert_eq!(report.unreadable[0].cause, UnpackCause::Truncated);
    assert_eq!(report.imported, u64::from(MANY) - 1);

    let (progress, size) = (Progress::default(), file.len() as u64);
    let again = with_file(file, |source| club.import(source, ANN, "Games", &progress));
    assert_eq!(again.unwrap().imported, 1);
    assert_eq!(club.sizes(), (MANY, MANY as usize, MANY));
    let end = progress.get();
    assert_eq!((end.bytes, end.total_bytes), (size, Some(size)));
    assert_eq!((end.games, end.duplicates), (u64::from(MANY), u64::from(MANY) - 1));
}

#[test]
fn a_cancelled_import_stops_reading_and_keeps_what_it_reports() {
    let (club, progress, file) = (Club::new(), Progress::default(), numbered(0..5000));
    let cancel = Checkpoint(|| {
        while progress.get().games == 0 {
            thread::yield_now();
        }
        progress.cancel();
        Ok(())
    });
    let endless = file.as_bytes().chain(cancel).chain(io::repeat(b' '));
    let report = with_pipe(endless, |source| club.import(source, ANN, "Games", &progress)).unwrap();
    assert!(report.cancelled && report.imported > 0 && report.unreadable.is_empty());
    assert_eq!(u64::from(club.sizes().0), report.imported);
}

#[test]
fn imports_through_separate_handles_see_each_other() {
    let club = Club::new();
    let import = |owner| {
        let library = Library::open(&club.folder).unwrap();
        let imported = (0..10).map(|part| {
            let file = numbered(part * 20..part * 20 + 20);
            let import = |source| library.import(source, owner, "Games", &Progress::default());
            with_file(file, import).unwrap().imported
        });
        imported.sum::<u64>()
    };
    let imported = thread::scope(|scope| {
        [ANN, BOB].map(|owner| scope.spawn(move || import(owner))).map(|it| it.join().unwrap())
    });
    assert_eq!(imported.iter().sum::<u64>(), 200);
    assert_eq!(club.sizes(), (200, 200, 200));
}

#[test]
fn readers_do_not_wait_for_a_writer() {
    let club = Club::new();
    club.add(ANN, "Games", numbered(0..2));
    let writer = rusqlite::Connection::open(club.folder.path().join("library.sqlite")).unwrap();
    writer.execute_batch("BEGIN IMMEDIATE; DELETE FROM holding;").unwrap();
    let library = Library::open(&club.folder).unwrap();
    assert_eq!(library.page(&Filter::default()).unwrap().total, 2);
}
