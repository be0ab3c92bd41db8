use app::organiser::Deed;
use rules::GameResult;

use super::english::{counted, size};

section!(Organiser {
    not_yours = "This page is not open to you";
    link_spent = "That link has been used, or has expired";
    how_to_become = "It is for the club’s organisers. One of them can appoint you, or this command on the server makes a link:";
    sections = "Sections";
    tabs: [&'static str; 6] = ["Tonight", "People", "Class", "Settings", "Storage", "Log"];
    guest(name: &str, number: i64) = format!("{name} (guest {number})");
    saved = "Saved.";
    done = "Done.";
    choose = "Choose…";
    size(bytes: u64) = size(bytes.max(1024));

    network_closed = "Only this computer can reach the club. Let the others in, and the wall shows them how to join.";
    lesson_help = "To teach, open any game or position and press Show to everyone.";
    guest_organiser = "Your role lives in this browser only. Sign up to keep it, and to use it elsewhere.";
    here(count: usize) = format!("Here now: {count}");
    nobody_here = "People appear here when they open the club on their devices.";
    playing = "playing";
    pair_all = "Pair everyone";
    seat_two = "Seat two";
    to_pair(count: usize) = format!("{} to pair at random{}", count, if count % 2 == 1 { "; one will sit out" } else { "" });
    option(name: &str, is_here: bool) = if is_here { name.into() } else { format!("{name}, not here") };
    white = "White";
    black = "Black";
    rated = "Rated";
    seated(games: usize, odd: Option<String>) = {
        let odd = odd.map(|name| format!(" {name} sits out.")).unwrap_or_default();
        format!("Started {}.{odd}", counted(games as u32, "game"))
    };

    games = "Games";
    no_games = "No games between people yet.";
    hold = "Pause all clocks";
    release = "Go on";
    held(games: u32, is_held: bool) = format!("{} {}.", if is_held { "Paused" } else { "Resumed" }, counted(games, "timed game"));
    rule = "Give a result, or abort";
    result = "Result";
    aborted = "Aborted";
    ratings_follow = "The ratings are worked out again, with those of all later games.";
    give_result = "Give this result";

    reports = "Reported chat";
    reported_by(name: &str, time: &str) = format!("Reported by {name}, {time}");
    erase_and_mute = "Erase and mute";
    erase = "Erase";
    let_stand = "Let it stand";
    is_muted(name: &str) = format!("{name} is muted. Undo that under People.");
    read_chat = "Read the chat";
    nothing_said = "Nothing has been said.";

    find_person = "Find by name, real name or number";
    nobody_found = "Nobody matches.";
    here_now = "here now";
    muted = "Muted";
    has_card = "has a card";
    first_came(time: &str) = format!("first came {time}");
    name = "Name";
    rename = "Rename";
    real_name = "Real name, for organisers only";
    note = "Note";
    lock_name = "Name locked";
    reset_password = "Reset password…";
    reset_warning(name: &str) = format!("{name} gets a new password, and is signed out everywhere.");
    reset_now = "Reset it";
    new_password(password: &str) = format!("The new password is {password}. It is shown only now.");
    new_card = "New card…";
    new_card_warning(name: &str) = format!("Any card that {name} has stops working. If it was lost, withdraw it first, which also signs its finder out.");
    new_card_now = "Make the card";
    withdraw_card = "Withdraw card…";
    withdraw_warning(name: &str) = format!("The card stops working, and {name} is signed out everywhere. Their games stay.");
    withdraw_now = "Withdraw it";
    merge = "Merge…";
    merge_into = "Into";
    merge_warning(name: &str) = format!("The games and collections of {name} go to the other person, whose name stays. Ratings are worked out again. This cannot be undone.");
    merge_now = "Merge them";
    remove = "Remove…";
    remove_warning(name: &str) = format!("{name} is signed out, and loses their collections, ratings and chat. Opponents keep their games, without the name. This cannot be undone.");
    remove_now = "Remove for good";

    add_class = "Add a class";
    class_help = "Each pupil gets an account, and a card whose QR code signs them in.";
    names = "Names, one on each line";
    class_file = "Or a CSV file";
    check_names = "Check the names";
    pupils(count: usize) = counted(count as u32, "pupil");
    preview_help = "Everyone sees these names. If you shorten one, only organisers see it in full.";
    shown_as(name: &str) = format!("{name} is shown as");
    leave_out = "Leave out";
    make_cards = "Add them, and make cards";
    print_now = "Print these now: they cannot be shown again, only replaced.";
    no_qr = "Cards get a QR code only once other devices are let in, under Settings.";
    cards_done = "Done";
    card_help(address: &str) = format!("Scan this, or open {address} and type");
    reissue_help(count: usize) = format!("{} in use. If this computer’s address has changed, make new ones. The old ones then stop working.", counted(count as u32, "card"));
    reissue = "New cards for all…";
    reissue_warning = "Every card that has been printed stops working.";
    unprinted = "These cards have not been printed, and cannot be shown again.";
    discard_cards = "Discard the cards";
    reissue_now = "Replace them all";

    who_comes = "Who comes in";
    club_name = "The club’s name";
    let_in = "Let other devices in";
    let_in_help = "Anyone on this computer’s network can reach the club.";
    network_fixed = "Other devices can connect, as the server was told when it started.";
    strangers = "Strangers may join";
    strangers_help = "Otherwise it takes an account or a card, and guests are shut out.";
    always_private = "The server was started with --private, so strangers cannot join.";
    names_required = "Names are required";
    names_required_help = "A guest needs one to meet or talk to anyone.";
    invite = "Make an invitation";
    invitation(code: &str) = format!("With {code}, one person can sign up within a week.");
    what_they_do = "What they can do";
    chat_modes: [&'static str; 3] = ["Free", "Set phrases", "Off"];
    engine_help = "Engine help";
    engine_help_help = "Hints, analysis and reviews on request. Turn it off for a lesson; organisers keep it.";
    importers = "Who may import games";
    importer_names: [&'static str; 3] = ["Everyone", "Accounts", "Organisers"];
    quota = "Library space for each person, in MB";
    bad_quota = "Give a whole number of megabytes.";
    downloads = "People can fetch their games";
    downloads_help = "The server asks lichess or chess.com for the games of a user name.";
    members_run = "Members may run tournaments";
    members_run_help = "Unrated ones, for whoever joins them.";
    nightly = "Nightly backups";
    nightly_help = "Those of the last five days are kept.";

    disk_use = "Disk use";
    disk_use_help = "A game that several people hold counts for each.";
    the_club = "The club";
    played_games = "Games they played";
    remove_collection = "Remove the collection";
    remove_collection_warning(name: &str, owner: &str, games: u32) = format!("“{name}” of {owner}, with {}, is deleted for good. Games that others hold stay theirs.", counted(games, "game"));
    backups = "Backups";
    backups_help = "They are on this computer’s own disk, so download one now and then. It holds everything, real names and chat too.";
    back_up = "Back up now";
    download_backup = "Download the latest";
    checks = "Health";
    run_checks = "Run the checks";
    check_passed = "In order";
    check_failed = "Problem";

    command_line = "The command line";
    earlier = "Earlier";
    deed(done: &Deed, subject: &str) = deed(done, subject);
});

fn deed(deed: &Deed, subject: &str) -> String {
    match deed {
        Deed::FollowedLink => "became an organiser by a link".into(),
        Deed::SetOrganiser(true) => format!("appointed {subject}"),
        Deed::SetOrganiser(false) => format!("took the role from {subject}"),
        Deed::SetMuted(true) => format!("muted {subject}"),
        Deed::SetMuted(false) => format!("let {subject} talk again"),
        Deed::SetNameLocked(true) => format!("locked the name of {subject}"),
        Deed::SetNameLocked(false) => format!("unlocked the name of {subject}"),
        Deed::Renamed(name) => format!("renamed {subject} to {name}"),
        Deed::NotedRealName => format!("noted the real name of {subject}"),
        Deed::Removed => format!("removed {subject}"),
        Deed::ResetPassword => format!("reset the password of {subject}"),
        Deed::MergedInto(heir) => format!("merged {subject} into {heir}"),
        Deed::AddedClass(pupils) => format!("added a class of {}", counted(*pupils, "pupil")),
        Deed::IssuedCard => format!("made a card for {subject}"),
        Deed::WithdrewCard => format!("withdrew the card of {subject}"),
        Deed::ReadChat(game) => format!("read the chat of game {game}"),
        Deed::ErasedLine => format!("erased a line by {subject}"),
        Deed::DismissedReport => format!("let a line by {subject} stand"),
        Deed::ChangedSettings(names) => {
            format!("changed settings: {}", names.join(", ").replace('_', " "))
        }
        Deed::Seated(games) => format!("started {}", counted(*games, "game")),
        Deed::HeldClocks(true) => "paused all clocks".into(),
        Deed::HeldClocks(false) => "let the clocks go on".into(),
        Deed::Adjudicated(game, GameResult::Unknown) => format!("aborted game {game}"),
        Deed::Adjudicated(game, result) => {
            format!("gave game {game} the result {}", result.as_str())
        }
        Deed::RemovedCollection(Some(name)) => {
            format!("removed the collection “{name}” of {subject}")
        }
        Deed::RemovedCollection(None) => {
            format!("removed the played games of {subject} from the library")
        }
        Deed::DownloadedBackup => "downloaded a backup".into(),
        Deed::OpenedNetwork(true) => "let other devices in".into(),
        Deed::OpenedNetwork(false) => "shut other devices out".into(),
        Deed::GaveHomework(title) => format!("gave the homework “{title}”"),
        Deed::ChangedHomework(title) => format!("changed the homework “{title}”"),
        Deed::DeletedHomework(title) => format!("deleted the homework “{title}”"),
        Deed::Added(add_on) => format!("added the add-on “{}”", add_on.key()),
        Deed::Directed(name, action) if action == "score" => format!("changed a result in {name}"),
        Deed::Directed(name, action) if action == "delete" => {
            format!("deleted the tournament {name}")
        }
        Deed::Directed(name, _) => format!("withdrew a player from {name}"),
        Deed::Invited => "made an invitation".into(),
    }
}
