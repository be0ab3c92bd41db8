use app::library::{ImportProgress, ImportReport, TextEncoding, UnpackCause};
use rules::notation::MoveTextError;
use rules::pgn::{Cause, PgnError, Warning};

use super::english::{capitalised, counted, number};
use super::errors::move_text;

section!(Import {
    file = "PGN file";
    choose = "Choose a file";
    file_help = "Or drop files here. They may be packed as .zip, .gz, .bz2 or .zst.";
    paste = "Or paste the moves";
    import_text = "Import the text";
    collection = "Into the collection";
    collection_example = "Leave empty to use the file’s name";
    pasted_text = "Pasted text";
    pasted_games = "Pasted games";
    uploading = "Sending the file…";
    waiting = "Waiting for another import to end…";
    progress(so_far: ImportProgress) =
        format!("{} read, {}, {} broken", counted(so_far.games, "game"), counted(so_far.duplicates, "duplicate"), number(so_far.errors));
    summary(report: &ImportReport) = summary(report);
    place(game: u64, line: u64) = format!("Game {game}, line {line}.");
    fault(error: &PgnError) = quoting(&error.token, &cause(&error.cause));
    doubt(warning: &Warning) = quoting(&warning.token, &sentence(&warning.doubt));
    unreadable(cause: &UnpackCause) = sentence(cause);
    doubts(count: u64) = format!("{} worth a look in games that were imported", counted(count, "point"));
    stopped(why: &str) = format!("The import stopped before the end of the file, and the games counted above were kept. {why}");
    skipped(files: &[&str]) = format!("No game was found in: {}", files.join(", "));
    read_as(read: &TextEncoding) = read_as(read);
    other_encoding = "Choose another encoding";
    encoding = "Encoding";
    scripts: [&'static str; 20] = [
        "Western European", "Central European", "Central European", "Cyrillic", "Cyrillic", "Cyrillic, DOS", "Greek",
        "Turkish", "Baltic", "Hebrew", "Arabic", "Simplified Chinese", "Traditional Chinese", "Japanese", "Korean",
        "Western European, DOS", "Central European, DOS", "Old Mac", "Unicode", "Unicode",
    ];
    read_again = "Read it again";
    choose_again = "Choose the file again";
    read_again_help = "The new reading replaces the games that this one stored.";
    more_problems = "Show the other broken games";
    unlisted(count: u64) = format!("{} more are broken. The command “rookery check” lists them all.", number(count));
    open_legal_part = "Open the legal part";
    legal_part = "The legal part of a broken game";
    in_library(games: u32) = format!("See {} in the library", counted(games, "game"));
});

fn summary(report: &ImportReport) -> String {
    let parts = [
        (report.cancelled, "Cancelled; importing the file again adds the rest.".to_owned()),
        (true, format!("{} imported.", counted(report.imported, "game"))),
        (report.duplicates > 0, format!("{} skipped.", counted(report.duplicates, "duplicate"))),
        (
            report.annotated_duplicates > 0,
            format!(
                "New annotations were kept from {} of them.",
                number(report.annotated_duplicates)
            ),
        ),
        (
            report.tagged_duplicates > 0,
            format!("New tags were kept from {} of them.", number(report.tagged_duplicates)),
        ),
        (
            report.replaced > 0,
            format!("Replaced {} of the earlier reading.", counted(report.replaced, "game")),
        ),
        (report.error_count > 0, format!("{} could not be read.", number(report.error_count))),
    ];
    parts
        .into_iter()
        .filter_map(|(applies, words)| applies.then_some(words))
        .collect::<Vec<_>>()
        .join(" ")
}

fn read_as(TextEncoding { file, encoding, sample, is_guess }: &TextEncoding) -> String {
    match is_guess {
        true => format!(
            "{file} does not say how it is encoded, and was read as {encoding}. Does “{sample}” look right?"
        ),
        false => format!("{file} was read as {encoding}: “{sample}”."),
    }
}

fn quoting(token: &str, words: &str) -> String {
    if token.is_empty() { words.to_owned() } else { format!("“{token}”: {words}") }
}

/// The reader's faults already describe themselves in English, for the command line.
fn sentence(fault: &impl ToString) -> String {
    capitalised(&fault.to_string()) + "."
}

fn cause(cause: &Cause) -> String {
    match cause {
        Cause::Move(illegal @ MoveTextError::Illegal { .. }) => move_text(*illegal),
        other => sentence(other),
    }
}
