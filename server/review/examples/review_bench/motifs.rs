//! The reasons that reviews give, against the themes of lichess's puzzles.

use std::num::NonZeroUsize;

use engine::{Pool, processes_that_fit};
use futures::future::try_join_all;
use rules::review::{Lapse, Motif};
use rules::{Line, Position, UciMove, Variant};

use crate::{Result, Share, held_out, patient_pool, review, verdict};

/// One puzzle in so many, which makes 2,250.
const STEP: usize = 40;
const PRECISION: f64 = 90.0;
const RECALL: f64 = 60.0;

/// Each motif that the puzzles have a theme for, and whether it has a target for recall.
const THEMES: [(Motif, &str, bool); 11] = [
    (Motif::HangingPiece, "hangingPiece", true),
    (Motif::Fork, "fork", true),
    (Motif::Pin, "pin", true),
    (Motif::Skewer, "skewer", true),
    (Motif::DiscoveredAttack, "discoveredAttack", true),
    (Motif::BackRankMate, "backRankMate", true),
    (Motif::TrappedPiece, "trappedPiece", false),
    (Motif::RemovedDefender, "capturingDefender", false),
    (Motif::OverloadedDefender, "deflection", false),
    (Motif::PassedPawn, "advancedPawn", false),
    (Motif::Mate, "mate", false),
];

/// What a review says of the move that led to a puzzle.
struct Case<'a> {
    themes: &'a str,
    motif: Option<Motif>,
}

pub async fn measure(puzzles: &str) -> Result<bool> {
    let rows: Vec<_> = held_out(puzzles.lines().skip(1), STEP).collect();
    // One move keeps only one engine busy, so each takes a part of the puzzles.
    let parts = rows.chunks(rows.len().div_ceil(processes_that_fit().get())).map(async |rows| {
        let (pool, mut cases) = (patient_pool(NonZeroUsize::MIN), Vec::new());
        for row in rows {
            cases.push(case(&pool, row).await?);
        }
        pool.shutdown().await;
        Result::Ok(cases)
    });
    let cases: Vec<_> = try_join_all(parts).await?.into_iter().flatten().collect();

    println!("| Of {} puzzles | Precision | Recall | |\n|---|---|---|---|", cases.len());
    let mut all_met = true;
    for (motif, theme, needs_recall) in THEMES {
        let is_claimed = |case: &Case| case.motif == Some(motif);
        let is_themed = |case: &Case| case.themes.split(' ').any(|named| named == theme);
        let precision = Share::of(&cases, is_claimed, is_themed);
        let recall = Share::of(&cases, is_themed, is_claimed);
        let is_met =
            precision.percent() >= PRECISION && (!needs_recall || recall.percent() >= RECALL);
        all_met &= is_met;
        println!("| {motif:?} | {precision} | {recall} | {} |", verdict(is_met));
    }
    println!();
    Ok(all_met)
}

/// Reviews the mistake as a game of one move. The puzzle's solution is not used.
async fn case<'a>(pool: &Pool, row: &'a str) -> Result<Case<'a>> {
    let [_, fen, moves, _, _, _, _, themes, ..] = row.split(',').collect::<Vec<_>>()[..] else {
        return Err(format!("not a puzzle: {row}").into());
    };
    let mut game = Line::new(Position::from_fen(fen, Variant::Standard)?);
    let mistake: UciMove = moves.split(' ').next().unwrap_or_default().parse()?;
    game.push(game.position().judge(mistake)?);
    let reviewed = review(pool, &game, drop).await?.moves.pop().flatten();
    let allowed = reviewed.and_then(|one| one.reason).filter(|one| one.lapse == Lapse::Allowed);
    Ok(Case { themes, motif: allowed.map(|reason| reason.motif()) })
}
