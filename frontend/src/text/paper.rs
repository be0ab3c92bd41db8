use rules::Color;

use super::english::{counted, side};

section!(Paper {
    print = "Print";
    book = "Book";
    worksheet = "Worksheet";
    title = "Title";
    round(round: &str) = format!("Round {round}");
    diagram(board: &str) = format!("Diagram: {board}");
    to_move(color: Color) = format!("{} to move", side(color));
    pupil = "Name:";
    task(number: usize, source: &str) = format!("No. {number}  {source}");
    solutions = "Solutions";
    no_solution = "The file gives no solution.";
    no_tasks = "No position to solve";
    what_is_a_task = "A task is a set-up position, or a move that has a diagram marked in its notes.";
    left_out(games: usize) = format!("Left out: {} without a task.", counted(games as u32, "game"));
    matches_left_out(games: usize) = format!("Left out: {} of bughouse.", counted(games as u32, "game"));
});
