use app::training::{AddedMoves, Departure};
use rules::Color;

use super::english::{counted, side};

section!(Departures {
    departure(it: &Departure) = match (it.expected.join(", "), it.is_own_slip()) {
        (expected, _) if expected.is_empty() => format!("Your repertoire ended before {}.", numbered(it)),
        (expected, true) => format!("You left your repertoire with {}. It has {expected}.", numbered(it)),
        (_, false) => format!("Your opponent left your repertoire with {}.", numbered(it)),
    };
});

section!(Repertoire {
    title = "Openings";
    colours = "Colour";
    empty = "No repertoire yet";
    add_lines = "Add lines";
    help = "A repertoire is the moves that you mean to play, and the replies that you expect.";
    build = "Build on the board";
    from_pgn = "From a PGN file";
    propose = "Propose from my games";
    from_my_games = "From my games";
    export = "Export PGN";
    added(all: &AddedMoves) = format!("Added {}.", counted(all.added, "move")) + &match all.unconnected.as_slice() {
        [] => String::new(),
        names => format!(" Left out, since no line leads to their start: {}.", names.join("; ")),
    };
    counts(positions: u32, due: u32) = format!("{}, {due} to drill", counted(positions, "position"));
    drill = "Drill";
    drill_worst = "Drill what goes worst";
    chapter = "Chapter";
    chapter_name(name: &str) = if name.is_empty() { "Untitled" } else { name };
    remove_chapter = "Remove the chapter";
    remove_warning(name: &str) = format!("“{name}” goes, with any lines that only it leads to.");
    gaps = "Replies that it does not cover";
    gaps_help = "With an estimate of how many of your games would get there.";
    no_gaps = "None is known. They are found from your games, the library and Maia.";
    share(percent: f64) = if percent < 1.0 { "under 1%".into() } else { format!("{}%", percent.round() as u32) };
    games = "Where your games left it";
    no_games = "Your games with this colour will appear here.";

    building(color: Color) = format!("Your repertoire as {}", side(color));
    build_help = "Play a line for both sides, and add it. Green arrows are what you have.";
    my_lines = "My lines";
    add_line = "Add this line";
    back = "One move back";
    to_start = "To the start";
    known = "In your repertoire";
    finish = "Done";
    remove_move = "Remove the move";
    remove_move_warning(line: &str) = format!("The last move of {line} goes, with all that follows only from it.");

    question = "What do you play here?";
    line_done = "End of the line";
    next_line = "Next line";
    due(count: u32) = format!("{} to drill.", counted(count, "position"));
    to_repertoire = "To the repertoire";
    edit_here = "Edit from here";
    all_done = "All done for now";
    none_due = "Nothing is due. You can still choose a chapter to drill.";
    none_worst = "No line has been missed, or has lost more games than it has won.";
});

/// The move that left it.
pub fn numbered(departure: &Departure) -> String {
    format!(
        "{}{}{}",
        departure.ply.div_ceil(2),
        departure.mover().fold_wb(". ", "…"),
        departure.played
    )
}
