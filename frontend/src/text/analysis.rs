use app::analysis::{AnalysisFault, Kept, MAX_LINES};
use model::analysis::guess::{self, Answer, Mark};
use model::analysis::heat::Control;
use rules::pgn::MAX_TAG_CHARS;
use rules::review::Score;
use rules::shakmaty::CastlingSide;
use rules::{ByColor, Color, FenError, Piece, Role, Square};

use super::english::{capitalised, counted, number, piece, side};

section!(Analysis {
    board = "Analysis board";
    untitled = "Game";
    tabs = "Panels";
    review = "Review";
    heatmaps = "Heatmaps";
    notes = "Notes";
    details = "Share, print and tags";
    edit_tags = "Edit the tags";
    guess = "Guess the move";
    list = "Games of the list";
    back_to_list = "Back to the list";
    previous_game = "Previous game";
    next_game = "Next game";
    place_in_list(place: u32, total: u32) = format!("{} of {}", number(place), number(total));
    play_from_here = "Play from here";
    edit_position = "Edit the position";
    fen = "FEN";
    analyse = "Analyse";

    no_moves = "Move a piece to begin.";
    line_tools = "This line";
    main_line = "Back to the main line";
    promote = "Promote variation";
    delete = "Delete from this move";
    deleted = "Deleted.";
    undo_deletion = "Undo delete";

    comment_on(played: &str) = format!("Comment on {played}");
    introduction = "Comment before the first move";
    lead_in = "Comment before this move";
    move_glyphs = "The move";
    position_glyphs = "The position";
    diagram_here = "Print a diagram here";
    clear_shapes = "Remove the arrows and rings";

    unsaved = "Changes not saved.";
    saved_in_other_window = "Another window has saved these changes to the library.";
    open_saved = "Open them";
    no_drafts = "This browser cannot keep a draft. Save before you leave.";
    save_copy = "Save a copy";
    save_title = "Save this analysis";
    collection = "Analyses";
    saved(kept: Kept) = match kept {
        Kept::InPlace => "Saved.",
        Kept::Apart => "Saved in your collection “Analyses”. No other game was changed.",
        Kept::BesideNewer => "This game was saved from another window meanwhile, so yours is a separate copy in “Analyses”.",
    };
    open_my_copy = "Open your notes on this game";
    discard = "Discard";
    discard_title = "Discard your changes?";
    discard_warning = "The moves, comments, glyphs and arrows that you have not saved will be lost.";
    discard_all = "Discard changes";
    keep = "Keep them";

    engine = "Engine";
    thinking = "Thinking…";
    progress(engine: &str, depth: u32, is_final: bool) =
        format!("Depth {depth}{}\n{engine}", if is_final { "" } else { "…" });
    score(score: Score) = match score {
        Score::Mates(0) => "1-0".into(),
        Score::Mated(0) => "0-1".into(),
        other => other.to_string(),
    };
    evaluation(score: Option<Score>) = match score {
        None => "No evaluation".into(),
        Some(Score::Mates(0) | Score::Mated(0)) => "Evaluation: checkmate".into(),
        Some(Score::Mates(moves)) => format!("Evaluation: White mates in {moves}"),
        Some(Score::Mated(moves)) => format!("Evaluation: Black mates in {moves}"),
        Some(score) => format!("Evaluation: {score}"),
    };
    game_over = "The game is over";
    from_review = "From the review";
    from_file = "From the file";
    stockfish_missing = "Stockfish is not installed";
    no_line = "No line yet";
    stockfish_needed = "Analysis needs Stockfish, which is not installed on the server.";
    line_count = "Number of lines";
    lines(count: u8) = counted(count, "line");
    show_threat = "Show the threat";
    threat = "Threat";
    threat_in_check = "The king is already in check.";
    no_threat = "The other side has no move.";
    try_again = "Try again";

    control = "Control";
    presence = "Presence";
    captures = "Captures";
    path = "Path";
    choose_a_square = "Choose a square on the board to see its moves.";
    start = "Start";
    control_key(control: Control) = match control {
        Control::Lead(color, 3) => side(color).into(),
        other => other.sign().unwrap_or_default(),
    };
    control_legend = "How many more attackers one side has on each square. White’s numbers are on white discs, and Black’s on black.";
    attackers(square: Square, pieces: ByColor<usize>) =
        format!("On {square}, White has {} and Black {}.", counted(pieces.white as u32, "attacker"), pieces.black);
    whose = "Which pieces";
    only(role: Role) = format!("Only the {}", plural(role));
    presence_legend(color: Color, role: Option<Role>) =
        format!("In how many of the game’s positions {} stood on each square.", whose(color, role));
    captures_legend(color: Color, role: Option<Role>) =
        format!("How often {} captured on each square.", whose(color, role));
    presence_on(square: Square, count: u32) = format!("On {square} in {}.", counted(count, "position"));
    captures_on(square: Square, count: u32) = format!("{} on {square}.", counted(count, "capture"));
    piece = "Piece";
    journey(mover: Piece, from: Square, is_drop: bool) =
        format!("{} {} {} {from}", side(mover.color), piece(mover.role), if is_drop { "dropped on" } else { "from" });
    path_legend = "Choose a piece here or on the board. The ring is its start, each number a move, and a cross its capture. Dashed moves are still to come.";
    travels(moves: u32, taken: Option<Square>) = match taken {
        Some(square) => format!("It made {} and was taken on {square}.", counted(moves, "move")),
        None => format!("It made {}.", counted(moves, "move")),
    };
});

