//! Whole reviews: how soon they come, and how far they agree with lichess's.

use std::time::{Duration, Instant};

use engine::{Pool, PoolConfig};
use rookery_review::reviewable;
use rules::review::{Label, Review, Score, Stage};
use rules::{Line, pgn};

use crate::{Result, Share, held_out, patient_pool, review, row, verdict};

const TIMED_GAMES: usize = 3;
/// The seconds in which a game of 45 moves is due at each stage. A shorter one is due sooner.
const STAGES: [(&str, f64); 3] =
    [("The whole graph", 2.0), ("Final labels", 7.0), ("Confirmed sentences", 10.0)];

/// Times the first moves of the first games that have enough, each from starting the engines.
pub async fn speed(games: &str) -> Result<bool> {
    let mut is_met = true;
    for moves in [45, 30] {
        let lines = held_out(pgn::read(games), 2).flatten().flat_map(|game| reviewable(&game.tree));
        let mut times = Vec::new();
        for mut line in lines.filter(|line| line.plies().len() >= 90).take(TIMED_GAMES) {
            line.truncate(2 * moves);
            times.push(stages(&line).await?);
        }
        println!("| {moves} moves | Each game | Target | |\n|---|---|---|---|");
        for (stage, (name, seconds)) in STAGES.into_iter().enumerate() {
            let due = seconds * moves as f64 / 45.0;
            let took = times.iter().map(|game| game[stage].as_secs_f64());
            let each: Vec<_> = took.clone().map(|time| format!("{time:.1} s")).collect();
            let is_in_time = took.fold(0.0, f64::max) <= due;
            println!("| {name} | {} | {due:.1} s | {} |", each.join(", "), verdict(is_in_time));
            is_met &= is_in_time;
        }
        println!();
    }
    Ok(is_met)
}

async fn stages(game: &Line) -> Result<[Duration; 3]> {
    let (started, mut graph, mut labels) = (Instant::now(), None, None);
    let pool = Pool::new(PoolConfig::default());
    let note = |partial: Review| match partial.stage {
        Stage::Refining { .. } => _ = graph.get_or_insert(started.elapsed()),
        Stage::Explaining { .. } => _ = labels.get_or_insert(started.elapsed()),
        Stage::Sketching { .. } | Stage::Final => {}
    };
    review(&pool, game, note).await?;
    let whole = started.elapsed();
    pool.shutdown().await;
    let (graph, labels) = graph.zip(labels).ok_or("a stage was never reported")?;
    Ok([graph, labels, whole])
}

/// What each side makes of one move.
struct Opinions {
    /// The class of error by lichess's evaluations.
    theirs: Option<Label>,
    ours: Label,
    has_reason: bool,
}

pub async fn agreement(games: &str) -> Result<bool> {
    let pool = patient_pool(engine::processes_that_fit());
    let mut moves = Vec::new();
    for game in pgn::read(games) {
        let tree = game?.tree;
        let review = review(&pool, &reviewable(&tree)?, drop).await?;
        let mut before = Score::INITIAL;
        for (node, (_, ours)) in tree.main_line().zip(review.reviewed()) {
            // Lichess gives a mating move no evaluation.
            let Some(after) = tree.notes(node).eval.map(|eval| eval.score) else { break };
            let theirs = Label::of_error(before.for_side(ours.mover), after.for_side(ours.mover));
            moves.push(Opinions { theirs, ours: ours.label, has_reason: ours.reason.is_some() });
            before = after;
        }
    }
    pool.shutdown().await;

    println!("| Of {} moves | Result | Target | |\n|---|---|---|---|", moves.len());
    let mut all_met = true;
    let mut row =
        |name: &str, target, is_case: fn(&Opinions) -> bool, passes: fn(&Opinions) -> bool| {
            all_met &= row(name, Share::of(&moves, is_case, passes), target);
        };
    row(
        "Lichess's blunders that are our mistakes or blunders",
        95.0,
        |it| it.theirs == Some(Label::Blunder),
        |it| it.ours.is_serious(),
    );
    row(
        "Our blunders that are its mistakes or blunders",
        95.0,
        |it| it.ours == Label::Blunder,
        |it| it.theirs.is_some_and(Label::is_serious),
    );
    row(
        "Errors by either that get the same class",
        58.0,
        |it| it.theirs.is_some() || it.ours.is_error(),
        |it| it.theirs == Some(it.ours),
    );
    row(
        "Our blunders with a confirmed reason",
        60.0,
        |it| it.ours == Label::Blunder,
        |it| it.has_reason,
    );
    let count = |label| moves.iter().filter(|it| it.ours == label).count();
    println!(
        "\n{} moves are great and {} brilliant.",
        count(Label::Great),
        count(Label::Brilliant)
    );
    Ok(all_met)
}
