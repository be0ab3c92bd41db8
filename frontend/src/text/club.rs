use app::Level;
use app::club::{Chair, ClubFault, Friendship, Member, OpenTable};
use app::play::Terms;
use model::setup::Side;
use rules::Variant;
use rules::clock::TimeControl;
use rules::game::Discipline;

use super::english::{capitalised, counted, time_control};
use crate::text::name;

section!(Club {
    lobby = "Lobby";
    lobby_with(others: u32) = if others == 0 { "Lobby".into() } else { format!("Lobby · {others} here") };
    go_to_lobby = "Go to the lobby";
    your_name = "Your name";
    name_help = "Optional";
    terms(of: &Terms, side: Side) = terms(of, side);

    invite = "Invite a friend";
    invite_link = "Invite link";
    copy = "Copy";
    copied = "The link is copied.";
    copy_by_hand = "The link is selected. Copy it from there.";
    qr_code = "The link as a QR code";
    scan_help = "Send the link, or point a phone’s camera at the code. The phone must be on the same network.";
    not_on_lan = "Other devices cannot reach this Rookery yet.";
    how_to_lan = "Connect this computer to your network, stop Rookery, and start it again with:";
    organiser_lan = "An organiser can also let other devices in from their page.";
    after_lan = "Then reload this page, and it will show a link and a QR code.";
    waiting_for(table: &OpenTable) = waiting_for(table);
    may_leave(days: u32) = format!("The game starts when they join. You can leave this page: the invitation stays open for {}.", counted(days, "day"));
    change = "Change the game";
    withdraw = "Withdraw";
    open_table = "Open";
    invitation = "Invitation";
    invites_you(host: &str) = format!("{host} invites you to play");
    join = "Join";
    seat_reserved = "The seat is kept for someone else. Stay here to watch the game when it starts.";
    table_full = "Every seat is taken. Stay here to watch the game when it starts.";
    already_open = "This one was still open, so here it is again. When someone has joined, you can make another.";
    unseated = "The host has given up your seat at their table.";
    terms_changed = "The host has changed the game that you were to play.";
    see_terms = "See it";
    someone_is_away = "A player does not have Rookery open. If they never come and their team loses, the match does not count.";
    parted_by_stakes(other: &str, theirs_is_rated: bool) = match theirs_is_rated {
        true => format!("{other} waits at this clock too, but for a rated game. You are not paired, as yours is casual."),
        false => format!("{other} waits at this clock too, but for a casual game. You are not paired, as yours is rated. You can join them below."),
    };
    rated_needs_account = "This is a rated game, so it needs an account.";
    sign_in = "Sign in";
    table_gone = "This invitation is closed";
    table_gone_help = "It was withdrawn or declined, or it is more than a week old.";
    begun = "Your game has begun.";
    paired = "The pairings are out.";
    see_pairings = "See them";
    go_to_game = "Go to the game";

    match_table = "Bughouse table";
    match_help = "Share the link for the free seats, or let the host put bots in them. Any player can start the match once all four are taken.";
    team(number: u8) = format!("Team {number}");
    seats: [&'static str; 4] = ["White on board A", "Black on board A", "White on board B", "Black on board B"];
    free_seat = "Free for a friend";
    kept_for(person: &str) = format!("Kept for {person}");
    free_the_seat = "Free this seat";
    sit_here = "Sit here";
    leave_table = "Leave the table";
    start_match = "Start the match";
    built_in_bot(level: Level) = format!("Rookery level {level}");
    bot_of_four(level: Level) = format!("Level {level}");
    teams(names: [&str; 4]) = format!("{} and {} – {} and {}", names[0], names[3], names[1], names[2]);

    create_game = "Create a game";
    create = "Create";
    rated = "Rated";
    rated_help = "The result changes both players’ ratings.";
    cannot_be_rated = "With time odds or from a position, a game is casual.";
    guests_are_casual = "Guests play casual games.";
    sign_up_for_rating = "Sign up to get a rating.";
    listed = "Show it in the lobby";
    listed_help = "Anyone here can join. Otherwise it takes the link.";

    post = "Challenges and requests";
    challenge = "Challenge";
    challenge_named(rival: &str) = format!("Challenge {rival}");
    send_challenge = "Send challenge";
    challenge_sent = "Challenge sent";
    challenges_you(host: &str) = format!("{host} challenges you");
    declined = "Your challenge was declined.";
    accept = "Accept";
    decline = "Decline";
    name_required = "This club asks for your name";
    lesson_on = "An organiser is showing a board";
    follow = "Follow";
    later = "Later";

    quick_pairing = "Quick pairing";
    quick_pairing_help = "Pick a clock, and play the next person who picks the same.";
    clock_name(control: Option<TimeControl>) = capitalised(&time_control(control));
    waiting = "Waiting…";
    open_games = "Open games";
    no_open_games = "Nobody is waiting for a game. Pick a clock above, and others will see it here.";
    to_watch = "Games to watch";
    nothing_to_watch = "No games are being played just now.";
    watch = "Watch";

    friends = "Friends";
    no_friends = "Add people as friends to see when they are here.";
    here_now = "Here now";
    nobody_else = "Nobody else is here.";
    status(member: &Member) = status(member);
    asks_friendship(person: &str) = format!("{person} wants to be your friend");
    add_friend = "Add friend";
    accept_friend = "Accept friend request";
    decline_friend = "Decline friend request";
    withdraw_request = "Withdraw friend request";
    friendship_change(now: Option<Friendship>) = match now {
        None => "Add friend",
        Some(Friendship::Asking) => "Accept friend request",
        Some(Friendship::Asked) => "Withdraw friend request",
        Some(Friendship::Friends) => "Remove friend",
    };
});

fn terms(terms: &Terms, side: Side) -> String {
    let clock = match terms.time_control.map(|control| control.0.map(model::clock::short)) {
        Some(times) if terms.has_time_odds() => {
            format!("White {}, Black {}", times.white, times.black)
        }
        _ => capitalised(&time_control(terms.time_control)),
    };
    let parts = [
        (terms.variant != Variant::Standard).then(|| terms.variant.pgn_name()),
        Some(clock.as_str()),
        Some(if terms.rated { "Rated" } else { "Casual" }),
        (terms.discipline == Discipline::Strict).then_some("Strict rules"),
        terms.fen.as_ref().map(|_| "From a position"),
        Some(match side {
            Side::White => "You play White",
            Side::Random => "Random colours",
            Side::Black => "You play Black",
        })
        .filter(|_| !terms.variant.is_match()),
    ];
    parts.into_iter().flatten().collect::<Vec<_>>().join(" · ")
}

fn waiting_for(table: &OpenTable) -> String {
    match table
        .chairs
        .iter()
        .find(|chair| matches!(chair, Chair::Reserved(_)))
        .and_then(Chair::person)
    {
        _ if table.is_full() => "Ready to start".into(),
        _ if table.is_match() => {
            let missing = table.chairs.iter().filter(|chair| !matches!(chair, Chair::Taken(_)));
            format!("Waiting for {}", counted(missing.count() as u64, "more player"))
        }
        Some(rival) => format!("Waiting for {}", name(rival)),
        None if table.listed => "Waiting for anyone".into(),
        None => "Waiting for your friend".into(),
    }
}

const fn status(member: &Member) -> &'static str {
    match (member.friendship, member.online, member.playing) {
        (Some(Friendship::Asking), ..) => "Wants to be your friend",
        (Some(Friendship::Asked), ..) => "Friend request sent",
        (_, _, Some(_)) => "Playing",
        (_, true, None) => "Online",
        (_, false, None) => "Away",
    }
}