section!(Guess {
    guess(color: Color) = format!("Guess {}’s move", side(color));
    find(color: Color) = format!("{} to play: find the best move", side(color));
    finished(is_problem: bool) = if is_problem { "That is the whole solution" } else { "That was the last move" };
    answer(answer: &Answer, is_problem: bool) = {
        let (Answer { guess, expected, .. }, source) = (answer, if is_problem { "solution" } else { "game" });
        match answer.mark {
            Mark::Same => format!("{guess} is right."),
            Mark::AsGood => format!("The engine finds {guess} as good or better. The {source} has {expected}."),
            Mark::Worse => format!("The engine finds {guess} worse. Try again."),
            Mark::Other => format!("{guess} is not the move of the {source}. Try again."),
            Mark::Shown => format!("The {source} has {expected}."),
        }
    };
    score(score: guess::Score, is_problem: bool) = match score {
        guess::Score { asked: 0, .. } => String::new(),
        guess::Score { same, as_good, asked } => format!(
            "{} of {asked} at the first try: {same} as in the {}, {as_good} as good.",
            same + as_good,
            if is_problem { "solution" } else { "game" },
        ),
    };
    show = "Show the move";
    again = "Start again";
    play_as(color: Color) = format!("Play {}", side(color));
    leave = "Show all";
});

section!(Editor {
    title = "Position editor";
    palette = "Pieces";
    hand = "Move pieces";
    eraser = "Remove pieces";
    piece(placed: Piece) = format!("{} {}", side(placed.color), piece(placed.role));
    help = "Choose a piece and press squares, or drag it there. On the board, type K, Q, R, B, N or P (small for Black), or Delete.";
    start_position = "Start position";
    clear = "Clear board";
    turn = "To move";
    castling = "Castling";
    castles(color: Color, wing: CastlingSide) =
        format!("{} {}", side(color), if wing.is_king_side() { "kingside" } else { "queenside" });
    chess960 = "Chess960 castling";
    search = "Find games with";
    same_position = "This position";
    same_men = "These men";
    same_pawns = "These pawns";
    en_passant = "En passant";
    no_en_passant = "None";
    fault(fault: FenError) = format!("{}.", capitalised(super::errors::fen(fault)));
    unreachable = "No game could reach this position, so the engine will not analyse it.";
});

fn plural(role: Role) -> String {
    format!("{}{}", piece(role), if role == Role::King { "" } else { "s" })
}

fn whose(color: Color, role: Option<Role>) -> String {
    format!("{}’s {}", side(color), role.map_or_else(|| "pieces".into(), plural))
}

pub(super) fn fault(fault: &AnalysisFault) -> String {
    match fault {
        AnalysisFault::BadQuestion => return format!("The engine gives 1 to {MAX_LINES} lines."),
        AnalysisFault::UnreachablePosition => {
            "The engine cannot analyse a position that no game could reach."
        }
        AnalysisFault::FairyMissing => {
            "Analysing or reviewing Crazyhouse needs Fairy-Stockfish, which is not installed on the server."
        }
        AnalysisFault::TagTooLong => return format!("A name has at most {MAX_TAG_CHARS} characters."),
        AnalysisFault::NoEngine => "No engine analyses this variant.",
        AnalysisFault::Superseded => "The engine is analysing in another of your windows.",
        AnalysisFault::NotOneGame => "This could not be saved as one game.",
    }
    .into()
}
