use std::io::{Cursor, Write};

use app::library::{Filter, ImportReport, OtherFile, UnpackCause};
use rookery_library::Progress;
use zip::write::SimpleFileOptions;

use crate::support::*;

type Pack = fn(&[u8]) -> Vec<u8>;

pub fn gzip(data: &[u8]) -> Vec<u8> {
    let mut out = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    out.write_all(data).unwrap();
    out.finish().unwrap()
}

fn zstandard(data: &[u8]) -> Vec<u8> {
    let mut out = zstd::Encoder::new(Vec::new(), 1).unwrap();
    out.include_checksum(true).unwrap();
    out.write_all(data).unwrap();
    out.finish().unwrap()
}

fn bzip(data: &[u8]) -> Vec<u8> {
    let mut out = bzip2::write::BzEncoder::new(Vec::new(), bzip2::Compression::fast());
    out.write_all(data).unwrap();
    out.finish().unwrap()
}

fn zip(members: &[(&str, &[u8])]) -> Vec<u8> {
    let mut out = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, data) in members {
        out.start_file(*name, SimpleFileOptions::default()).unwrap();
        out.write_all(data).unwrap();
    }
    out.finish().unwrap().into_inner()
}

fn zip_one(data: &[u8]) -> Vec<u8> {
    zip(&[("games.pgn", data)])
}

/// With sizes after the data, as programs write it that cannot seek.
fn zip_streamed(data: &[u8]) -> Vec<u8> {
    let mut out = zip::ZipWriter::new_stream(Vec::new());
    out.start_file("games.pgn", SimpleFileOptions::default()).unwrap();
    out.write_all(data).unwrap();
    out.finish().unwrap().into_inner()
}

/// Sets the byte at `offset` of the member's own header, and the same field in the table of contents.
fn zip_with_field(offset: usize, value: u8) -> Vec<u8> {
    let mut archive = zip_one(numbered(0..1).as_bytes());
    let listed = archive.windows(4).rposition(|magic| magic == b"PK\x01\x02").unwrap();
    archive[offset] = value;
    archive[listed + offset + 2] = value;
    archive
}

const FORMATS: [Pack; 5] = [gzip, zstandard, bzip, zip_one, zip_streamed];

fn causes(report: &ImportReport) -> Vec<&UnpackCause> {
    report.unreadable.iter().map(|problem| &problem.cause).collect()
}

#[test]
fn formats_are_told_by_content_in_files_and_pipes() {
    for pack in FORMATS {
        let (club, archive) = (Club::new(), pack(numbered(0..5).as_bytes()));
        let import = |source| club.import(source, ANN, "Games", &Progress::default());
        let report = with_pipe(archive.as_slice(), import).unwrap();
        assert_eq!((report.imported, causes(&report)), (5, vec![]));
        assert_eq!(club.add(ANN, "Games", archive).duplicates, 5);
    }
}

#[test]
fn joined_and_padded_streams_are_read_to_the_end() {
    for pack in &FORMATS[..3] {
        let text = numbered(0..5);
        let (first, second) = text.as_bytes().split_at(100);
        let report =
            Club::new().add(ANN, "Games", [pack(first), pack(second), vec![0; 50_000]].concat());
        assert_eq!((report.imported, causes(&report)), (5, vec![]));
    }
}

#[test]
fn a_zip_gives_all_its_game_files_and_errors_name_the_member() {
    let archive = zip(&[
        ("README.txt", b"Thank you for downloading."),
        ("__MACOSX/._a.pgn", b"\0\x05\x16\x07"),
        ("a.pgn", numbered(0..2).as_bytes()),
        ("more/b.PGN.gz", &gzip(numbered(2..5).as_bytes())),
        ("c\x1b[2J.pgn", game("Ann", "1. e5 *").as_bytes()),
        ("round2.txt", numbered(5..6).as_bytes()),
    ]);
    let report = Club::new().add(ANN, "Games", archive);
    assert_eq!((report.imported, report.error_count), (6, 1));
    assert_eq!(
        (&report.skipped[..], causes(&report)),
        (&["games.pgn/README.txt".to_owned()][..], vec![])
    );
    assert_eq!(
        (&*report.errors[0].file, report.errors[0].error.game),
        ("games.pgn/c\u{fffd}[2J.pgn", 1)
    );

    let unnamed = zip(&[("games.txt", numbered(0..2).as_bytes())]);
    assert_eq!(Club::new().add(ANN, "Games", unnamed).imported, 2);
}

