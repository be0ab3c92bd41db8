//! Chooses among the ways to understand a game's piece letters.
//!
//! Plain English is taken at its word. Otherwise every language is tried on the whole game, first
//! with case and then without. A reading wins only if no other legal one gives different moves.

use super::error::{Doubts, Fault};
use super::header::{self, Header};
use super::movetext::{Attempt, Evidence, Reading};
use super::{Cause, Doubt, PgnGame, PositionHash, Tags, bughouse, result};
use crate::notation::{Case, Language, Letters};
use crate::tree::{MoveTree, NodeId};
use crate::{GameResult, Move, Role, Rules};

/// The most readings of one game in one language. Only a `b` that may be a pawn or a bishop, and
/// the like, makes more than one.
const MAX_FORKED_READINGS: usize = 16;
/// Readings stop once they have played this many moves in all, so that a huge game is not
/// replayed hundreds of times.
const MAX_REPLAYED_MOVES: usize = 4 * super::MAX_MOVES;

/// The game as far as it is legal, with its first fault.
pub struct Outcome {
    pub game: PgnGame,
    pub hashes: Vec<u64>,
    pub doubts: Doubts,
    pub fault: Option<Fault>,
}

/// Without a start position there is no game.
pub fn read(text: &str, hash: Option<PositionHash>) -> Result<Outcome, Fault> {
    let header = header::read(text)?;
    if let Some(second) = &header.second_start {
        let starts = [header.start.clone(), second.clone()];
        let (game, doubts, fault) = bughouse::read(text, starts, header);
        return Ok(Outcome { game, hashes: Vec::new(), doubts, fault });
    }
    let standard = Reading { letters: Letters::STANDARD, forks: Vec::new(), hash };
    let mut attempt = standard.attempt(text, &header);
    if attempt.findings.fault.as_ref().is_some_and(|fault| matches!(fault.cause, Cause::Move(_))) {
        let contest =
            Contest { text, header: &header, hash, furthest: attempt, legal: None, cost: 0 };
        attempt = contest.decide();
    }
    let Header { mut tags, mut doubts, .. } = header;
    let Attempt { tree, hashes, findings } = attempt;
    doubts.0.extend(findings.doubts.0);
    let result =
        settle_result(&mut tags, findings.terminator, &mut doubts, || result_by_mate(&tree));
    Ok(Outcome { game: PgnGame::new(tags, tree, result), hashes, doubts, fault: findings.fault })
}

/// Weighs the `Result` tag against the result after the moves, and corrects the tag.
pub fn settle_result(
    tags: &mut Tags,
    terminator: Option<(usize, GameResult)>,
    doubts: &mut Doubts,
    by_mate: impl FnOnce() -> Option<GameResult>,
) -> GameResult {
    let tagged = tags.get("Result").map(result::from_tag);
    let result = match (tagged.unwrap_or_default(), terminator) {
        (tagged, None | Some((_, GameResult::Unknown))) => tagged,
        (GameResult::Unknown, Some((_, written))) => written,
        (tagged, Some((at, written))) if tagged != written => {
            doubts.add(at, written.as_str(), Doubt::ResultsDiffer);
            if by_mate() == Some(written) { written } else { tagged }
        }
        (tagged, Some(_)) => tagged,
    };
    if tagged.is_some() {
        tags.set("Result", result.as_str());
    }
    result
}

fn result_by_mate(tree: &MoveTree) -> Option<GameResult> {
    let last = tree.position_at(tree.end());
    last.is_checkmate().then(|| GameResult::win_for(!last.turn()))
}

/// The readings of a game that is not plain English.
struct Contest<'a> {
    text: &'a str,
    header: &'a Header,
    hash: Option<PositionHash>,
    /// The failed reading that got furthest, whose fault is most likely the real one.
    furthest: Attempt,
    legal: Option<Attempt>,
    /// The work done so far, in moves.
    cost: usize,
}

