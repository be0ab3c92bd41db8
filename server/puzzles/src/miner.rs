//! Finds the errors of a game after which one move is clearly best at every step to mate or material.

use std::num::NonZeroU8;

use app::training::{Origin, Puzzle, PuzzleId, Task, Theme};
use engine::{EngineError, Job, Limits, Pool, Priority, Score, Series};
use rules::review::{Case, Lapse, Outlook, Topic};
use rules::{Line, Move, Rules, Variant, material};

use crate::rating::{self, lead};
use crate::themes;

const SCANNING: Limits = Limits { depth: Some(6), ..Limits::nodes(2_000) };
const SCREENING: Limits = Limits { depth: Some(10), ..Limits::nodes(15_000) };
/// Where there is a short mate, depth comes so cheaply that the nodes would be wasted.
const DEEP: Limits = Limits { depth: Some(18), ..Limits::nodes(400_000) };
const NAMING: Limits = SCREENING;
/// The solution must be this far ahead of the next best move, in points of win%, and leave at least
/// that much of a chance.
const CLEAR: f64 = 30.0;
const WINNING: f64 = 68.0;
/// In centipawns.
const CRUSHING: i32 = 700;
/// In pawns. It is counted from before the error, so that taking back is no puzzle.
const GAIN: i32 = 2;
const MAX_MOVES: usize = 4;

pub struct Miner {
    pool: Pool,
    series: Series,
}

impl Miner {
    /// Earlier positions are opening theory, and the same in many games.
    pub const FIRST_PLY: usize = 8;

    pub fn new(pool: Pool) -> Self {
        Self { pool, series: Series::begin() }
    }

    /// The game's puzzles, as the club's and numbered 0.
    pub async fn mine(&self, game: &Line) -> Result<Vec<Puzzle>, EngineError> {
        let (mut found, mut plies) = (Vec::new(), Self::FIRST_PLY);
        while let Some(next) =
            game.plies().get(plies).filter(|_| game.start().variant() == Variant::Standard)
        {
            let mut line = game.clone();
            line.truncate(plies);
            let puzzle = self.find(&line, &[next.played], |_| true).await?;
            plies += puzzle.as_ref().map_or(1, Self::plies_used);
            found.extend(puzzle);
        }
        Ok(found)
    }

    /// A puzzle's own moves, and a chance that both sides go on overlooking, make no second one.
    pub const fn plies_used(puzzle: &Puzzle) -> usize {
        puzzle.task.solution.len() + 5
    }

    /// The first puzzle that one of these moves at the end of `game` makes. `is_wanted` is asked before the deep search.
    pub async fn find(
        &self,
        game: &Line,
        moves: &[Move],
        mut is_wanted: impl FnMut(&Puzzle) -> bool + Send,
    ) -> Result<Option<Puzzle>, EngineError> {
        let before = self.search(game, SCANNING, 1).await?.swap_remove(0);
        for &error in moves.iter().filter(|&&played| played != before.line[0]) {
            let mut line = game.clone();
            line.push(error);
            if line.forced_ending().is_none()
                && is_chance(-before.score, self.search(&line, SCANNING, 1).await?[0].score)
                && let Some(puzzle) = self.puzzle(line, &before, &mut is_wanted).await?
            {
                return Ok(Some(puzzle));
            }
        }
        Ok(None)
    }

    /// The last move of `game` is the error, and `before` the engine's view before it.
    async fn puzzle(
        &self,
        game: Line,
        before: &Outlook,
        is_wanted: &mut (impl FnMut(&Puzzle) -> bool + Send),
    ) -> Result<Option<Puzzle>, EngineError> {
        let plies = game.plies().len();
        let (error, mut start) =
            (game.plies()[plies - 1].played, Line::new(game.position_at(plies - 1).clone()));
        start.push(error);
        let Some((sketch, after)) = self.solve(&start, SCREENING).await? else { return Ok(None) };
        // Naming it takes searches too, which a puzzle of one move may not be worth.
        if sketch.plies().len() == 2
            && describe(&sketch, None).is_none_or(|puzzle| !is_wanted(&puzzle))
        {
            return Ok(None);
        }
        let motif = self.motif(&start, before, &after).await?;
        if describe(&sketch, motif).is_none_or(|puzzle| !is_wanted(&puzzle)) {
            return Ok(None);
        }
        let deep = self.solve(&start, DEEP).await?;
        Ok(deep
            .filter(|(line, _)| line.plies()[1].played == sketch.plies()[1].played)
            .and_then(|(line, _)| describe(&line, motif)))
    }

