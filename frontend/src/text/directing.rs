use app::tournament::trf::Problem;
use app::tournament::{
    BoardResult, Bye, Format, MAX_OWN_BYES, MAX_PLAYERS, MAX_ROUNDS, MAX_UNFINISHED, Stage,
    TournamentFault, Warning,
};

use super::english::counted;
use super::tournaments::obstacle;

section!(Directing {
    title = "Running the tournament";
    name = "Name";
    format = "Format";
    format_help(format: Format) = match format {
        Format::Swiss => "A set number of rounds, against players with the same score.",
        Format::RoundRobin => "Everyone plays everyone once. Best for up to eight.",
        Format::DoubleRoundRobin => "Everyone plays everyone with each colour.",
        Format::Arena => "As many games as fit in the time, on screens. Join and leave at will.",
    };
    rounds = "Rounds";
    minutes = "Length in minutes";
    venue = "Games are played";
    on_screens = "On screens";
    on_boards = "On real boards";
    automatic = "Rounds start by themselves";
    automatic_help = "After the first, 20 seconds after the last result.";
    berserk = "Berserk";
    berserk_help = "Half the time and no increment, for a point more with a win.";
    more = "More settings";
    rated = "Rated";
    rated_help = "Games between two accounts change their club ratings.";
    open_entry = "People can join by themselves";
    check_in = "Check-in";
    check_in_help = "Only those who have checked in are paired.";
    bye_value = "Points for a round that a player asks to skip";
    wait = "Minutes until a player who does not move forfeits";
    tie_breaks = "Tie-breaks, in order";
    add_tie_break = "Add a tie-break";
    earlier = "Move up";
    leave_out = "Leave out";
    settings = "Tournament settings";
    delete = "Delete the tournament";
    delete_warning = "Its pairings and standings are lost for good. Its games and the ratings from them stay.";

    status(stage: Stage, round: u8, open_boards: usize) = match stage {
        Stage::Open => "Invite people or add players, and then begin.".into(),
        Stage::Draft => format!("Only you see round {round} so far. Open a board to change it."),
        Stage::Published => format!("The players can see round {round}."),
        Stage::Playing if open_boards > 0 => format!("{} without a result. Each needs one before you can go on or end.", counted(open_boards as u32, "board")),
        Stage::Playing => format!("Round {round} has all its results."),
        Stage::Ended => "The tournament is over. Results can still be corrected.".into(),
    };
    arena_runs = "The arena runs by itself.";
    pair(round: u8) = format!("Pair round {round}");
    start(round: u8) = format!("Start round {round}");
    start_arena = "Start the arena";
    publish = "Publish only";
    pair_again = "Pair again";
    discard = "Discard";
    end = "End the tournament";
    end_warning = "No more games are played, and the standings are final as they are now.";
    pair_anyhow = "Pair with exceptions";
    stuck_help = "You can pair with as few repeats as can be, and see them before publishing. Or end the tournament here, add players, or let those who are kept apart meet.";
    warning(warning: Warning, who: &str) = match warning {
        Warning::Pair(_, why) => format!("{who}: {}.", obstacle(why)),
        Warning::SameColorAgain(_) => format!("{who} gets that colour too often."),
        Warning::SecondBye(_) => format!("{who} has had a point without playing already."),
        Warning::Absent(_) => format!("{who} is paired, but has withdrawn, asked for a bye or not checked in."),
        Warning::LeftOut(_) => format!("{who} is not paired."),
        Warning::Outdated => "A result has changed since this round was paired.".into(),
    };
    add_board = "Add a board";
    remove_board = "Remove this board";
    swap_help = "Whoever you choose changes places with the player here.";
    move_to(on_screen: bool) = if on_screen { "Play it on screens" } else { "Play it on a real board" };
    forfeit(result: BoardResult) = match result {
        BoardResult::BlackAbsent => "Black absent",
        BoardResult::WhiteAbsent => "White absent",
        _ => "Both absent",
    };
    no_result = "Take the result back";
    ends_the_game = "Any change here ends the game on the screens.";

    add_players = "Add players";
    play_too = "I am playing too";
    add_present(count: usize) = format!("Add everyone here ({count})");
    person = "A member or guest";
    add_person = "Add person";
    bot = "A bot";
    add_bot = "Add bot";
    list = "Names, one to a line, each with a rating if you like";
    list_example = "First name Last name 1450";
    add_names = "Add names";
    about_player = "About this player";
    player_name = "Name";
    rename = "Rename";
    rating = "Rating";
    bye_round = "Round";
    bye = "Bye";
    bye_name(bye: Option<Bye>) = match bye {
        None => "None",
        Some(Bye::Zero) => "No points",
        Some(Bye::Half) => "½ point",
        Some(Bye::Full) => "1 point",
        Some(Bye::Paired) => "1 point, as the odd player",
    };
    keep_apart = "Keep apart from";
    let_meet = "Let them meet";
    remove_player = "Take off the list";
    bring_back = "Bring back";
    undo_check_in = "Undo the check-in";
});

pub fn fault(fault: &TournamentFault) -> String {
    match fault {
        TournamentFault::NotFound => "That tournament, player or board is not there.".into(),
        TournamentFault::NotDirector => "Only whoever runs the tournament can do that.".into(),
        TournamentFault::MovedOn => "That does not apply at this point of the tournament.".into(),
        TournamentFault::BadSettings => {
            format!("A tournament has at most {MAX_PLAYERS} players and {MAX_ROUNDS} rounds.")
        }
        TournamentFault::ArenaNeedsClock => "An arena needs a clock.".into(),
        TournamentFault::TooMany => {
            format!("You have {MAX_UNFINISHED} unfinished tournaments. End one first.")
        }
        TournamentFault::EntriesClosed => "Entries are closed.".into(),
        TournamentFault::NeedsScreen => "That needs players who have a screen.".into(),
        TournamentFault::NoMoreByes => {
            format!("You can skip {MAX_OWN_BYES} rounds, and not the last. Ask the organiser.")
        }
        TournamentFault::TooFew => "It takes two players who are in and have checked in.".into(),
        TournamentFault::Unfinished(round) => {
            format!("Round {round} has a board without a result.")
        }
        TournamentFault::NotCheckedIn => "Nobody can join a round robin later. Check everyone in first, or take them off the list.".into(),
        TournamentFault::NoLegalPairing => "No pairing is left that keeps the rules.".into(),
        TournamentFault::BadSheet(cause) => format!("The moves cannot be read: {cause}"),
        TournamentFault::BadName(start) => format!("Nobody was added, because this name is too long or cannot be shown: {start}…"),
 TournamentFault::OtherResult => {
            "The moves end in another result than this board has.".into()
        }
        TournamentFault::BadFile(fault) if fault.problem == Problem::NoPlayers => {
            "This is not a TRF file with players.".into()
        }
        TournamentFault::BadFile(fault) => format!("The file was not imported: {fault}."),
    }
}
