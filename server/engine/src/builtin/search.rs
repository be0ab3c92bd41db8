//! Iterative deepening over alpha-beta, with a search of captures at the leaves.
//!
//! In chess every move is searched to the same depth. With drops there are too many for that, and
//! a [`Selection`] says which deserve it.

use rules::shakmaty::zobrist::Zobrist64;
use rules::shakmaty::{EnPassantMode, MoveList};
use rules::{Line, Move, Position, Rules, Square};

use super::budget::{Budget, Stopped};
use super::drops::{self, Selection};
use super::faults::Perception;
use super::ordering::{Effort, Ordering, gain};
use super::transpositions::{Entry, Transpositions};
use super::{Verdict, eval};
use crate::{Limits, Score};

/// The score for giving mate now. Each ply of delay takes off 1.
const MATE: i32 = 1_000_000;
const INFINITY: i32 = MATE + 1;
const DRAW: i32 = 0;
/// Bounds the recursion, whatever checks and captures there are.
const MAX_PLY: u8 = 48;
/// How many plies of captures are followed beyond the horizon.
const MAX_EXCHANGE: u8 = 8;
/// A capture is skipped when its gain plus this still falls short.
const FUTILITY_MARGIN: i32 = 200;
/// With drops, a lead of this much for each ply that is left is taken to hold.
const SAFE_LEAD: i32 = 300;
/// What it costs in bughouse to have no move until a piece comes.
const WAITING: i32 = 1_000;

/// The best move found before a limit was met; `None` if there is no move.
pub fn run(line: &Line, limits: Limits, perception: Perception, budget: Budget) -> Option<Verdict> {
    let has_drops = line.start().variant().has_drops();
    let mut search = Search {
        perception,
        budget,
        selection: has_drops.then(|| Selection::new(perception.premiums)),
        path: (0..=line.plies().len()).map(|at| key(line.position_at(at))).collect(),
        table: Transpositions::for_nodes(limits.nodes),
        ordering: Ordering::new(),
    };
    let root = Node {
        position: line.position().clone(),
        focus: line.plies().last().map(|ply| ply.played.to()),
        ply: 0,
    };
    let mut candidates = search.candidates(&root);
    let mut best = (candidates.first()?.played, search.evaluate(&root.position));
    for depth in 1..=limits.depth.unwrap_or(MAX_PLY) {
        if search.deepen(&mut candidates, depth, &mut best).is_err() || is_mate(best.1) {
            break;
        }
    }
    Some(Verdict { best: best.0, score: to_score(best.1) })
}

fn key(position: &Position) -> u64 {
    position.zobrist_hash::<Zobrist64>(EnPassantMode::Legal).0
}

const fn is_mate(score: i32) -> bool {
    score.abs() > MATE / 2
}

fn to_score(score: i32) -> Score {
    let moves = (MATE - score.abs()).unsigned_abs().div_ceil(2);
    match score {
        _ if !is_mate(score) => Score::Centipawns(score),
        0.. => Score::Mates(moves),
        _ => Score::Mated(moves),
    }
}

/// Faults cloud judgement, but not the counting of a mate that has been seen.
const fn biased(score: i32, bias: i32) -> i32 {
    if is_mate(score) { score } else { score + bias }
}

/// Moves a mate score's starting point `plies` further from the root.
const fn rebased(score: i32, plies: i32) -> i32 {
    if is_mate(score) { score + score.signum() * plies } else { score }
}

struct Node {
    position: Position,
    /// Where the last move landed.
    focus: Option<Square>,
    ply: u8,
}

impl Node {
    fn after(&self, legal: Move) -> Self {
        Self { position: self.position.after(legal), focus: Some(legal.to()), ply: self.ply + 1 }
    }
}

/// A move at the root.
struct Candidate {
    played: Move,
    node: Node,
    bias: i32,
}

struct Search<'a> {
    perception: Perception,
    budget: Budget<'a>,
    /// Only where there are drops.
    selection: Option<Selection>,
    /// The keys of the game's positions, then of those on the way to the present node.
    path: Vec<u64>,
    table: Transpositions,
    ordering: Ordering,
}

