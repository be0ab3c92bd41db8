use std::time::Duration;

use app::review::{MAX_ALIASES, MAX_WAITING, QueueProgress, Queued, ReviewFault};
use rules::Color;
use rules::review::{Phase, Score, Stage};

use super::english::{counted, number, side};

section!(Review {
    start = "Review this game";
    start_help = "Stockfish goes through every move, finds the mistakes and says why. It takes a few seconds.";
    start_again = "Try again";
    waiting = "Waiting for the engine…";
    working(stage: Stage) = match stage {
        Stage::Sketching { .. } => "Reviewing…",
        Stage::Refining { .. } => "Checking the close calls…",
        Stage::Explaining { .. } | Stage::Final => "Checking the reasons…",
    };
    finished = "The review is ready.";
    progress = "Review progress";
    cancel = "Cancel";
    needs_stockfish = "Reviews need Stockfish, which was not found. Install it on the computer that runs Rookery:";

    graph = "Evaluation graph";
    start_position = "Start position";
    point(played: &str, label: Option<&str>, score: Option<Score>) = {
        let score = score.map(|score| score.to_string());
        [Some(played), label, score.as_deref()].into_iter().flatten().collect::<Vec<_>>().join(", ")
    };
    phase(phase: Phase) = match phase {
        Phase::Opening => "Opening",
        Phase::Middlegame => "Middlegame",
        Phase::Endgame => "Endgame",
    };
    time_used = "Time used for each move";
    time = "Time";
    thought(used: Duration) = match used.as_secs() {
        ..10 => format!("{:.1} s", used.as_secs_f64()),
        seconds @ ..60 => format!("{seconds} s"),
        seconds => format!("{} min {} s", seconds / 60, seconds % 60),
    };

    pick_a_move = "Pick a move on the graph or in the list.";
    not_reached = "This move has not been reviewed yet.";
    engine_prefers(san: &str) = format!("The engine prefers {san}.");
    why = "Why";
    better = "Better";
    next_mistake = "Next mistake";
    findability(percent: u8, rating: u16) = {
        let share = if percent == 0 { "under 1%".into() } else { format!("{percent}%") };
        format!("Maia estimates that {share} of players rated {rating} would find the best move.")
    };
    retry = "Retry";
    retry_next = "Retry the next";
    back = "Back to the review";
    stop = "Stop";
    reveal = "Answer";
    always_reveal = "Show better moves at once";

    overview(color: Color, accuracy: f64, moments: u32) = match moments {
        0 => format!("{} played with {accuracy:.0}% accuracy, and made no error.", side(color)),
        _ => format!("{} played with {accuracy:.0}% accuracy, and has {} to learn from.", side(color), counted(moments, "moment")),
    };
    overview_waits = "Stockfish is going through the moves.";
    walk_waits = "We will start as soon as the review is ready.";
    nothing_to_walk(color: Color) = format!("{} made no error, so there is nothing to go through. Well played!", side(color));
    moment(place: usize, count: usize) = format!("Moment {place} of {count}");
    next_moment = "Next moment";
    walked(found: usize, count: usize) = format!("That is all. You found {found} of {count}.");
    accuracy_coming = "Working out the accuracy…";
    own_accuracy(own: f64, other: f64) = format!("Your accuracy {own:.0}%, opponent’s {other:.0}%");
    both_accuracies(white: f64, black: f64) = format!("Accuracy: White {white:.0}%, Black {black:.0}%");

    moves = "Moves";
    whole_game = "Whole game";
    accuracy = "Accuracy";
    percent(value: f64) = format!("{value:.0}%");
    average_loss_help = "The small figure is the average loss: hundredths of a pawn for each move.";
    phase_figures(accuracy: f64, loss: u32) = format!("Accuracy {accuracy:.0}%, average loss {loss}");
    by_phase = "Accuracy and loss";
    go_to_label(color: Color, label: &str, count: usize) = format!("{}, {label}: {count}. Go to the next", side(color));
    moments = "Deciding moments";
    no_moments = "No single mistake decided this game.";
    swing(before: Score, after: Score) = format!("{before} → {after}");
    reviewed_by(engine: &str) = format!("Reviewed by {engine}");
    download = "Annotated PGN";

    find_better(color: Color) = format!("Find a better move for {}", side(color));
    was_played(played: &str) = format!("The game went {played}.");
    checking(san: &str) = format!("Checking {san}…");
    is_best(san: &str) = format!("Yes! {san} is the best move");
    is_as_good(san: &str) = format!("Yes! {san} works too");
    is_worse(san: &str, reply: Option<&str>) = match reply {
        Some(reply) => format!("{san} is not good enough: the answer is {reply}. Try again."),
        None => format!("{san} is not good enough. Try again."),
    };
    is_repeated(san: &str) = format!("{san} is what was played in the game. Look for something else.");
    answer_is(san: &str) = format!("The best move is {san}");
    line = "Line";
    hint = "Hint";
    solution = "Show solution";

    review_games = "Review";
    review_missing(games: u32) = format!("Review {}", counted(games, "game"));
    queue(progress: QueueProgress) = format!(
        "Reviewing your games: {} of {} done",
        number(progress.done),
        number(progress.done + progress.waiting)
    );
    cancel_queue = "Cancel reviews";
    queued(queued: Queued) = describe(queued);
});

fn describe(Queued { added, unreviewable, is_full }: Queued) -> String {
    let added = match added {
        0 if is_full => return fault(&ReviewFault::QueueFull),
        0 => "There is nothing new to review.".into(),
        _ => format!("{} will be reviewed.", counted(added, "game")),
    };
    let unfit = (unreviewable > 0)
        .then(|| format!("Stockfish cannot review {} of these.", counted(unreviewable, "game")));
    let full = is_full.then(|| "The queue is full: ask again later for the rest.".to_owned());
    [Some(added), unfit, full].into_iter().flatten().collect::<Vec<_>>().join(" ")
}

pub(super) fn fault(fault: &ReviewFault) -> String {
    match fault {
        ReviewFault::Unfinished => "This game will be reviewed when it has ended.".into(),
        ReviewFault::Bughouse => "Bughouse games are not reviewed.".into(),
        ReviewFault::UnreachableStart => "This game starts from a position that no real game could reach, which Stockfish cannot review.".into(),
        ReviewFault::NoMoves => "This game has no moves to review.".into(),
        ReviewFault::TooLong => "This game is too long to review.".into(),
        ReviewFault::QueueFull => format!("Too many reviews are waiting. One person can have {} at a time.", number(MAX_WAITING)),
        ReviewFault::NotYourRequest => "Only the person who asked for a review can cancel it.".into(),
        ReviewFault::NotReviewed => "This game has not been reviewed yet.".into(),
        ReviewFault::NothingToRetry => "That move is not one to retry.".into(),
        ReviewFault::NoSuchPlayer => "There is no such player here. Pick one of the suggested names.".into(),
        ReviewFault::TooManyGames => "That is too many games at once.".into(),
        ReviewFault::TooManyAliases => format!("You can train on at most {MAX_ALIASES} names. Remove one first."),
    }
}