#[test]
fn a_truncated_archive_says_so_and_keeps_the_whole_games_before_the_cut() {
    let text = numbered(0..6000);
    let whole = write(&read(&text));
    for pack in FORMATS {
        let (club, archive) = (Club::new(), pack(text.as_bytes()));
        let report = club.add(ANN, "Games", &archive[..archive.len() * 3 / 4]);
        assert_eq!((causes(&report), report.error_count), (vec![&UnpackCause::Truncated], 0));
        assert!(report.imported > 1000, "{}", report.imported);
        assert!(whole.starts_with(&club.text(Filter::default())));
    }
}

#[test]
fn a_damaged_archive_says_so() {
    for pack in FORMATS {
        let mut archive = pack(numbered(0..300).as_bytes());
        let middle = archive.len() / 2;
        archive[middle..middle + 4].iter_mut().for_each(|byte| *byte ^= 0x55);
        let report = Club::new().add(ANN, "Games", archive);
        let causes = causes(&report);
        assert!(matches!(causes[..], [UnpackCause::Corrupt(_) | UnpackCause::Truncated]));
    }
}

#[test]
fn what_cannot_be_opened_is_refused_by_name() {
    let club = Club::new();
    let nested = (0..4).fold(numbered(0..1).into_bytes(), |data, _| gzip(&data));
    let bomb = zstandard(&vec![b' '; 1 << 20]).repeat(400);
    let (flags, method) = (6, 8);
    for (file, cause) in [
        (b"\xfd7zXZ\0...".to_vec(), UnpackCause::Unsupported("xz".into())),
        (zip(&[]), UnpackCause::Empty),
        (zip_with_field(flags, 1), UnpackCause::Encrypted),
        (zip_with_field(method, 14), UnpackCause::Unsupported("zip method 14".into())),
        (nested, UnpackCause::TooDeep),
        (bomb, UnpackCause::TooLarge),
    ] {
        assert_eq!(causes(&club.add(ANN, "Games", file)), [&cause]);
    }
}

#[test]
fn zstandard_may_have_the_longest_window() {
    let mut out = zstd::Encoder::new(Vec::new(), 1).unwrap();
    out.write_all(numbered(0..5).as_bytes()).unwrap();
    let mut packed = out.finish().unwrap();
    // The frame's window descriptor, as `--long=31` writes it.
    packed[5] = (31 - 10) << 3;
    assert_eq!(Club::new().add(ANN, "Games", packed).imported, 5);
}

#[test]
fn a_file_with_no_game_is_called_what_it_is() {
    let mut rng = fastrand::Rng::with_seed(1);
    let noise: Vec<_> = (0..5000).map(|_| rng.u8(..)).collect();
    for (name, file, kind) in [
        ("a.pgn", Vec::new(), OtherFile::Empty),
        ("a.pgn", vec![0; 50_000], OtherFile::Zeros),
        ("a.pgn", b"%PDF-1.4\n1. e4 e5 2. Nf3 Nc6 1-0".to_vec(), OtherFile::Known("PDF".into())),
        ("a.CBV", noise.clone(), OtherFile::ChessBase),
        ("a.pgn", gzip(&noise), OtherFile::Binary),
    ] {
        let club = Club::new();
        let report = with_file(file, |source| {
            club.import(source.named(name), ANN, "Games", &Progress::default())
        })
        .unwrap();
        assert_eq!((causes(&report), report.imported), (vec![&UnpackCause::NotPgn(kind)], 0));
    }
}
