use super::english::counted;

section!(Training {
    title = "My mistakes";
    due = "Due";
    new = "New";
    later = "Later";
    next = "Next exercise";
    open_game = "Open the game";
    in_game(played: &str, why: &str) = format!("The game went {played}. {why}");
    returns(seconds: u32) = format!("This exercise comes back in {}.", match seconds {
        ..3_600 => counted(seconds.div_ceil(60), "minute"),
        3_600..82_800 => counted((seconds + 1_800) / 3_600, "hour"),
        82_800.. => counted(seconds.saturating_add(43_200) / 86_400, "day"),
    });

    empty = "No exercises yet";
    empty_help = "Every game that you finish is reviewed, and each plain mistake becomes an exercise here. It comes back at growing intervals until you know it.";
    done = "All done for now";
    done_help(exercises: u32, when: &str) = format!("You are learning {}. The next is due {when}.", counted(exercises, "exercise"));

    aliases = "My names";
    aliases_help = "Choose the names that you play under in the library. Their games then count as yours in insights, training and openings.";
    puzzles = "Solve puzzles";
    adopt = "Add";
    remove = "Remove";
    disown(name: &str) = format!("Remove {name}");
});
