use app::Level;
use app::play::Pace;
use rules::clock::TimeControl;
use rules::game::illegal_move_bonus;
use rules::touch::Obligation;
use rules::{Color, Ending, GameResult, Move, Position, Reason, Role, Square, UciMove};

use super::board::spoken_move;
use super::english::{counted, piece, side};

section!(Game {
    you = "You";
    guest(number: i64) = format!("Guest {number}");
    bot(level: Level) = format!("{} level {level}", if level.needs_stockfish() { "Stockfish" } else { "Rookery" });
    versus(white: &str, black: &str) = format!("{white} – {black}");

    your_move(in_check: bool) = if in_check { "Check! Your move" } else { "Your move" };
    to_move(color: Color, in_check: bool) = format!("{}{} to move", if in_check { "Check! " } else { "" }, side(color));
    thinking = "Thinking…";
    paused = "Paused";
    reconnecting = "Connection lost. Reconnecting…";
    watching = "You are watching this game.";
    looking_back = "Earlier position";
    back_to_game = "Back to the game";
    position_after(last: Option<(&Position, Move)>) = match last {
        Some((before, played)) => format!("Position after {}", spoken_move(before, played, &before.after(played))),
        None => "Start position.".into(),
    };
    you_play(color: Color) = format!("You play the {color} pieces.");
    other_side_to_move(color: Color) = format!("It is {}’s turn.", side(color));
    premove_set(planned: UciMove) = format!("Premove {planned}.");
    premove_dropped(why: &str) = format!("Premove cancelled. {why}");

    clock_of(color: Color) = format!("{}’s clock", side(color));
    low_on_time(color: Color) = format!("{} is low on time.", side(color));
    clocks_wait = "The clocks start when both sides have moved.";

    tournament_rules = "Tournament rules: a touched piece must move.";
    obligation(duty: Obligation) = match duty {
        Obligation::Move(square) => format!("Touch-move: move the piece on {square}"),
        Obligation::Capture(square) => format!("Touch-move: capture on {square}"),
        Obligation::CaptureWith { piece, victim } => format!("Touch-move: {piece} must capture {victim}"),
        Obligation::Castle { .. } => "Touch-move: you must castle".into(),
    };
    penalised(offender: Color, control: Option<TimeControl>) = match control {
        Some(control) => {
            let minutes = counted(illegal_move_bonus(control, !offender).0 / 60_000, "minute");
            format!("{} gained {minutes}; another illegal move by {} loses.", side(!offender), side(offender))
        }
        None => format!("Another illegal move by {} loses.", side(offender)),
    };

    take_back = "Take back";
    hint = "Hint";
    show_move = "Show move";
    hint_piece(role: Role, square: Square) = format!("Look at your {} on {square}.", piece(role));
    hint_move(san: &str) = format!("A good move is {san}.");
    blunder_warning(reply: &str) = format!("Careful: that allows {reply}");
    try_again = "Try again";
    play_on = "Play on";
    pause = "Pause";
    resume = "Resume";
    step = "Step";
    speed = "Speed";
    pace_name(pace: Pace) = match pace {
        Pace::Slow => "Slow",
        Pace::Normal => "Normal",
        Pace::Fast => "Fast",
        Pace::Fastest => "Top",
    };
    offer_draw = "Offer draw";
    offers_draw(color: Color) = format!("{} offers a draw", side(color));
    accept = "Accept";
    decline = "Decline";
    draw_declined = "The draw was declined.";
    claimable(reason: Reason) = match reason {
        Reason::FiftyMoves => "50 moves with no capture or pawn move",
        _ => "The same position for the third time",
    };
    claim_draw = "Claim draw";
    resign = "Resign";
    resign_question = "Resign this game?";
    side_resigns(color: Color) = format!("{} resigns", side(color));
    keep_playing = "Keep playing";
    new_game = "New game";
    download = "Download PGN";

    ending_name(reason: Reason) = ending_name(reason);
    verdict(result: GameResult, own: Option<Color>) = verdict(result, own);
    ending_in_full(ending: Ending) = format!("{} · {}", ending_name(ending.reason), verdict(ending.result, None));
    ending_explained(ending: Ending) = ending_explained(ending);
    see_board = "See the board";
    play_again = "Play again";
    try_level(level: Level) = format!("Try level {level}");
});

const fn ending_name(reason: Reason) -> &'static str {
    match reason {
        Reason::Checkmate => "Checkmate",
        Reason::Stalemate => "Stalemate",
        Reason::InsufficientMaterial => "Insufficient material",
        Reason::ThreefoldRepetition => "Threefold repetition",
        Reason::FiftyMoves => "Fifty-move rule",
        Reason::FivefoldRepetition => "Fivefold repetition",
        Reason::SeventyFiveMoves => "Seventy-five-move rule",
        Reason::Resignation => "Resignation",
        Reason::Agreement => "Draw by agreement",
        Reason::Timeout => "Out of time",
        Reason::IllegalMove => "Second illegal move",
        Reason::Abandoned => "Left the game",
        Reason::Aborted => "Aborted",
    }
}

fn verdict(result: GameResult, own: Option<Color>) -> String {
    match result.winner() {
        None => "Draw".into(),
        Some(winner) if own == Some(winner) => "You won".into(),
        Some(winner) => format!("{} wins", side(winner)),
    }
}

fn ending_explained(Ending { result, reason, .. }: Ending) -> String {
    let forfeit = |deed: &str| match result.winner() {
        Some(winner) => format!("{} {deed}.", side(!winner)),
        None => format!("One side {deed}, but the other has too little left to mate."),
    };
    match reason {
        Reason::Checkmate => "The king is attacked and has no escape.".into(),
        Reason::Stalemate => "The side to move is not in check, but has no legal move.".into(),
        Reason::InsufficientMaterial => "Neither side has enough pieces left to mate.".into(),
        Reason::ThreefoldRepetition => "The same position stood on the board three times.".into(),
        Reason::FivefoldRepetition => "The same position stood on the board five times.".into(),
        Reason::FiftyMoves => "Each side made 50 moves with no capture or pawn move.".into(),
        Reason::SeventyFiveMoves => "Each side made 75 moves with no capture or pawn move.".into(),
        Reason::Agreement => "Both sides agreed to share the point.".into(),
        Reason::Resignation => forfeit("resigned"),
        Reason::Timeout => forfeit("ran out of time"),
        Reason::IllegalMove => forfeit("made a second illegal move"),
        Reason::Abandoned => forfeit("left the game"),
        Reason::Aborted => "The game was called off before both sides had moved.".into(),
    }
}
