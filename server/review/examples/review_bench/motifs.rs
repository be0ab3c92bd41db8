//! The reasons that reviews give, against the themes of lichess's puzzles.

use engine::{Job, Limits, Pool, Priority};
use futures::{StreamExt, TryStreamExt, stream};
use rookery_review::evaluation;
use rules::review::{Lapse, Motif, Reason, english};
use rules::{Line, Position, UciMove, Variant};

use crate::{Result, Share, patient_pool, verdict};

/// About the least that a review spends after a mistake, and less before it, to keep the run short.
const REPLY_NODES: u64 = 100_000;
const BETTER_NODES: u64 = 10_000;
const PRECISION: f64 = 90.0;
const RECALL: f64 = 60.0;

/// What a review would say of the move that led to a puzzle.
#[derive(Clone)]
struct Case<'a> {
    themes: &'a str,
    motif: Option<Motif>,
}

impl Case<'_> {
    fn is_themed(&self, motif: Motif) -> bool {
        let has = |theme| self.themes.split(' ').any(|named| named == theme);
        match motif {
            Motif::HangingPiece => has("hangingPiece"),
            Motif::Fork => has("fork"),
            Motif::Pin => has("pin"),
            Motif::Skewer => has("skewer"),
            Motif::DiscoveredAttack => has("discoveredAttack"),
            Motif::BackRankMate => has("backRankMate"),
            Motif::Mate => has("mate"),
            // No theme says that material is won. These say that the solver gains without mating.
            Motif::Material => has("advantage") || has("crushing") || has("equality"),
        }
    }
}

pub async fn measure(puzzles: &str) -> Result<bool> {
    let pool = patient_pool();
    let cases = stream::iter(puzzles.lines().skip(1)).map(|row| case(&pool, row));
    let all: Vec<_> = cases.buffered(pool.processes().get()).try_collect().await?;
    pool.shutdown().await;
    let half = |first| all.iter().skip(first).step_by(2).cloned().collect::<Vec<_>>();
    let (odd, even) = (half(0), half(1));

    println!("| Motif | Precision | Recall | Odd rows | Even rows | |");
    println!("|---|---|---|---|---|---|");
    let mut all_met = true;
    for motif in Motif::ALL {
        let figures = |cases: &[Case]| {
            let is_claimed = |case: &Case| case.motif == Some(motif);
            let is_themed = |case: &Case| case.is_themed(motif);
            [Share::of(cases, is_claimed, is_themed), Share::of(cases, is_themed, is_claimed)]
        };
        let briefly = |cases: &[Case]| {
            let [precision, recall] = figures(cases).map(Share::percent);
            format!("{precision:.0}%, {recall:.0}%")
        };
        let [precision, recall] = figures(&all);
        let is_fallback = matches!(motif, Motif::Mate | Motif::Material);
        let is_met =
            precision.percent() >= PRECISION && (is_fallback || recall.percent() >= RECALL);
        all_met &= is_met;
        println!(
            "| {} | {precision} | {recall} | {} | {} | {} |",
            english::motif(motif),
            briefly(&odd),
            briefly(&even),
            verdict(is_met)
        );
    }
    println!();
    Ok(all_met)
}

/// Takes from the puzzle only its position and the mistake: the lines are the engine's.
async fn case<'a>(pool: &Pool, row: &'a str) -> Result<Case<'a>> {
    let [_, fen, moves, _, _, _, _, themes, ..] = row.split(',').collect::<Vec<_>>()[..] else {
        return Err(format!("not a puzzle: {row}").into());
    };
    let position = Position::from_fen(fen, Variant::Standard)?;
    let mistake: UciMove = moves.split(' ').next().unwrap_or_default().parse()?;
    let mistake = position.judge(mistake)?;
    let before = Line::new(position.clone());
    let mut after = before.clone();
    after.push(mistake);

    let search =
        |line, nodes| pool.search(Job::new(line, Priority::Background, Limits::nodes(nodes)));
    let after = evaluation(&search(after, REPLY_NODES).await?);
    let before = evaluation(&search(before, BETTER_NODES).await?);
    let reason = Reason::find(&position, mistake, &before, &after);
    let allowed = reason.filter(|reason| reason.lapse == Lapse::Allowed);
    Ok(Case { themes, motif: allowed.map(|reason| reason.motif()) })
}