    /// `start` with its solution, and the engine's view at the solver's first turn.
    async fn solve(
        &self,
        start: &Line,
        limits: Limits,
    ) -> Result<Option<(Line, Outlook)>, EngineError> {
        let (mut line, mut first) = (start.clone(), None);
        for _ in 0..MAX_MOVES {
            let position = line.position().clone();
            if let Some(mate) = position
                .legal_moves()
                .into_iter()
                .find(|&legal| position.after(legal).is_checkmate())
            {
                line.push(mate);
                return Ok(Some((
                    line,
                    first.unwrap_or(Outlook { score: Score::Mates(1), line: vec![mate] }),
                )));
            }
            if line.forced_ending().is_some() {
                break;
            }
            let found = self.search(&line, limits, 2).await?;
            let [best, second] = &found[..] else { break };
            let (&[own, reply, ..], true) = (&best.line[..], is_clear(best.score, second.score))
            else {
                break;
            };
            let first = first.get_or_insert_with(|| best.clone());
            line.push(own);
            if !matches!(best.score, Score::Mates(_)) && has_gained(&line, reply) {
                return Ok(Some((line, first.clone())));
            }
            line.push(reply);
        }
        Ok(None)
    }

    /// What a review would call it.
    async fn motif(
        &self,
        start: &Line,
        before: &Outlook,
        after: &Outlook,
    ) -> Result<Option<Theme>, EngineError> {
        let mut case = Case::new(
            Line::new(start.start().clone()),
            start.plies()[0].played,
            before,
            after,
            true,
        );
        while let Some(question) =
            case.question().filter(|question| question.topic != Topic::Threat)
        {
            case.answer(question.topic, self.search(&question.line, NAMING, 3).await?);
        }
        let reason = case.reason().filter(|reason| reason.lapse == Lapse::Allowed);
        Ok(reason.and_then(|reason| Theme::of_motif(reason.motif())))
    }

    /// Best first, and at least one.
    async fn search(
        &self,
        line: &Line,
        limits: Limits,
        moves: u8,
    ) -> Result<Vec<Outlook>, EngineError> {
        let variations = NonZeroU8::new(moves).unwrap_or(NonZeroU8::MIN);
        let job = Job {
            variations,
            series: self.series,
            ..Job::new(line.clone(), Priority::Background, limits)
        };
        let found = self.pool.search(job).await?.variations.into_iter();
        Ok(found.map(|one| Outlook { score: one.score, line: one.moves }).collect())
    }
}

/// A short mate is clearly best too, unless another move mates or leaves nothing to fight for.
fn is_clear(best: Score, second: Score) -> bool {
    let is_only_mate = matches!(best, Score::Mates(..=3)) && second < Score::Centipawns(CRUSHING);
    is_only_mate
        || best.win_percent() >= WINNING && best.win_percent() - second.win_percent() >= CLEAR
}

/// Both scores are the solver's, before the opponent's move and after it.
fn is_chance(before: Score, after: Score) -> bool {
    let is_new_mate = matches!(after, Score::Mates(..=3)) && !matches!(before, Score::Mates(..=3));
    is_new_mate
        || after.win_percent() >= WINNING
            && after.win_percent() - before.win_percent() >= CLEAR - 10.0
}

/// Whether the solver's last move has won material that the reply does not win back.
fn has_gained(line: &Line, reply: Move) -> bool {
    let (plies, lost) = (line.plies().len(), reply.capture().map_or(0, material::value));
    let last = line.plies()[plies - 1].played;
    (last.is_capture() || last.is_promotion())
        && !reply.is_promotion()
        && lead(line, plies) - lost >= lead(line, 0) + GAIN
}

fn describe(line: &Line, motif: Option<Theme>) -> Option<Puzzle> {
    let mut moves = line.uci_moves();
    let task = Task {
        fen: line.start().fen(),
        last_move: moves.next(),
        solution: moves.collect(),
        others: Vec::new(),
    };
    let is_mate = line.position().is_checkmate();
    // A motif of the engine's longer line is no theme of a puzzle that ends before it.
    let motif = motif.filter(|&theme| match theme {
        Theme::Mate | Theme::BackRankMate => is_mate,
        Theme::HangingPiece | Theme::DiscoveredAttack | Theme::Pin | Theme::AdvancedPawn => true,
        _ => task.solution.len() > 1,
    });
    let themes = Theme::of_bits(Theme::bits(&themes::of(line)) | motif.map_or(0, Theme::bit));
    Some(Puzzle { id: PuzzleId(Origin::Club, 0), rating: rating::estimate(&task)?, task, themes })
}
