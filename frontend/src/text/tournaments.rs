use app::tournament::{Bye, ColorRule, Format, Obstacle, Stage, TieBreak, Tournament};
use model::tournament::Next;
use rules::{Color, Variant};

use super::english::{counted, side, time_control};

/// A name, their points, their place among those with that score, and how many had it.
pub type Side = (String, String, usize, usize);

section!(Tournaments {
    none = "No tournaments yet";
    none_help = "A Swiss, a round robin or an arena, on screens or on real boards, with people and bots.";
    who_creates = "An organiser creates tournaments.";
    new = "New tournament";
    create = "Create";
    import = "Import TRF";
    usual_name = "Club tournament";
    present(count: usize) = match count {
        0 => "Nobody else is here now.".into(),
        1 => "1 other person is here now.".into(),
        _ => format!("{count} other people are here now."),
    };
    players(count: u32) = counted(count, "player");
    format_name(format: Format) = format_name(format);
    stage_name(stage: Stage) = match stage {
        Stage::Open => "Open for entries",
        Stage::Ended => "Finished",
        _ => "Going on",
    };
    terms(all: &Tournament) = terms(all);
    invite = "Invite";
    link = "Link to the tournament";
    print = "Print";
    sections = "Parts of the tournament";
    tabs: [&'static str; 5] = ["Pairings", "Standings", "Cross table", "Boards", "Players"];
    games = "Games in the library";
    csv = "Standings as CSV";

    for_you = "Next for you";
    join = "Join";
    join_help = "Would you like to play?";
    next(next: &Next) = match *next {
        Next::CheckIn => "Check in, so that you are paired.".into(),
        Next::Withdrawn => "You are not being paired: you have paused, withdrawn or been withdrawn, or missed a first move.".into(),
        Next::Start => "You are in. Wait here for the start.".into(),
        Next::Bye(round, None | Some(Bye::Zero)) => format!("You do not play in round {round}."),
        Next::Bye(round, Some(bye)) => format!("You do not play in round {round}, and get {}.", worth(bye)),
        Next::Others(0) => "The round is over. Wait here for what comes next.".into(),
        Next::Others(boards) => format!("Your game is over. Waiting for {}.", counted(boards as u32, "other board")),
        Next::Opponent => "Finding you an opponent. Stay on this page.".into(),
        Next::Finished(Some(rank)) => format!("The tournament is over. You finished in place {rank}."),
        Next::Finished(None) | Next::Board(..) => "The tournament is over.".into(),
    };
    your_board(round: u8, board: u32, color: Color, opponent: &str) = match round {
        0 => format!("You have {} against {opponent}.", side(color)),
        _ => format!("Round {round}, board {board}: you have {} against {opponent}.", side(color)),
    };
    not_started = "The round has not started yet.";
    starts_in(left: &str) = format!("The round starts in {left}.");
    claims(has_said: bool, theirs: Option<String>) = match (has_said, theirs) {
        (true, Some(theirs)) => format!("Your opponent says {theirs}. Agree, or ask the organiser."),
        (true, None) => "It counts when your opponent or the organiser confirms it.".into(),
        (false, Some(theirs)) => format!("Your opponent says {theirs}. Say how it ended."),
        (false, None) => "Play on the real board, and then say how it ended.".into(),
    };
    own_results: [&'static str; 3] = ["I won", "Draw", "I lost"];
    check_in = "Check in";
    come_back = "Play again";
    withdraw = "Withdraw";
    pause = "Pause";
    berserk = "Go berserk in my next games";
    ask_bye(round: u8, bye: Bye) = format!("Skip round {round} for {}", worth(bye));
    cancel_bye(round: u8) = format!("Play round {round} after all");
    withdrawn = "withdrawn";
    not_checked_in = "not checked in";

    not_paired = "No pairings yet";
    not_paired_help = "They appear here as soon as they are published.";
    round(number: u8) = format!("Round {number}");
    latest_games = "Latest games";
    board = "Board";
    result = "Result";
    venue(on_screen: bool) = if on_screen { "on screen" } else { "real board" };
    no_result = "no result";
    has_said(color: Color, score: &str) = format!("{} says {score}", side(color));
    bot_needs_device(board: u32, name: &str) = format!("Board {board}: a bot cannot move real pieces. Lend {name} a device, start the game under Custom game, and enter its result here.");
    withdraw_warning = "You are not paired again until you come back, and you lose any game that you miss.";
    no_device = "no device";
    bye_in(round: u8) = format!("bye in round {round}");
    kept_apart = "kept apart from someone";
    about_board = "About this board";
    board_title(number: u32) = format!("Board {number}");
    sits_out(name: &str, bye: Option<Bye>) = match bye {
        Some(bye) => format!("{name} has a bye: {}", worth(bye)),
        None => format!("{name} does not play"),
    };
    slips = "Result slips";
    slip(name: &str, round: u8, board: u32) = format!("{name}: round {round}, board {board}");
    signature = "signature";
    sheet(has_one: bool) = if has_one { "Replace the score sheet’s moves" } else { "The score sheet’s moves" };
    save_sheet = "Save the moves";

    why = "Why they meet";
    no_reasons(format: Format) = match format {
        Format::Swiss => "This pair was set by the organiser, made with exceptions or read from a file.",
        Format::Arena => "Both were waiting. Of those who wait, players near each other in the standings meet, and new opponents come first.",
        _ => "Everyone meets everyone, in the order of the Berger tables for their start numbers.",
    };
    scores(higher: &Side, lower: &Side) = match (higher, lower) {
        ((one, points, place, of), (other, theirs, their_place, _)) if points == theirs => {
            format!("Both had a score of {points}. Of the {of} with that score, {one} was number {place} and {other} number {their_place}. The upper half meets the lower half, as nearly in order as earlier games and colours allow.")
        }
        ((one, points, _, of), (other, theirs, ..)) => {
            let why = if *of == 1 { "Nobody else had that score".into() } else { format!("Not all of the {of} with that score could be paired with each other, so that the rest could be too") };
            format!("{one} had a score of {points}. {why}, so {one} moved down to {other}, who had {theirs}.")
        }
    };
    barred(one: &str, other: &str, why: Obstacle) = format!("{one} could not meet {other}: {}.", obstacle(why));
    colors(rule: ColorRule) = match rule {
        ColorRule::Due => "Nobody is denied the colour that they are due.",
        ColorRule::MoreDue => "Both were due one colour, and it went to the one who needed it more.",
        ColorRule::History => "Both were due one colour, so each gets what the other had when their colours last differed.",
        ColorRule::Rank => "Both were due one colour, and it went to the higher of them.",
        ColorRule::Lot => "Neither had played, so colours alternate down the start list.",
    };

    standings(stage: Stage, round: u8) = match (stage, round - u8::from(stage == Stage::Published)) {
        (Stage::Ended, _) => "Final standings".into(),
        (_, 0) => "Standings".into(),
        (_, round) => format!("Standings in round {round}"),
    };
    rank = "Place";
    line = "No.";
    player = "Player";
    points = "Points";
    performance = "Performance";
    each_game = "Each game";
    ties_help = "Players with equal points are ranked by the columns after them, in turn. More is better, except in DE.";
    arena_help = "A win is 2 points and a draw 1. After two wins running, games count double until one is not won. A draw in under 10 moves is 0, as is a second draw running in under 30. Ties go by performance in the games played, where an opponent with no rating counts as 1500.";
    tie_break_name(one: TieBreak) = tie_break(one).0;
    tie_break_help(one: TieBreak) = tie_break(one).1;
    color_letter(color: Color) = color.char();
    bye_cell(bye: Bye) = if bye == Bye::Half { "bye ½" } else { "bye 1" };
    cross_help(is_square: bool) = match is_square {
        true => "Each row has that player’s results against the others. + and − are forfeits.",
        false => "Each round has the opponent’s number, w or b for the colour, and the result. + and − are forfeits.",
    };
});

const fn format_name(format: Format) -> &'static str {
    match format {
        Format::Swiss => "Swiss",
        Format::RoundRobin => "Round robin",
        Format::DoubleRoundRobin => "Double round robin",
        Format::Arena => "Arena",
    }
}

fn terms(all: &Tournament) -> String {
    let settings = &all.settings;
    let length = if settings.format == Format::Arena {
        counted(settings.minutes, "minute")
    } else if all.rounds() == 0 {
        String::new()
    } else {
        counted(all.rounds() as u32, "round")
    };
    let variant =
        (settings.variant != Variant::Standard).then(|| settings.variant.pgn_name().to_owned());
    let parts =
        [format_name(settings.format).to_owned(), length, time_control(settings.time_control)];
    parts
        .into_iter()
        .filter(|part| !part.is_empty())
        .chain(variant)
        .chain(settings.rated.then(|| "rated".into()))
        .collect::<Vec<_>>()
        .join(" · ")
}

const fn worth(bye: Bye) -> &'static str {
    ["no points", "½ point", "1 point"][bye.points() as usize]
}

