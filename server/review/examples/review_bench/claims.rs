//! The reasons given in amateurs' games: how many errors have one, and whether they are true.

use engine::{Job, Limits, Pool, Priority};
use futures::{StreamExt, TryStreamExt, stream};
use rookery_review::reviewable;
use rules::review::{Label, Motif, Outlook, Prize, Reason, english};
use rules::{Line, Rules, pgn};

use crate::truth::Test;
use crate::{Result, Share, held_out, patient_pool, review, row};

/// One game in so many, which makes 50.
const STEP: usize = 370;
const TEST_NODES: u64 = 1_000_000;

struct Verdict {
    /// The game up to the move.
    game: Line,
    label: Label,
    reason: Option<Reason>,
}

pub async fn measure(games: &str) -> Result<bool> {
    let pool = patient_pool(engine::processes_that_fit());
    let mut verdicts = Vec::new();
    for game in held_out(pgn::read(games), STEP).take(50) {
        let line = reviewable(&game?.tree)?;
        for (index, one) in review(&pool, &line, drop).await?.reviewed() {
            let merit = one.merit.as_ref().and_then(|merit| merit.reason.as_ref());
            let (mut game, reason) = (line.clone(), one.reason.as_ref().or(merit).cloned());
            game.truncate(index);
            verdicts.push(Verdict { game, label: one.label, reason });
        }
    }
    let tests = stream::iter(&verdicts).map(|verdict| holds(&pool, verdict));
    let tested: Vec<_> = tests.buffered(pool.processes().get()).try_collect().await?;
    pool.shutdown().await;

    println!("| Of {} moves | Result | Target | |\n|---|---|---|---|", verdicts.len());
    let true_ones = Share::of(&tested, Option::is_some, |held| *held == Some(true));
    let is_serious = |verdict: &Verdict| verdict.label.is_serious();
    let has_reason = |verdict: &Verdict| verdict.reason.is_some();
    let is_met = row("Claims of mate or material that hold", true_ones, 97.0)
        & row(
            "Mistakes and blunders with a reason",
            Share::of(&verdicts, is_serious, has_reason),
            85.0,
        );
    let has_prize = |verdict: &Verdict| {
        verdict.reason.as_ref().is_some_and(|reason| !matches!(reason.prize, Prize::Edge(_)))
    };
    let is_slight = |verdict: &Verdict| verdict.label == Label::Inaccuracy;
    println!(
        "| Those whose reason is mate, material or a draw | {} | | |",
        Share::of(&verdicts, is_serious, has_prize)
    );
    println!(
        "| Inaccuracies with a reason | {} | | |\n",
        Share::of(&verdicts, is_slight, has_reason)
    );
    let counts = Motif::ALL.map(|motif| {
        let reasons = verdicts.iter().filter(|one| is_serious(one)).flat_map(|one| &one.reason);
        format!("{motif:?} {}", reasons.filter(|one| one.motif() == motif).count())
    });
    println!("{}.\n", counts.join(", "));
    Ok(is_met)
}

/// `None` if the move has no claim of mate or material.
async fn holds(pool: &Pool, Verdict { game, reason, .. }: &Verdict) -> Result<Option<bool>> {
    let Some((reason, test)) = reason.as_ref().and_then(|one| Some((one, Test::of(game, one)?)))
    else {
        return Ok(None);
    };
    let mut defence = None;
    if !test.line.position().legal_moves().is_empty() {
        let job = Job::new(test.line.clone(), Priority::Background, Limits::nodes(TEST_NODES));
        let best = pool.search(job).await?.variations.swap_remove(0);
        defence = Some(Outlook { score: best.score, line: best.moves });
    }
    let holds = test.holds(defence.as_ref());
    if !holds {
        eprintln!(
            "False in {}, {}: {}",
            game.position().fen(),
            reason.line[0],
            english::reason(reason)
        );
    }
    Ok(Some(holds))
}
