use app::add_ons::{AddOn, AddOnFault, Added};

use super::english::counted;

section!(AddOns {
    title = "Add-ons";
    pitch(add_on: AddOn) = match add_on {
        AddOn::Maia => "Seven opponents that play like people need the Maia add-on.",
        AddOn::Puzzles => "lichess’s database has millions more puzzles, with measured ratings.",
    };
    fetch(add_on: AddOn) = match add_on {
        AddOn::Maia => "Add Maia (12 MB)",
        AddOn::Puzzles => "Add lichess’s puzzles (300 MB)",
    };
    from_files = "From files";
    ask_organiser = "An organiser can add it here, or run";
    progress = "Adding";
    added(add_on: AddOn, outcome: &Added) = format!("Added {}.", counted(outcome.added, thing(add_on)));
    left_out(rows: u64) = format!("Rows left out: {rows}.");
    bad_line(line: u64, cause: &str) = format!("Line {line}: {cause}.");
    present(add_on: AddOn, count: u32) = match add_on {
        AddOn::Maia => format!("Maia: {count} of 9 nets."),
        AddOn::Puzzles => format!("{} of lichess’s.", counted(count, "puzzle")),
    };
    credit(add_on: AddOn) = match add_on {
        AddOn::Maia => "Maia is by McIlroy-Young, Sen, Kleinberg and Anderson (KDD 2020), under the GPL-3.0.",
        AddOn::Puzzles => "lichess’s puzzles are in the public domain (CC0).",
    };
});

const fn thing(add_on: AddOn) -> &'static str {
    match add_on {
        AddOn::Maia => "net",
        AddOn::Puzzles => "puzzle",
    }
}

pub fn fault(fault: &AddOnFault) -> String {
    match fault {
        AddOnFault::NoNets => {
            "This needs the Maia add-on. An organiser can add it under Custom game.".into()
        }
        AddOnFault::NotStandard => "That opponent plays only standard chess.".into(),
        AddOnFault::TooManyPuzzles(most) => format!("A club keeps at most {most} puzzles."),
        AddOnFault::Busy => "It is being added already.".into(),
        AddOnFault::Unreadable(cause) => format!(
            "Nothing was added. With no internet here, bring the files. This could not be read: {cause}"
        ),
        AddOnFault::Cut(file) => format!("{file} is cut short or damaged, and was not added."),
        AddOnFault::Wrong(file) => format!("{file} is not that add-on, and was not added."),
    }
}
