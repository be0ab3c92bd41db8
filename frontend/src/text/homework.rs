use app::training::Outcome;

use super::english::counted;

section!(Homework {
    title = "Homework";
    none = "No homework";
    none_help = "An organiser can give puzzles, positions or a repertoire to chosen people.";
    due(day: &str) = format!("Due {day}");
    answered(answered: u32, tasks: u32) = format!("{answered} of {} answered", counted(tasks, "task"));
    finished(finished: u32, pupils: u32) = format!("finished by {finished} of {pupils}");
    tasks = "Tasks";
    next = "Next task";
    finish = "Finished";
    first_counts = "Your first try counts.";
    all_answered(solved: usize, tasks: usize) = format!("All answered, and {solved} of {tasks} solved.");
    opening_question = "Which move does the repertoire have here?";
    adopt_help = "Learn the lines first: this adds them to your openings and drills them.";
    adopt = "Add to my repertoire";
    task_outcome(number: usize, outcome: &Option<Outcome>) = format!("Task {number}: {}", match outcome {
        None => "not answered".into(),
        Some(Outcome::Solved) => "solved".into(),
        Some(Outcome::Hinted) => "solved with a hint".into(),
        Some(Outcome::Wrong(_, san)) => format!("missed with {san}"),
        Some(Outcome::GaveUp) => "given up".to_owned(),
    });

    marks = "Who solved what";
    pupil = "Who";
    solved = "Solved";
    late = "late";
    marks_help = "✓ solved · (✓) with a hint · ✗ given up · a move is the first wrong one";
    solved_by(number: usize, solved: usize, tried: usize) = match tried {
        0 => format!("{number}. Not tried yet"),
        _ => format!("{number}. Solved by {solved} of {tried}"),
    };
    commonest(turn: usize, san: &str, count: usize) = match turn {
        0 => format!("Commonest wrong move: {san}, by {count}"),
        _ => format!("Commonest wrong move: {san} at move {}, by {count}", turn + 1),
    };
    delete = "Delete the homework";
    delete_warning = "It goes for everyone, with their answers.";

    give = "Give homework";
    hand_out = "Hand it out";
    name = "Title";
    due_label = "Due on";
    kind = "What";
    kinds: [&'static str; 3] = ["Puzzles", "Positions", "Repertoire"];
    rating = "Rated about";
    count = "How many";
    puzzles_help = "They are the nearest to that rating that the club has.";
    change = "Change the day or add people";
    positions_help = "Each set-up position of the collection is a task, and its main line the solution. Another first move counts too if it is a variation marked ! or !?. A position with no moves is left out.";
    all_chapters = "All";
    repertoire_help = "From your own repertoire. Each of its moves is a task, and pupils can add it to theirs.";
    pupils = "For whom";
    more_pupils = "Also give it to";
    chosen(legend: &str, count: usize) = format!("{legend} ({count})");
    all_here = "Everyone here";
    all_members = "All members";
    nobody = "Clear";
    search = "Find a name";
});