impl Contest<'_> {
    fn decide(mut self) -> Attempt {
        for case in [Case::Significant, Case::Ignored] {
            for language in Language::ALL {
                let pawn_letter = language == Language::English;
                if let Some(verdict) = self.enter(Letters { language, case, pawn_letter }) {
                    return verdict;
                }
            }
            if let Some(legal) = self.legal {
                return legal;
            }
        }
        self.furthest
    }

    /// Tries every reading with these letters. Returns the verdict if the game cannot be decided.
    fn enter(&mut self, letters: Letters) -> Option<Attempt> {
        let mut queue = vec![Vec::new()];
        let mut tried = 0;
        while let Some(forks) = queue.pop() {
            let reading = Reading { letters, forks, hash: self.hash };
            let attempt = reading.attempt(self.text, self.header);
            let Attempt { tree, findings, .. } = &attempt;
            let evidence = &findings.evidence;
            for fork in (reading.forks.len()..evidence.forks.len()).take(MAX_FORKED_READINGS) {
                let mut forks = reading.forks.clone();
                forks.resize(fork, false);
                forks.push(true);
                queue.push(forks);
            }
            tried += 1;
            let bytes = findings.fault.as_ref().map_or(self.text.len(), |fault| fault.at);
            self.cost += tree.node_count().max(bytes / 16);
            if self.cost > MAX_REPLAYED_MOVES && self.legal.is_none() {
                return Some(std::mem::replace(&mut self.furthest, attempt));
            }
            if !self.is_credible(evidence, letters) {
                queue.retain(|_| tried < MAX_FORKED_READINGS);
                continue;
            }
            let rival = match (&findings.fault, &self.legal) {
                _ if tried >= MAX_FORKED_READINGS && !queue.is_empty() => {
                    evidence.forks.first().map(|&(at, other)| (at, Some(other)))
                }
                (None, Some(legal)) => {
                    first_difference(&legal.findings.evidence, evidence, letters)
                }
                _ => None,
            };
            if let Some((at, other)) = rival {
                return Some(self.undecided(&reading, &attempt, at, other));
            }
            let place = |attempt: &Attempt| attempt.findings.fault.as_ref().map(|fault| fault.at);
            if findings.fault.is_none() {
                self.legal.get_or_insert(attempt);
            } else if place(&attempt) > place(&self.furthest) {
                self.furthest = attempt;
            }
        }
        None
    }

    /// Whether the text gives a reason to read it this way. Without one, a mistake in an English
    /// game could pass as a move in another language.
    fn is_credible(&self, evidence: &Evidence, letters: Letters) -> bool {
        let is_foreign = |&letter: &char| match Role::from_char(letter) {
            Some(role) if role != Role::Pawn => self.header.start.board().by_role(role).is_empty(),
            _ => letter.is_alphabetic(),
        };
        // One `R` that only the king can play may be a slip. Several are its letter.
        let king_moves = evidence.moves.iter().filter_map(|&(_, played)| played);
        let king_moves =
            king_moves.filter(|played| played.role() == Role::King && !played.is_castle());
        let names_king = evidence.letters == ['R'] && king_moves.count() >= 2;
        (letters.case == Case::Significant || evidence.miscased || !evidence.well_cased)
            && (letters.language == Language::English
                || names_king
                || evidence.letters.iter().any(is_foreign))
    }

    /// The game up to the word at `at`, which could also be the move `other`.
    fn undecided(
        &self,
        reading: &Reading,
        own: &Attempt,
        at: usize,
        other: Option<Move>,
    ) -> Attempt {
        let earlier = own.findings.evidence.moves.iter().take_while(|(place, _)| *place < at);
        let node = own.tree.ids().nth(earlier.count() + 1).unwrap_or(NodeId::ROOT);
        let position = own.tree.position_at(own.tree[node].parent().unwrap_or(NodeId::ROOT));
        let san = |played: Option<Move>| {
            let legal = played.filter(|&played| position.is_legal(played));
            legal.map_or_else(|| "--".to_owned(), |legal| position.san(legal))
        };
        let cause = Cause::TwoReadings { first: san(other), second: san(own.tree[node].played()) };
        let token = self.text[at..].split(|c: char| c.is_whitespace() || "(){".contains(c)).next();
        let mut before = reading.attempt(&self.text[..at], self.header);
        before.findings.fault = Some(Fault::new(at, token.unwrap_or_default(), cause));
        before
    }
}

/// The first move of `known` that `new` reads differently.
fn first_difference(
    known: &Evidence,
    new: &Evidence,
    letters: Letters,
) -> Option<(usize, Option<Move>)> {
    // Whoever writes `P` for pawns writes it for all of them, so beside `e4` it is a Dutch knight.
    if letters.pawn_letter && new.bare_pawn && new.letters.contains(&'P') {
        return None;
    }
    known
        .moves
        .iter()
        .zip(&new.moves)
        .find(|(one, two)| one != two)
        .map(|(one, two)| (one.0.min(two.0), one.1))
}
