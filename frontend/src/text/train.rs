use app::training::{
    Download, MAX_CHAPTERS, MAX_PUPILS, MAX_REPERTOIRE_MOVES, MAX_TASKS, TrainingFault,
};
use rules::Color;

use super::english::{counted, side};

section!(Train {
    ways: [(&'static str, &'static str); 8] = [
        ("Puzzles", "Tactics at your level, by theme"),
        ("My mistakes", "Better moves for your own games"),
        ("Openings", "Build a repertoire and drill it"),
        ("Endgames", "Win or hold against the engine"),
        ("Timed run", "As many as you can in three minutes"),
        ("Streak", "How far without a miss?"),
        ("Basics", "Never played? Start here"),
        ("Homework", "What an organiser has set"),
    ];

    today = "Due today";
    homework_due(left: u32, day: &str, is_late: bool) = format!("Homework: {}{} {day}", counted(left, "task"), if is_late { ", overdue since" } else { " by" });
    missed_puzzles = "Puzzles I missed";
    openings_as(color: Color) = format!("My openings as {}", side(color));
    positions_due(count: u32) = counted(count, "position");
    solve_one = "Solve a puzzle";
    nothing_due = "Nothing is due now.";
    weakness = "Your commonest mistake";
    how_often(errors: u32, games: u32) = format!("{errors} times in your last {}", counted(games, "reviewed game"));
    train_it = "Train it";
    ratings = "Your ratings";
    strength = "Against the computer";
    puzzles = "Puzzles";

    my_games = "My games";
    names(names: &[String]) = match names {
        [] => "Your games here count in insights, training and openings. Say which names in the library are yours, and those games count too.".into(),
        _ => format!("Your games here count as yours, and those of {}.", names.join("; ")),
    };
    downloads_off = "An organiser can let Rookery fetch your games from lichess and chess.com.";
    user_names: [&'static str; 2] = ["lichess user name", "chess.com user name"];
    fetch = "Fetch new games";
    fetched(all: &Download) = [
        Some(format!("{}{}.", if all.is_running { "Fetching: " } else { "" }, counted(all.imported, "new game"))),
        (all.skipped > 0).then(|| format!(" {} could not be read.", all.skipped)),
        all.has_more.then(|| " There are more: fetch again.".into()),
    ].into_iter().flatten().collect::<String>();
});

pub fn fault(fault: &TrainingFault) -> String {
    match fault {
        TrainingFault::NotFound => "That puzzle, task or homework is not there.".into(),
        TrainingFault::NoMoves => "There are no moves of standard chess to add.".into(),
        TrainingFault::NoGames => {
            "You have no games with that colour yet. Play some, or add your names under Train."
                .into()
        }
        TrainingFault::NoTasks => "There is nothing to solve in that. Choose a collection that has set-up positions, or build your repertoire first.".into(),
        TrainingFault::DownloadsOff => "An organiser has to allow that first.".into(),
        TrainingFault::BadUserName => "A user name has 2 to 30 letters, digits, _ or -.".into(),
        TrainingFault::RepertoireFull => format!(
            "A repertoire has at most {MAX_REPERTOIRE_MOVES} moves in {MAX_CHAPTERS} chapters."
        ),
        TrainingFault::BadPgn(cause) => format!("Nothing was added from that file: {cause}"),
        TrainingFault::TooManyTasks(count) => {
            format!("That makes {count} tasks, and homework has at most {MAX_TASKS}.")
        }
        TrainingFault::TooFewPuzzles(count) => format!("The club has only {count} of that theme. Choose fewer or another, or add lichess’s puzzles."),
 TrainingFault::BadPupils => format!("Choose 1 to {MAX_PUPILS} people."),
        TrainingFault::NoSuchUser(site) => format!("{} has no user of that name.", site.name()),
        TrainingFault::SiteBusy(site) => {
            format!("{} has asked for a pause. Try again in a minute.", site.name())
        }
        TrainingFault::SiteFailed(site) => format!(
            "The server cannot reach {}, or was cut off. The next fetch goes on from there.",
            site.name()
        ),
    }
}