pub const fn obstacle(why: Obstacle) -> &'static str {
    match why {
        Obstacle::MetBefore => "they have played each other",
        Obstacle::KeptApart => "they are kept apart",
        Obstacle::Colors => "both must have the same colour",
    }
}

const fn tie_break(one: TieBreak) -> (&'static str, &'static str) {
    match one {
        TieBreak::Points => ("Points", ""),
        TieBreak::Buchholz => (
            "Buchholz",
            "The sum of the opponents’ scores. A round without a game counts as an opponent with at most one’s own score.",
        ),
        TieBreak::BuchholzCut => (
            "Buchholz Cut 1",
            "The sum of the opponents’ scores, without the lowest or else without a skipped round.",
        ),
        TieBreak::SonnebornBerger => (
            "Sonneborn-Berger",
            "The scores of the opponents beaten, and half of those drawn with.",
        ),
        TieBreak::DirectEncounter => (
            "Direct encounter",
            "The place among the tied by their games with each other, where those decide it.",
        ),
        TieBreak::Wins => ("Wins", "The rounds that gave a whole point, played or not."),
        TieBreak::GamesWon => ("Games won", "The games won by play."),
        TieBreak::Progressive => (
            "Progressive score",
            "The sum of the score after each round, so early wins count most.",
        ),
        TieBreak::OpponentsRating => (
            "Opponents’ rating",
            "The mean rating of the opponents played. It is blank if one has none.",
        ),
        TieBreak::Koya => ("Koya", "The points against those who have scored at least half."),
    }
}
