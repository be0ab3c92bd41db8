//! What is known so far about each position of a game.

use std::collections::BTreeMap;
use std::panic::resume_unwind;
use std::sync::Arc;

use engine::{Analysis, Variation};
use rules::review::{
    Case, Evaluation, Evidence, Merit, MoveReview, Outlook, Question, Review, Score, Stage, Topic,
    mate, phases,
};
use rules::{Line, Position, Rules};

use crate::memory::{Memory, Remembered};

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

    const fn new(best: Outlook, nodes: u64) -> Self {
        Self { searched: best.score, evaluation: Evaluation { best, runner_up: None }, nodes }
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
    /// By the index of their moves, once the labels are final.
    cases: BTreeMap<usize, Case>,
}

impl<'a> Study<'a> {
    pub fn new(game: &'a Line, book: usize) -> Self {
        let mut findings = vec![None; game.plies().len()];
        findings.push(final_outlook(game).map(|ended| Finding::new(ended, Finding::CERTAIN)));
        Self { game, book, engine: "".into(), findings, cases: BTreeMap::new() }
    }

    /// Learns which engine is at work. The first time, takes in what that has found before.
    pub fn meet(&mut self, engine: &Arc<str>, memory: &Memory) {
        if !self.engine.is_empty() {
            return;
        }
        self.engine = Arc::clone(engine);
        for (at, key) in Memory::keys(self.game).enumerate() {
            let known =
                key.and_then(|key| memory.0.get(&key)?.read(engine, self.game.position_at(at)));
            if let Some((best, nodes)) = known {
                self.set(at, Finding::new(best, nodes));
            }
        }
    }

    pub fn remember(&self, memory: &mut Memory) {
        for (at, key) in Memory::keys(self.game).enumerate() {
            if let Some((key, Finding { evaluation, searched, nodes })) = key.zip(self.finding(at))
                && !evaluation.best.line.is_empty()
            {
                let found = Outlook { score: *searched, line: evaluation.best.line.clone() };
                let position = self.game.position_at(at);
                memory.0.insert(key, Remembered::new(&self.engine, *nodes, position, &found));
            }
        }
    }

    /// The game up to a position.
    pub fn line_to(&self, at: usize) -> Line {
        let mut line = self.game.clone();
        line.truncate(at);
        line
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
        let found = outlook(analysis);
        // A short search overlooks a quiet mate in two, or sees a longer one first.
        let finding = match mate::shortest(&self.line_to(at), mate::PLAIN) {
            Ok(Some(line)) => {
                let score = Score::Mates(line.len().div_ceil(2) as u32);
                let best = if found.score == score { found } else { Outlook { score, line } };
                Finding::new(best, Finding::CERTAIN)
            }
            Ok(None) | Err(mate::Unknown) => Finding::new(found, nodes),
        };
        self.set(at, finding);
    }

    /// Keeps the finding unless a longer search has been made.
    fn set(&mut self, at: usize, finding: Finding) {
        if finding.nodes <= self.nodes(at) {
            return;
        }
        self.findings[at] = Some(finding);
        for near in at.saturating_sub(1)..=at + 1 {
            if let Some(score) = self.settled_score(near)
                && let Some(finding) = &mut self.findings[near]
            {
                finding.evaluation.best.score = score;
            }
        }
    }

    pub fn record_runner_up(&mut self, at: usize, analysis: &Analysis) {
        if let Some(Finding { evaluation, .. }) = &mut self.findings[at] {
            let best = evaluation.best.line.first();
            let other = analysis.variations.iter().find(|other| other.moves.first() != best);
            // With no word on another move, none is claimed to be worse.
            evaluation.runner_up =
                Some(other.map_or_else(|| evaluation.best.clone(), of_variation));
        }
    }

    /// Opens a case for each move that has something to explain. The labels must be final.
    pub async fn open_cases(&mut self) {
        let labels = self.review(Stage::Final);
        let case = |(index, one): (usize, &MoveReview)| {
            Some((index, self.evidence(index)?.case(one.label)?))
        };
        let mut cases: BTreeMap<_, _> = labels.reviewed().filter_map(case).collect();
        let counted = tokio::task::spawn_blocking(move || {
            cases.values_mut().for_each(Case::count_mates);
            cases
        });
        // It is only ever cancelled with the whole runtime.
        self.cases = counted.await.unwrap_or_else(|stopped| resume_unwind(stopped.into_panic()));
    }

    pub fn question(&self, index: usize) -> Option<Question> {
        self.cases.get(&index)?.question()
    }

    pub fn answer(&mut self, index: usize, topic: Topic, analysis: &Analysis) {
        if let Some(case) = self.cases.get_mut(&index) {
            case.answer(topic, analysis.variations.iter().map(of_variation).collect());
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
        let moves = phases(self.game).enumerate().map(|(index, phase)| {
            let evidence = self.evidence(index)?;
            let mut reviewed = evidence.review(phase, self.is_book(index));
            if let Some(case) = self.cases.get(&index).filter(|case| case.question().is_none()) {
                match evidence.rival().filter(|_| reviewed.label.is_praise()) {
                    Some(rival) => reviewed.merit = Some(Merit::new(rival, case.reason())),
                    None => reviewed.explain(case.reason()),
                }
            }
            Some(reviewed)
        });
        Review { engine: self.engine.to_string(), stage, moves: moves.collect() }
    }
}

/// What a search says about the best move.
pub fn outlook(analysis: &Analysis) -> Outlook {
    Outlook { score: analysis.mean_score, ..of_variation(&analysis.variations[0]) }
}

fn of_variation(variation: &Variation) -> Outlook {
    Outlook { score: variation.score, line: variation.moves.clone() }
}

/// The worth of a line's last position if the rules settle it. An engine asked about a drawn
/// position would play on.
pub fn final_outlook(line: &Line) -> Option<Outlook> {
    let is_over = line.forced_ending().is_some() || line.claimable_draw().is_some();
    let score = if line.position().is_checkmate() { Score::Mated(0) } else { Score::DRAW };
    is_over.then_some(Outlook { score, line: Vec::new() })
}
