//! What is known so far about each position of a game.

use std::sync::Arc;

use engine::Analysis;
use rules::review::{Evaluation, Evidence, Review, Score, Stage, phases};
use rules::{Line, Position, Rules};

use crate::plan::{Aim, Pass};

#[derive(Debug, Clone)]
struct Finding {
    evaluation: Evaluation,
    /// Of the search that gave the score.
    nodes: u64,
}

pub struct Study<'a> {
    game: &'a Line,
    book: usize,
    engine: Arc<str>,
    /// By the number of plies played.
    findings: Vec<Option<Finding>>,
}

impl<'a> Study<'a> {
    pub fn new(game: &'a Line, book: usize) -> Self {
        let mut findings = vec![None; game.plies().len()];
        findings
            .push(final_evaluation(game).map(|evaluation| Finding { evaluation, nodes: u64::MAX }));
        Self { game, book, engine: "".into(), findings }
    }

    pub const fn positions(&self) -> usize {
        self.findings.len()
    }

    /// How hard a position has been searched: 0 if not at all.
    pub fn nodes(&self, at: usize) -> u64 {
        self.findings[at].as_ref().map_or(0, |finding| finding.nodes)
    }

    pub fn is_sketched(&self) -> bool {
        self.findings.iter().all(Option::is_some)
    }

    pub const fn is_book(&self, index: usize) -> bool {
        index < self.book
    }

    /// For the move played in a position, once both that and the next have been searched.
    pub fn evidence(&self, index: usize) -> Option<Evidence<'_>> {
        let known = |at: usize| Some(&self.findings.get(at)?.as_ref()?.evaluation);
        Some(Evidence { game: self.game, index, before: known(index)?, after: known(index + 1)? })
    }

    pub fn record(&mut self, at: usize, pass: &Pass, analysis: &Analysis) {
        self.engine = Arc::clone(&analysis.engine);
        match (pass.aim, &mut self.findings[at]) {
            (Aim::RunnerUp, Some(Finding { evaluation, .. })) => {
                let best = evaluation.line.first();
                let other = analysis.variations.iter().find(|other| other.moves.first() != best);
                // With no word on another move, none is claimed to be worse.
                evaluation.runner_up = Some(other.map_or(evaluation.score, |other| other.score));
            }
            (_, finding) => {
                let mut evaluation = evaluation(analysis);
                if at == 0 && *self.game.start() == Position::default() {
                    evaluation.score = Score::INITIAL;
                }
                *finding = Some(Finding { evaluation, nodes: pass.nodes });
            }
        }
    }

    pub fn review(&self, stage: Stage) -> Review {
        let moves = phases(self.game)
            .enumerate()
            .map(|(index, phase)| Some(self.evidence(index)?.review(phase, self.is_book(index))));
        Review { engine: self.engine.to_string(), stage, moves: moves.collect() }
    }
}

/// What a search says about the best move.
pub fn evaluation(analysis: &Analysis) -> Evaluation {
    let best = &analysis.variations[0];
    Evaluation { score: best.score, line: best.moves.clone(), runner_up: None }
}

/// The worth of a line's last position if the rules settle it. An engine asked about a drawn
/// position would play on.
pub fn final_evaluation(line: &Line) -> Option<Evaluation> {
    let is_over = line.forced_ending().is_some() || line.claimable_draw().is_some();
    let score = if line.position().is_checkmate() { Score::Mated(0) } else { Score::DRAW };
    is_over.then_some(Evaluation { score, line: Vec::new(), runner_up: None })
}
