use app::play::ShownRating;
use app::training::{Origin, RunKind, Source, Theme};
use rules::Color;

use super::english::{counted, number, side};

section!(Practice {
    to_move(color: Color) = format!("{} to move", side(color));
    find_best = "Find the best move.";
    right = "Right!";
    go_on = "Keep going.";
    wrong(san: &str) = format!("{san} is not it. Try again.");
    play(san: &str) = format!("Play {san}.");
    solved = "Solved!";
    got_there = "You got there";
    the_solution = "The solution";
    hint = "Hint";
    solution = "Show solution";
    delayed = "The server is away. This is saved when it is back.";
});

section!(Puzzles {
    title = "Puzzles";
    next = "Next puzzle";
    analyse = "Analyse";
    play_out = "Play it out";
    your_rating(rating: ShownRating, change: i16) = {
        let doubt = if rating.provisional { "?" } else { "" };
        format!("Your puzzle rating: {}{doubt}{}", rating.points, signed(change))
    };
    about(rating: u16, origin: Origin, themes: &[String]) = match origin {
        Origin::Lichess => format!("Rated {rating} · {}.", themes.join(", ")),
        _ => format!("Estimated at {} · {}.", rating / 50 * 50, themes.join(", ")),
    };
    returns = " It will come back.";
    seen_before = "You have tried this one before, so it is not rated.";
    source = "Puzzles from";
    source_name(source: Source) = match source {
        Source::All => "All puzzles",
        Source::Club => "The club’s games",
        Source::Missed => "Those I missed",
    };
    theme_label = "Theme";
    any_theme = "Any";
    difficulty = "Difficulty";
    difficulties: [&'static str; 5] = ["Easiest", "Easier", "Normal", "Harder", "Hardest"];
    none = "No puzzle here now";
    none_help(source: Source) = match source {
        Source::All => "There are none with that theme.",
        Source::Club => "None has been found in the club’s games yet. The search starts from the page of results.",
        Source::Missed => "None of those that you missed is due.",
    };
    other_puzzles = "Other puzzles";
    credit = "lichess’s puzzles are in the public domain (CC0).";
    estimated = "The ratings of the others are estimates.";

    results = "Results and themes";
    by_theme = "By theme";
    solved_of(solved: u32, tried: u32) = format!("{solved} of {tried}");
    bests(timed: u32, streak: u32) = format!("Best timed run: {timed}. Longest streak: {streak}.");
    supply(own: u32, lichess: u32, club: u32) = format!("{} of Rookery’s own, {} of lichess’s, and {} from the club’s games.", number(own), number(lichess), number(club));
    mine(games: u32, is_mining: bool) = match is_mining {
        true => format!("Searching: {} left", counted(games, "game")),
        false => format!("Find puzzles in {}", counted(games.min(50), "club game")),
    };

    run_name(kind: RunKind) = match kind {
        RunKind::Timed => "Timed run",
        RunKind::Streak => "Streak",
    };
    run_rules(kind: RunKind) = match kind {
        RunKind::Timed => "Solve as many as you can in three minutes. They get harder, and the third miss ends it.",
        RunKind::Streak => "Take your time. They get harder, and the first miss ends it.",
    };
    ready = "Ready?";
    start = "Start";
    again = "Go again";
    stop = "Stop";
    run_over = "That was it";
    run_state(solved: u32, lives: usize) = format!("{solved} solved · {}", if lives == 1 { "1 life".into() } else { format!("{lives} lives") });
    run_score(solved: u32, best: Option<u32>) = format!("You solved {}.", counted(solved, "puzzle")) + &match best {
        Some(best) if best < solved => " It reached the server too late to be your best.".into(),
        Some(best) => format!(" Your best is {best}."),
        None => String::new(),
    };
    missed_one(number: usize) = format!("Miss {number}");

    theme(theme: Theme) = match theme {
        Theme::MateIn1 => "Mate in 1",
        Theme::MateIn2 => "Mate in 2",
        Theme::MateIn3 => "Mate in 3",
        Theme::Mate => "Checkmate",
        Theme::BackRankMate => "Back-rank mate",
        Theme::SmotheredMate => "Smothered mate",
        Theme::HangingPiece => "Hanging piece",
        Theme::Fork => "Fork",
        Theme::Pin => "Pin",
        Theme::Skewer => "Skewer",
        Theme::DiscoveredAttack => "Discovered attack",
        Theme::DoubleCheck => "Double check",
        Theme::TrappedPiece => "Trapped piece",
        Theme::CapturingDefender => "Removing the defender",
        Theme::Deflection => "Deflection",
        Theme::Attraction => "Attraction",
        Theme::Clearance => "Clearance",
        Theme::Intermezzo => "In-between move",
        Theme::Sacrifice => "Sacrifice",
        Theme::QuietMove => "Quiet move",
        Theme::DefensiveMove => "Defence",
        Theme::Zugzwang => "Zugzwang",
        Theme::AdvancedPawn => "Advanced pawn",
        Theme::Promotion => "Promotion",
        Theme::KingsideAttack => "Kingside attack",
        Theme::Opening => "Opening",
        Theme::Middlegame => "Middlegame",
        Theme::Endgame => "Endgame",
        Theme::RookEndgame => "Rook endgame",
        Theme::PawnEndgame => "Pawn endgame",
    };
});

pub fn signed(change: i16) -> String {
    if change == 0 { String::new() } else { format!(" ({change:+})").replace('-', "−") }
}
