use model::score_sheet::SheetFault;
use model::tag_form::TagFault;
use rules::pgn::MAX_TAG_CHARS;

use super::english::counted;

section!(Details {
    name = "Name";
    unnamed = "Analysis";
    white = "White";
    black = "Black";
    white_rating = "White’s rating";
    black_rating = "Black’s rating";
    event = "Event";
    site = "Place";
    date = "Date";
    date_example = "Year-month-day";
    round = "Round";
    result = "Result";
    no_result = "None";
    other_tags(count: usize) = format!("Other tags ({count})");
    other_tags_help = "Empty a value to remove its tag.";
    tag = "Tag";
    value = "Value";
    add_tag = "Add a tag";
    not_yours = "This game is not yours to change, so you get a copy of your own.";
    fault(fault: &TagFault) = match fault {
        TagFault::BadDate => "Write the date as 2024-03-19, 2024-03 or 2024.".into(),
        TagFault::AmbiguousDate => "That day and month could be either way round. Write the year first, as in 2024-03-19.".into(),
        TagFault::BadRating => "A rating is a whole number.".into(),
        TagFault::BadName(name) => format!("“{name}” cannot name a tag. Begin with a letter, and use only A to Z, digits and _."),
        TagFault::Taken(name) => format!("There is a tag “{name}” already."),
        TagFault::TooLong => format!("A name has at most {MAX_TAG_CHARS} characters."),
    };

    copy = "Copy";
    download = "Download the game or this diagram";
    fen = "FEN";
    pgn = "PGN";
    link = "Link to this move";
    fen_copied = "The FEN is copied.";
    pgn_copied = "The PGN is copied.";
    link_copied = "The link is copied.";
    not_copied = "This browser would not copy it.";
});

section!(ScoreSheet {
    title = "Enter a score sheet";
    collection = "Save in the collection";
    usual_collection = "Score sheets";
    enter_moves = "Enter the moves";
    edit_heading = "Players, event and result";
    help = "Make each move on the board, or type it.";
    correcting = "A move made here replaces the next one. Later moves stay.";
    waiting(plies: usize) = format!("The next move is no longer legal. Replace it to get back {}.", counted(plies as u32, "move"));
    take_back = "Take back";
    delete_rest = "Delete the rest";
    cut = "The later moves are deleted.";
    save = "Save, next sheet";
    saved(collection: &str) = format!("Saved in “{collection}”.");
    open = "Open the game";
    fault(fault: &SheetFault) = match fault {
        SheetFault::Tags(fault) => Details::ENGLISH.fault(fault),
        SheetFault::OtherResult(result) => format!("The moves end in {}, but the result says otherwise.", result.as_str()),
        SheetFault::Waiting(_) => "Replace the move that is no longer legal, or delete the rest.".into(),
    };
});