pub(super) fn fault(fault: &ClubFault) -> String {
    match fault {
        ClubFault::NoSuchTable => {
            "This invitation is no longer open. It was withdrawn or declined.".into()
        }
        ClubFault::NoSuchPerson => "There is no such person in this club.".into(),
        ClubFault::NotHost => "Only the person who set the game up can do that.".into(),
        ClubFault::NotAtTable => "You have no seat in this game.".into(),
        ClubFault::NoFreeSeat => "Someone else has that seat.".into(),
        ClubFault::TermsChanged => "The settings changed just then. Look at them again.".into(),
        ClubFault::BadSeating => {
            "A game with others needs a seat for you and one for someone else.".into()
        }
        ClubFault::NeedsAccount => "In a rated game, every player needs an account.".into(),
        ClubFault::UnevenRatedGame => {
            "A rated game has even clocks, the usual start and no bots.".into()
        }
        ClubFault::UnevenMatch => "In bughouse all four players have the same time.".into(),
        ClubFault::NotFull => "Every seat needs a player or a bot first.".into(),
        ClubFault::TooManyTables { limit } => {
            format!("You have {limit} invitations waiting. Withdraw one in the lobby.")
        }
        ClubFault::TooManyFriends { limit } => {
            format!("You can have {limit} friends and requests.")
        }
    }
}
