use super::english::counted;

section!(Training {
    title = "Training";
    due = "Due";
    new = "New";
    later = "Later";
    next = "Next puzzle";
    open_game = "Open the game";
    in_game(played: &str, why: &str) = format!("The game went {played}. {why}");
    returns(seconds: u32) = format!("This puzzle comes back in {}.", match seconds {
        ..3_600 => counted(seconds.div_ceil(60), "minute"),
        3_600..82_800 => counted((seconds + 1_800) / 3_600, "hour"),
        82_800.. => counted(seconds.saturating_add(43_200) / 86_400, "day"),
    });

    empty = "No puzzles yet";
    empty_help = "Every game that you finish is reviewed, and each mistake with one clear answer becomes a puzzle here. It comes back at growing intervals until you know it.";
    done = "All done for now";
    done_help(puzzles: u32, when: &str) = format!("You are learning {}. The next is due {when}.", counted(puzzles, "puzzle"));

    aliases = "Train on imported games";
    aliases_help = "Choose the names that you play under in the library. Their mistakes become your puzzles once the games are reviewed.";
    adopt = "Add";
    remove = "Remove";
    disown(name: &str) = format!("Remove {name}");
});