impl Search<'_> {
    fn candidates(&self, root: &Node) -> Vec<Candidate> {
        let mut moves = self.noticed(root, root.position.legal_moves());
        self.ordering.sort(&mut moves, None);
        let candidate = |played| {
            let node = root.after(played);
            // No whim may make a repetition look better than a move that keeps an advantage.
            let bias = if self.is_drawn(&node.position, key(&node.position)) {
                self.perception.lowest_bias()
            } else {
                self.perception.bias(played, node.position.is_check())
            };
            Candidate { played, node, bias }
        };
        moves.into_iter().map(candidate).collect()
    }

    /// Searches every candidate to `depth`, keeping the best in front. The last depth's choice
    /// goes first, so `best` can be trusted even if this one is cut short.
    fn deepen(
        &mut self,
        candidates: &mut [Candidate],
        depth: u8,
        best: &mut (Move, i32),
    ) -> Result<(), Stopped> {
        let mut to_beat = -INFINITY;
        for index in 0..candidates.len() {
            let Candidate { played, ref node, bias } = candidates[index];
            let alpha = biased(to_beat, -bias);
            let is_quiet = gain(played) == 0 && !node.position.is_check();
            let effort = match self.selection {
                Some(_) if index > 0 => Effort::Scout(u8::from(is_quiet && index > 5 && depth > 2)),
                _ => Effort::Full,
            };
            let score = self.examine(node, effort, depth - 1, alpha, INFINITY)?;
            if score > alpha {
                to_beat = biased(score, bias);
                *best = (played, score);
                candidates[..=index].rotate_right(1);
            }
        }
        Ok(())
    }

    /// The score of the move that led to `node`, for the side that played it.
    fn examine(
        &mut self,
        node: &Node,
        effort: Effort,
        depth: u8,
        alpha: i32,
        beta: i32,
    ) -> Result<i32, Stopped> {
        if let Effort::Scout(shorter) = effort {
            let found =
                -self.alpha_beta(node, depth.saturating_sub(shorter), -alpha - 1, -alpha)?;
            if found <= alpha || shorter == 0 && found >= beta {
                return Ok(found);
            }
        }
        Ok(-self.alpha_beta(node, depth, -beta, -alpha)?)
    }

    fn alpha_beta(
        &mut self,
        node: &Node,
        depth: u8,
        alpha: i32,
        beta: i32,
    ) -> Result<i32, Stopped> {
        let key = key(&node.position);
        if self.is_drawn(&node.position, key) {
            return Ok(DRAW);
        }
        if depth == 0 || node.ply >= MAX_PLY {
            return self.quiesce(node, MAX_EXCHANGE, alpha, beta);
        }
        self.budget.spend()?;
        let ply = i32::from(node.ply);
        let known = self.table.get(key);
        if let Some(entry) = known.filter(|entry| entry.depth >= depth) {
            let (at_least, at_most) = (rebased(entry.at_least, -ply), rebased(entry.at_most, -ply));
            if at_least >= beta || at_least == at_most {
                return Ok(at_least);
            } else if at_most <= alpha {
                return Ok(at_most);
            }
        }
        if self.selection.is_some() && self.is_safely_ahead(node, depth, beta)? {
            return Ok(beta);
        }
        let moves = self.plan(node, depth, known.map(|entry| entry.best));
        let Some(&(mut best, _)) = moves.first() else { return Ok(self.score_without_moves(node)) };

        // Getting out of check is forced, so it costs no depth.
        let below = depth - u8::from(!node.position.is_check());
        let mut score = -INFINITY;
        self.path.push(key);
        for (candidate, effort) in moves {
            if effort == Effort::LastResort && !is_mate(score) {
                continue;
            }
            let found =
                self.examine(&node.after(candidate), effort, below, alpha.max(score), beta)?;
            if found > score {
                (best, score) = (candidate, found);
            }
            if score >= beta {
                match &mut self.selection {
                    Some(selection) => selection.credit(&node.position, candidate, node.ply, depth),
                    None => self.ordering.credit(candidate, depth),
                }
                break;
            }
        }
        self.path.pop();

        let at_least = if score > alpha { rebased(score, ply) } else { -2 * INFINITY };
        let at_most = if score < beta { rebased(score, ply) } else { 2 * INFINITY };
        self.table.put(Entry { key, best, depth, at_least, at_most });
        Ok(score)
    }

    fn plan(&self, node: &Node, depth: u8, remembered: Option<Move>) -> Vec<(Move, Effort)> {
        let mut moves = self.noticed(node, node.position.legal_moves());
        if let Some(selection) = &self.selection {
            return selection.plan(&node.position, &moves, remembered, (node.ply, depth));
        }
        self.ordering.sort(&mut moves, remembered);
        moves.into_iter().map(|candidate| (candidate, Effort::Full)).collect()
    }

    /// Whether the side to move reaches `beta` by far, or even if it passes. With drops there is
    /// always a move that is no worse than passing.
    fn is_safely_ahead(&mut self, node: &Node, depth: u8, beta: i32) -> Result<bool, Stopped> {
        if is_mate(beta) || node.position.is_check() {
            return Ok(false);
        }
        let lead = self.evaluate(&node.position) - beta;
        if depth <= 2 && lead >= SAFE_LEAD * i32::from(depth) {
            return Ok(true);
        }
        let passed = (depth >= 2 && lead >= 0).then(|| node.position.after_null_move());
        let Some(position) = passed.flatten() else { return Ok(false) };
        let passed = Node { position, focus: None, ply: node.ply + 1 };
        Ok(-self.alpha_beta(&passed, depth.saturating_sub(3 + depth / 6), -beta, 1 - beta)? >= beta)
    }

    /// Plays out captures, so that no position is judged in the middle of an exchange.
    fn quiesce(&mut self, node: &Node, depth: u8, alpha: i32, beta: i32) -> Result<i32, Stopped> {
        self.budget.spend()?;
        let position = &node.position;
        let is_check = position.is_check();
        let standing = if is_check && depth > 0 { -INFINITY } else { self.evaluate(position) };
        // Only a side without pieces is likely enough to be stalemated to make looking worthwhile.
        let has_pieces =
            position.us().intersects(position.board().sliders() | position.board().knights());
        if depth == 0 || standing >= beta && has_pieces {
            return Ok(standing);
        }
        let mut moves = position.legal_moves();
        if moves.is_empty() {
            return Ok(self.score_without_moves(node));
        }
        let is_seen =
            |candidate| !self.perception.overlooks(candidate, position.turn(), node.focus);
        let forcing = if let Some(selection) = &self.selection {
            let mut forcing = selection.forcing(position, &moves, depth == MAX_EXCHANGE);
            forcing.retain(|&(candidate, _)| is_check || is_seen(candidate));
            forcing
        } else {
            let matters = |gain| gain > 0 && standing + gain + FUTILITY_MARGIN > alpha;
            moves.retain(|&mut candidate| {
                is_check || matters(gain(candidate)) && is_seen(candidate)
            });
            self.ordering.sort(&mut moves, None);
            moves.into_iter().map(|candidate| (candidate, Effort::Full)).collect()
        };
        let mut score = standing;
        for (candidate, effort) in forcing {
            if score >= beta {
                break;
            } else if effort == Effort::LastResort && !is_mate(score) {
                continue;
            }
            let next = node.after(candidate);
            score = score.max(-self.quiesce(&next, depth - 1, -beta, -alpha.max(score))?);
        }
        Ok(score)
    }

    /// The legal moves less those overlooked. A side in check, or at a loss for a move, looks
    /// until it has seen them all: a fault never invents a mate or a stalemate.
    fn noticed(&self, node: &Node, legal: MoveList) -> MoveList {
        let mover = node.position.turn();
        let mut noticed = legal.clone();
        noticed.retain(|&mut candidate| !self.perception.overlooks(candidate, mover, node.focus));
        if noticed.is_empty() || node.position.is_check() { legal } else { noticed }
    }

    /// A single repetition counts: whoever could bring it about once can do so again.
    fn is_drawn(&self, position: &Position, key: u64) -> bool {
        let has_drops = position.variant().has_drops();
        let reversible = if has_drops { usize::MAX } else { position.halfmoves() as usize };
        self.path.iter().rev().take(reversible).any(|&earlier| earlier == key)
            || !has_drops && position.halfmoves() >= 100 && !position.is_checkmate()
            || position.is_insufficient_material()
    }

    fn evaluate(&self, position: &Position) -> i32 {
        match self.selection {
            Some(_) => drops::evaluate(position, &self.perception.premiums),
            None => eval::evaluate(position),
        }
    }

    fn score_without_moves(&self, Node { position, ply, .. }: &Node) -> i32 {
        if position.must_wait() {
            self.evaluate(position) - WAITING
        } else if position.is_check() {
            i32::from(*ply) - MATE
        } else {
            DRAW
        }
    }
}
