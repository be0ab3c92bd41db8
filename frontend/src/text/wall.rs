use rules::Color;

use super::english::{counted, side};

section!(Wall {
    boards = "Live boards";
    join = "To join, scan this or open";
    closed = "Other devices cannot join yet. An organiser can let them in.";
    no_games = "Games appear here as they begin.";
    full_screen = "Full screen";

    lesson = "Lesson";
    no_lesson = "Nobody is showing a board";
    no_lesson_help = "Stay here, and it will appear when an organiser does.";
    shown_by(name: &str) = format!("Shown by {name}");
    to_move(color: Color) = format!("{} to move", side(color));
    what_would_you_play(color: Color) = format!("What would you play for {}?", side(color));
    make_a_move = "Make your move on the board.";
    your_answer(san: &str) = format!("Your answer is {san}.");
    answers(count: u32) = counted(count, "answer");

    show = "Show to everyone";
    stop = "Stop showing";
    followers(count: u32) = format!("{count} following");
    ask = "Ask for a move";
    reveal = "Show the answers";
});
