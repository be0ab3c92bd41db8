//! Whole reviews: how soon they come, and how far they agree with lichess's.

use std::time::{Duration, Instant};

use engine::{Pool, PoolConfig, Priority};
use rookery_review::{Reviewer, reviewable};
use rules::pgn;
use rules::review::{Label, Review, Score, Stage};

use crate::{Result, Share, patient_pool, verdict};

const TIMED_PLIES: usize = 90;
const TIMED_GAMES: usize = 3;

/// Times the first 45 moves of the first games that have so many, each from starting the engines.
pub async fn speed(games: &str) -> Result<bool> {
    let lines = pgn::read(games).flatten().flat_map(|game| reviewable(&game.tree));
    let (mut graphs, mut finals) = (Vec::new(), Vec::new());
    for mut line in lines.filter(|line| line.plies().len() >= TIMED_PLIES).take(TIMED_GAMES) {
        line.truncate(TIMED_PLIES);
        let (started, mut sketched) = (Instant::now(), None);
        let pool = Pool::new(PoolConfig::default());
        let note = |partial: Review| {
            if matches!(partial.stage, Stage::Refining { .. }) {
                sketched.get_or_insert(started.elapsed());
            }
        };
        Reviewer::new(pool.clone()).review(&line, 0, || Priority::AwaitedReview, note).await?;
        finals.push(started.elapsed());
        graphs.push(sketched.ok_or("the quick pass was never reported")?);
        pool.shutdown().await;
    }

    println!("| 45 moves | Each game | Target | |\n|---|---|---|---|");
    let row = |name: &str, times: &[Duration], seconds: u64| {
        let is_met = times.iter().max().is_some_and(|&worst| worst <= Duration::from_secs(seconds));
        let each: Vec<_> =
            times.iter().map(|time| format!("{:.1} s", time.as_secs_f64())).collect();
        println!("| {name} | {} | {seconds} s | {} |", each.join(", "), verdict(is_met));
        is_met
    };
    let is_met = row("The whole graph, with first labels", &graphs, 4)
        & row("The final review", &finals, 12);
    println!();
    Ok(is_met)
}

/// What each side makes of one move.
struct Opinions {
    /// The class of error by lichess's evaluations.
    theirs: Option<Label>,
    ours: Label,
    has_reason: bool,
}

pub async fn agreement(games: &str) -> Result<bool> {
    let pool = patient_pool();
    let reviewer = Reviewer::new(pool.clone());
    let mut moves = Vec::new();
    for game in pgn::read(games) {
        let tree = game?.tree;
        let review =
            reviewer.review(&reviewable(&tree)?, 0, || Priority::AwaitedReview, drop).await?;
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
            let share = Share::of(&moves, is_case, passes);
            let is_met = share.percent() >= target;
            println!("| {name} | {share} | {target}% | {} |", verdict(is_met));
            all_met &= is_met;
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
