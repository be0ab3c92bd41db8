//! Chooses among the ways to understand a game's piece letters.
//!
//! Plain English is taken at its word. Otherwise every language is tried on the whole game, first
//! with case and then without. A reading wins only if no other legal one gives different moves.

use super::error::{Doubts, Fault};
use super::header::{self, Header};
use super::movetext::{Attempt, Reading};
use super::{Cause, Doubt, PgnGame, result};
use crate::notation::{Case, Language, Letters};
use crate::tree::MoveTree;
use crate::{GameResult, Role, Rules};

/// The most readings of one game in one language. Only a `b` that may be a pawn or a bishop, and
/// the like, makes more than one.
const MAX_FORKED_READINGS: usize = 16;

/// The game as far as it is legal, with its first fault. Without a start position there is no game.
pub fn read(text: &str) -> Result<(PgnGame, Doubts, Option<Fault>), Fault> {
    let header = header::read(text)?;
    let standard = Reading { letters: Letters::STANDARD, forks: Vec::new(), trace: false };
    let mut attempt = standard.attempt(text, &header);
    if attempt.fault.as_ref().is_some_and(|fault| matches!(fault.cause, Cause::Move(_))) {
        attempt = best_reading(text, &header, attempt);
    }
    let Header { mut tags, mut doubts, .. } = header;
    let Attempt { tree, terminator, fault, .. } = attempt;
    doubts.0.extend(attempt.doubts.0);

    let tagged = tags.get("Result").map(result::from_tag);
    let result = match (tagged.unwrap_or_default(), terminator) {
        (tagged, None | Some((_, GameResult::Unknown))) => tagged,
        (GameResult::Unknown, Some((_, written))) => written,
        (tagged, Some((at, written))) if tagged != written => {
            doubts.add(at, written.as_str(), Doubt::ResultsDiffer);
            if result_by_mate(&tree) == Some(written) { written } else { tagged }
        }
        (tagged, Some(_)) => tagged,
    };
    if tagged.is_some() {
        tags.set("Result", result.as_str());
    }
    Ok((PgnGame::new(tags, tree, result), doubts, fault))
}

fn result_by_mate(tree: &MoveTree) -> Option<GameResult> {
    let last = tree.position_at(tree.end());
    last.is_checkmate().then(|| GameResult::win_for(!last.turn()))
}

fn best_reading(text: &str, header: &Header, english: Attempt) -> Attempt {
    let mut furthest = english;
    for case in [Case::Significant, Case::Ignored] {
        let mut legal: Option<Attempt> = None;
        // English comes last, so that it can give way to Dutch over `P`.
        for language in Language::ALL.into_iter().cycle().skip(1).take(Language::ALL.len()) {
            let letters = Letters { language, case, pawn_letter: language == Language::English };
            let mut queue = vec![Vec::new()];
            let mut tried = 0;
            while let Some(forks) = queue.pop() {
                let decided = forks.len();
                let reading = Reading { letters, forks, trace: true };
                let attempt = reading.attempt(text, header);
                tried += 1;
                for fork in decided..attempt.forks.len().min(decided + MAX_FORKED_READINGS) {
                    let mut forks = reading.forks.clone();
                    forks.resize(fork, false);
                    forks.push(true);
                    queue.push(forks);
                }
                if tried == MAX_FORKED_READINGS && !queue.is_empty() {
                    let (at, other) = attempt.forks.first().cloned().unwrap_or_default();
                    return cut_short(text, header, reading, &attempt, at, other);
                }
                if !is_credible(&attempt, letters, header) {
                    continue;
                }
                match (&attempt.fault, &legal) {
                    (Some(fault), _) => {
                        if furthest.fault.as_ref().is_some_and(|known| known.at < fault.at) {
                            furthest = attempt;
                        }
                    }
                    (None, None) => legal = Some(attempt),
                    // Whoever writes `P` for pawns writes it for all of them.
                    (None, Some(_))
                        if letters.pawn_letter
                            && attempt.evidence.uses('P')
                            && attempt.evidence.bare_pawn => {}
                    (None, Some(first)) => {
                        let mut pairs = first.trace.iter().zip(&attempt.trace);
                        if let Some(((at, other), _)) = pairs.find(|(one, two)| one != two) {
                            return cut_short(text, header, reading, &attempt, *at, other.clone());
                        }
                    }
                }
            }
        }
        if let Some(legal) = legal {
            return legal;
        }
    }
    furthest
}

/// Whether the text gives a reason to read it this way. Without one, a mistake in an English game
/// could pass as a move in another language.
fn is_credible(attempt: &Attempt, letters: Letters, header: &Header) -> bool {
    let evidence = &attempt.evidence;
    let case_fits = letters.case == Case::Significant || evidence.miscased || !evidence.well_cased;
    let board = header.start.board();
    let is_foreign = |&letter: &char| match Role::from_char(letter) {
        Some(role) if role != Role::Pawn => board.by_role(role).is_empty(),
        _ => letter.is_alphabetic(),
    };
    case_fits && (letters.language == Language::English || evidence.letters.iter().any(is_foreign))
}

/// The game up to the move at `at`, which another reading takes to be `other`.
fn cut_short(
    text: &str,
    header: &Header,
    reading: Reading,
    attempt: &Attempt,
    at: usize,
    other: String,
) -> Attempt {
    let own = attempt.trace.iter().find(|(place, _)| *place == at).map(|(_, san)| san.clone());
    let token = text[at..].split(|c: char| c.is_whitespace() || "(){".contains(c)).next();
    let cause = Cause::TwoReadings { first: other, second: own.unwrap_or_default() };
    let fault = Fault::new(at, token.unwrap_or_default(), cause);
    Attempt { fault: Some(fault), ..reading.attempt(&text[..at], header) }
}
