//! What is known so far about each position of a game.

use std::sync::Arc;

use engine::Analysis;
use rules::review::{Evaluation, Evidence, Review, Score, Stage, phases};
use rules::{Line, Position, Rules};

#[derive(Debug, Clone)]
struct Finding {
    /// Its score takes the neighbouring positions into account.
    evaluation: Evaluation,
    /// The score of this position's own search.
    searched: Score,
    nodes: u64,
}

impl Finding {
    /// For a position that the rules settle.
    const CERTAIN: u64 = u64::MAX;

    const fn new(evaluation: Evaluation, nodes: u64) -> Self {
        Self { searched: evaluation.score, evaluation, nodes }
    }

    fn weight(&self) -> f64 {
        (self.nodes as f64).sqrt()
    }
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
        findings.push(
            final_evaluation(game).map(|evaluation| Finding::new(evaluation, Finding::CERTAIN)),
        );
        Self { game, book, engine: "".into(), findings }
    }

    pub const fn positions(&self) -> usize {
        self.findings.len()
    }

    /// How hard a position has been searched: 0 if not at all.
    pub fn nodes(&self, at: usize) -> u64 {
        self.finding(at).map_or(0, |finding| finding.nodes)
    }

    pub fn is_sketched(&self) -> bool {
        self.findings.iter().all(Option::is_some)
    }

    pub const fn is_book(&self, index: usize) -> bool {
        index < self.book
    }

    /// For the move played in a position, once both that and the next have been searched.
    pub fn evidence(&self, index: usize) -> Option<Evidence<'_>> {
        let known = |at: usize| Some(&self.finding(at)?.evaluation);
        Some(Evidence { game: self.game, index, before: known(index)?, after: known(index + 1)? })
    }

    pub fn record(&mut self, at: usize, nodes: u64, analysis: &Analysis) {
        self.engine = Arc::clone(&analysis.engine);
        self.findings[at] = Some(Finding::new(evaluation(analysis), nodes));
        for near in at.saturating_sub(1)..=at + 1 {
            if let Some(score) = self.settled_score(near)
                && let Some(finding) = &mut self.findings[near]
            {
                finding.evaluation.score = score;
            }
        }
    }

    pub fn record_runner_up(&mut self, at: usize, analysis: &Analysis) {
        if let Some(Finding { evaluation, .. }) = &mut self.findings[at] {
            let best = evaluation.line.first();
            let other = analysis.variations.iter().find(|other| other.moves.first() != best);
            // With no word on another move, none is claimed to be worse.
            evaluation.runner_up = Some(other.map_or(evaluation.score, |other| other.score));
        }
    }

    /// A best move changes nothing, so the searches on either side of one measure the same thing,
    /// and their mean is better than either. The later one, which sees further, counts for more.
    fn settled_score(&self, at: usize) -> Option<Score> {
        let own = self.finding(at)?;
        if at == 0 && *self.game.start() == Position::default() {
            return Some(Score::INITIAL);
        }
        let Score::Centipawns(centipawns) = own.searched else { return Some(own.searched) };
        let (mut sum, mut weight) = (f64::from(centipawns) * own.weight(), own.weight());
        for (other, share) in [(at.checked_sub(1), 0.5), (Some(at + 1), 1.0)] {
            if let Some(other) = other
                && let Some(finding) = self.finding(other)
                && let Score::Centipawns(centipawns) = finding.searched
                && self.loses_nothing(other.min(at)) == Some(true)
            {
                sum -= f64::from(centipawns) * share * finding.weight();
                weight += share * finding.weight();
            }
        }
        Some(Score::Centipawns((sum / weight).round() as i32))
    }

    fn loses_nothing(&self, index: usize) -> Option<bool> {
        let (before, after) = (self.finding(index)?, self.finding(index + 1)?);
        let (best, with_move) = (before.searched, after.searched.for_last_mover());
        Some(with_move > best || self.evidence(index)?.is_engines_move())
    }

    fn finding(&self, at: usize) -> Option<&Finding> {
        self.findings.get(at)?.as_ref()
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
    let line = analysis.variations[0].moves.clone();
    Evaluation { score: analysis.mean_score, line, runner_up: None }
}

/// The worth of a line's last position if the rules settle it. An engine asked about a drawn
/// position would play on.
pub fn final_evaluation(line: &Line) -> Option<Evaluation> {
    let is_over = line.forced_ending().is_some() || line.claimable_draw().is_some();
    let score = if line.position().is_checkmate() { Score::Mated(0) } else { Score::DRAW };
    is_over.then_some(Evaluation { score, line: Vec::new(), runner_up: None })
}
