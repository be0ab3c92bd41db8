use app::library::{ImportProgress, ImportReport, UnpackCause};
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
        (report.error_count > 0, format!("{} could not be read.", number(report.error_count))),
    ];
    parts
        .into_iter()
        .filter_map(|(applies, words)| applies.then_some(words))
        .collect::<Vec<_>>()
        .join(" ")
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
