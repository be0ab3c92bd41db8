use app::Bot;
use app::play::ShownRating;
use app::play::{GameInfo, Lineup, Pace};
use rules::clock::TimeControl;
use rules::game::{Signal, illegal_move_bonus};
use rules::touch::Obligation;
use rules::{Color, Ending, GameResult, Move, Position, Reason, Role, Square, UciMove, Variant};

use super::board::spoken_move;
use super::english::{counted, piece, side, time_control};

section!(Game {
    you = "You";
    guest(number: i64) = format!("Guest {number}");
    bot(bot: Bot) = match bot {
        Bot::Level(level) => format!("{} level {level}", if level.needs_stockfish() { "Stockfish" } else { "Rookery" }),
        Bot::Persona(persona) => format!("{} (bot)", persona.name()),
    };
    short_bot(bot: Bot) = bot.persona().map_or_else(|| format!("level {bot}"), |persona| persona.name().into());
    about(rating: u16) = format!("about {rating}");
    about_own(rating: ShownRating) = {
        let doubt = if rating.provisional { ", on few games" } else { "" };
        format!("about {}{doubt}", (rating.points + 5) / 10 * 10)
    };
    your_strength(rating: ShownRating) = format!("Your strength is {}.", super::t().game.about_own(rating));
    versus(white: &str, black: &str) = format!("{white} – {black}");
    team(one: &str, other: &str) = format!("{one} & {other}");
    terms(info: &GameInfo) = terms(info);
    spectators(count: u32) = format!("{count} watching");
    score = "Score";
    points(halves: u16) = match (halves / 2, halves % 2) {
        (whole, 0) => whole.to_string(),
        (0, _) => "½".into(),
        (whole, _) => format!("{whole}½"),
    };
    here = "Connected";
    away = "Not connected";
    your_rating = "Your rating:";

    your_turn = "Your turn";
    waiting_for(name: &str) = format!("Waiting for {name}");
    your_move(in_check: bool) = if in_check { "Check! Your move" } else { "Your move" };
    to_move(color: Color, in_check: bool) = format!("{}{} to move", if in_check { "Check! " } else { "" }, side(color));
    thinking = "Thinking…";
    paused = "Paused";
    held = "An organiser has paused the clocks";
    reconnecting = "Connection lost. Reconnecting…";
    undelivered = "Your move has not been delivered";
    still_sending(is_timed: bool) = if is_timed { "Still trying. Your clock may be running." } else { "Still trying." };
    clocks_unconfirmed = "The clocks are unconfirmed.";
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
    unconfirmed_clock_of(color: Color) = format!("{}’s clock, unconfirmed", side(color));
    low_on_time(color: Color) = format!("{} is low on time.", side(color));
    first_move_due(seconds: u32, side: Color) = {
        let time = if seconds < 60 { counted(seconds, "second") } else { counted(seconds / 60, "minute") };
        let since = side.fold_wb("the game’s start", "White’s");
        format!("Make your first move within {time} of {since}, or you forfeit.")
    };
    called_off_in_tournament = "The game was called off. A missed first move is a forfeit, and the tournament’s page says what is next.";
    clocks_wait = "The clocks start when both sides have moved.";

    strict_rules = "Strict rules: a touched piece must move.";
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
    hint_drop(role: Role) = format!("Look at the {} in your hand.", piece(role));
    hint_move(san: &str) = format!("A good move is {san}.");
    blunder_warning(reply: &str) = format!("Careful: that allows {reply}");
    would_draw(played: &str, reason: Reason) = match reason {
        Reason::Stalemate => format!("Careful: {played} is stalemate, a draw"),
        _ => format!("Careful: {played} leaves too little to mate"),
    };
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
    slow_on_a_clock = "The engines slow down only as far as their clocks allow.";
    offer_draw = "Offer draw";
    offers_draw(name: &str) = format!("{name} offers a draw");
    draw_pending = "Your draw offer stands until the other side moves.";
    asks_takeback(name: &str) = format!("{name} asks to take a move back");
    takeback_pending = "You have asked to take your move back.";
    takeback_declined = "The takeback was declined.";
    has_left(name: &str) = format!("{name} has left the game");
    claim_soon(name: &str, seconds: u32) = format!("{name} has left. You can claim the game in {}.", counted(seconds, "second"));
    claim_game = "Claim the game";
    abort = "Abort";
    accept = "Accept";
    decline = "Decline";
    draw_declined = "The draw was declined.";
    claimable(reason: Reason, in_check: bool) = format!("{}{}", if in_check { "Check! " } else { "" }, match reason {
        Reason::FiftyMoves => "50 moves with no capture or pawn move",
        _ => "The same position for the third time",
    });
    claim_draw_with(played: &str) = format!("Claim draw with {played}");
    claim_draw = "Claim draw";
    resign = "Resign";
    resign_question = "Resign this game?";
    side_resigns(color: Color) = format!("{} resigns", side(color));
    keep_playing = "Keep playing";
    new_game = "New game";
    download = "Download PGN";

    ending_name(reason: Reason) = ending_name(reason);
    verdict(result: GameResult, own: Option<Color>) = verdict(result, own);
    other_team_wins = "The other team wins";
    team_wins(team: &str) = format!("{team} win");
    ending_and_verdict(reason: Reason, verdict: &str) = format!("{} · {verdict}", ending_name(reason));
    ending_in_full(ending: Ending) = format!("{} · {}", ending_name(ending.reason), verdict(ending.result, None));
    match_explained(reason: Reason, loser: Option<String>) = match (reason, loser) {
        (Reason::Checkmate, Some(loser)) => format!("{loser} got checkmated."),
        (Reason::Timeout, Some(loser)) => format!("{loser} ran out of time."),
        (Reason::Resignation, Some(loser)) => format!("{loser} resigned."),
        (Reason::IllegalMove, Some(loser)) => format!("{loser} made a second illegal move."),
        (_, Some(_)) => "A player left the match.".into(),
        (Reason::Timeout, None) => "Both teams ran out of time at once.".into(),
        (Reason::Stalemate, None) => "Both boards were waiting for a piece.".into(),
        (_, None) => "Both teams agreed to share the point.".into(),
    };
    ending_explained(ending: Ending) = ending_explained(ending);
    annulled = "The game does not count: a player never came, or has left the club.";
    see_board = "See the board";
    play_again = "Play again";
    back_to_tournament = "Back to the tournament";
    fixture(fixture: &app::tournament::Fixture) = match fixture.round {
        Some(round) => format!("{}, round {round}", fixture.name),
        None => fixture.name.to_string(),
    };
    try_bot(bot: Bot) = format!("Try {}", super::t().game.short_bot(bot));
    review = "Review game";
    walk = "Walk me through";

    rematch = "Rematch";
    new_teams = "New teams";
    rematch_offered = "Rematch offered. Waiting for an answer…";
    withdraw = "Withdraw";
    wants_rematch(name: &str, lineup: Lineup) = match lineup {
        Lineup::SwapColors => format!("{name} wants a rematch"),
        Lineup::RotateTeams => format!("{name} wants a rematch with new teams"),
    };
    rematch_declined(name: &str) = format!("{name} declined the rematch.");
    see_rematch = "Go to the rematch";

    chat = "Chat";
    spectators_chat = "Spectators’ chat";
    chat_button(unread: Option<usize>) = unread.map_or_else(|| "Chat".into(), |count| format!("Chat, {count} unread"));
    chat_of_players = "Spectators do not see this chat.";
    chat_of_spectators = "The players do not see this chat.";
    chat_is_read = "Organisers can read this chat.";
    chat_off = "Chat is off in this club.";
    silenced = "An organiser has muted you.";
    phrases: [&'static str; 8] = app::policy::PHRASES;
    report_line(words: &str) = format!("Report to the organisers: {words}");
    reported = "Reported to the organisers.";
    chat_muted = "Chat is muted in all your games on this device.";
    mute = "Mute chat";
    close_chat = "Close chat";
    messages = "Messages";
    write_message = "Write a message";
    send = "Send";
    says(name: &str, words: &str) = format!("{name}: {words}");

    partner = "Partner";
    own_board = "Your board";
    partners_board = "Your partner’s board";
    get_ready = "Get ready: both boards start together";
    about_to_resume = "Get ready: the game goes on";
    awaiting(role: Role, to: Square) = format!("Waiting for a {} to drop on {to}", piece(role));
    stuck = "No move until your partner sends a piece";
    piece_arrived(role: Role) = format!("You received a {}.", piece(role));
    lead_over(name: &str) = format!("on {name}");
    tell_partner = "Tell your partner";
    need = "Need";
    withhold = "Don’t give";
    signal(signal: Signal) = match signal {
        Signal::Need(role) => format!("I need a {}", piece(role)),
        Signal::Withhold(role) => format!("Do not give a {}", piece(role)),
        Signal::Hold => "Hold".into(),
        Signal::Go => "Go".into(),
    };
});

fn terms(info: &GameInfo) -> String {
    let variant = (info.variant != Variant::Standard).then(|| info.variant.pgn_name().to_owned());
    let stakes =
        info.is_between_people().then(|| if info.rated { "Rated" } else { "Casual" }.to_owned());
    let game_number = (info.game_number > 1).then(|| format!("game {}", info.game_number));
    let parts = [variant, stakes, Some(time_control(info.time_control)), game_number];
    parts.into_iter().flatten().collect::<Vec<_>>().join(" · ")
}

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
        Reason::Adjudication => "Adjudication",
        Reason::Aborted => "Aborted",
    }
}

fn verdict(result: GameResult, own: Option<Color>) -> String {
    match result.winner() {
        None if result == GameResult::Unknown => "No result".into(),
        None => "Draw".into(),
        Some(winner) if own == Some(winner) => "You won".into(),
        Some(winner) => format!("{} wins", side(winner)),
    }
}

fn ending_explained(Ending { result, reason, .. }: Ending) -> String {
    let forfeit = |deed: &str| match result.winner() {
        Some(winner) => format!("{} {deed}.", side(!winner)),
        None => format!("One side {deed}, but no series of legal moves would let the other mate."),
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
        Reason::Adjudication => "An organiser gave the result.".into(),
        Reason::Aborted => "The game was called off, and does not count.".into(),
    }
}
