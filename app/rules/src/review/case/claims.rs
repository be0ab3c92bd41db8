//! What could be said about a mistake, from the most telling to the least.

use super::Case;
use super::story::{Branch, Story};
use crate::review::edges::{self, Found, Lines};
use crate::review::gain::Gain;
use crate::review::{Edge, Lapse, Prize, Score, Tactic, draws, mate, tactics};
use crate::{Line, Role};

/// The most centipawns of a loss that a pawn can account for. A move that drops a pawn and the
/// game is bad for some other reason.
const EXPLAINED_BY_A_PAWN: i32 = 400;

#[derive(Debug, Clone, Copy)]
pub struct Claim<'a> {
    pub lapse: Lapse,
    pub prize: Prize,
    pub tactic: Option<Tactic>,
    /// What is won, in pawns.
    pub pawns: i32,
    pub line: &'a Line,
    /// The plies of the line up to the move that makes the point, and up to the prize.
    pub named: usize,
    pub shown: usize,
    /// The plies of the main line within which the defender's choices matter.
    pub forced: usize,
}

impl Claim<'_> {
    pub fn may_have_been_threatened(&self) -> bool {
        self.lapse == Lapse::Allowed && self.pawns > 0
    }
}

impl Case {
    pub(super) fn claims(&self) -> impl Iterator<Item = Claim<'_>> {
        // Of two equal wins, the one that the move allows is told.
        let mut wins: Vec<_> = [Lapse::Allowed, Lapse::Missed]
            .map(|lapse| self.win(lapse))
            .into_iter()
            .flatten()
            .collect();
        wins.sort_by_key(|&(size, claim)| {
            (!(is_plain_mate(&claim) && claim.lapse == Lapse::Missed), -size)
        });
        let (mates, material): (Vec<_>, Vec<_>) = wins
            .into_iter()
            .map(|(_, claim)| claim)
            .partition(|claim| matches!(claim.prize, Prize::Mate { .. }));
        let (plain, slow): (Vec<_>, Vec<_>) = material.into_iter().partition(|claim| {
            claim.pawns > 1
                && (claim.tactic.is_some() || claim.shown <= claim.lapse.first_ply() + 4)
        });
        let is_rout = self.better.main().score.capped() + self.actual.main().score.capped()
            > EXPLAINED_BY_A_PAWN;
        let slow = slow.into_iter().filter(move |claim| !is_rout || claim.pawns > 1);
        let [allowed, missed] = [Lapse::Allowed, Lapse::Missed].map(|lapse| self.draw(lapse));
        // A mate that is missed by a stalemate is no news beside the stalemate.
        let (stalemate, allowed) = match allowed {
            Some(claim) if claim.shown == 1 && !mates.iter().any(is_plain_mate) => (allowed, None),
            _ => (None, allowed),
        };
        let ending = self.edge(Lapse::Allowed, edges::ending);
        let by_lapse = |detectors: &'static [edges::Detector]| {
            let of = move |lapse| detectors.iter().map(move |&detector| (lapse, detector));
            of(Lapse::Allowed).chain(of(Lapse::Missed))
        };
        // The last kind is too slight to account for a rout.
        let kinds = if self.is_serious { edges::LESSER.len() - usize::from(is_rout) } else { 0 };
        let lesser = edges::LESSER.into_iter().take(kinds).flat_map(by_lapse);
        let lesser = edges::CERTAIN.into_iter().chain(lesser);
        let lesser = lesser.filter_map(|(lapse, detector)| self.edge(lapse, detector));
        let first = stalemate.into_iter().chain(mates).chain(allowed).chain(plain).chain(missed);
        first.chain(ending).chain(slow).chain(lesser)
    }

    /// A mate or material, with how much more it is than the same side gets in the other story.
    fn win(&self, lapse: Lapse) -> Option<(i32, Claim<'_>)> {
        let (story, other) = self.stories(lapse);
        let gain = story.gain()?;
        let size = gain.pawns - other.conceded();
        if lapse == Lapse::Missed && !gain.is_mate() && self.lines(lapse).take_the_same_man() {
            return None;
        }
        // The better line may give up as much by choice, and get something for it.
        let is_another_loss = gain.pawns > 1
            && !gain.is_mate()
            && other.conceded() < i32::MAX
            && !story.shares_spoils(gain, other);
        let is_news = match lapse {
            Lapse::Allowed => size > 0 || is_another_loss,
            Lapse::Missed => size > 0 || self.is_slower_than(gain),
        };
        let patterns = story.seen().filter_map(|branch| {
            let gain = Gain {
                prize: gain.prize,
                ..story.gain_in(branch).filter(|own| own.is_mate() == gain.is_mate())?
            };
            let (index, tactic) =
                tactics::find(&branch.line, story.first, story.defence_in(branch), gain)?;
            Some((&branch.line, index, Some(tactic), gain.plies))
        });
        let (line, key, tactic, shown) = patterns.into_iter().next().unwrap_or((
            &story.main().line,
            story.first,
            None,
            gain.plies,
        ));
        // An engine's mate has allowed for every defence.
        let forced = if gain.is_mate() { 0 } else { gain.plies.max(story.first + 2) };
        let Gain { prize, pawns, .. } = gain;
        is_news.then_some((
            size,
            Claim { lapse, prize, tactic, pawns, line, named: key + 1, shown, forced },
        ))
    }

    /// Whether the move played, though it may still mate, lets a plain mate go.
    fn is_slower_than(&self, gain: Gain) -> bool {
        let Prize::Mate { moves: Some(moves @ ..=mate::PLAIN) } = gain.prize else { return false };
        mate::is_given_by(&self.game, self.played, moves) == Ok(false)
    }

    fn draw(&self, lapse: Lapse) -> Option<Claim<'_>> {
        let (story, other) = self.stories(lapse);
        let (prize, shown) = draws::find(&story.main().line, story.first, story.main().score)?;
        let is_a_rescue = other.main().score > Score::DRAW;
        let (line, named) = (&story.main().line, shown.min(story.first + 1));
        let forced = shown.min(story.first + 2);
        is_a_rescue.then_some(Claim {
            lapse,
            prize,
            tactic: None,
            pawns: 0,
            line,
            named,
            shown,
            forced,
        })
    }

    fn edge(&self, lapse: Lapse, detector: edges::Detector) -> Option<Claim<'_>> {
        let (story, lines) = (self.story(lapse), self.lines(lapse));
        let Found { edge, named, shown, is_forced } = detector(lines)?;
        let holds = |branch: &Branch| {
            let found = detector(Lines { line: &branch.line, score: branch.score, ..lines });
            found.is_some_and(|found| is_alike(found.edge, edge))
                || story.gain_in(branch).is_some_and(|gain| gain.prize != Prize::Man(Role::Pawn))
        };
        let has_drops = lines.line.start().variant().has_drops();
        (!has_drops && (!is_forced || story.branches().iter().all(holds))).then_some(Claim {
            lapse,
            prize: Prize::Edge(edge),
            tactic: None,
            pawns: 0,
            line: lines.line,
            named,
            shown,
            forced: if is_forced { story.first + 2 } else { 0 },
        })
    }

    fn stories(&self, lapse: Lapse) -> (&Story, &Story) {
        match lapse {
            Lapse::Allowed => (&self.actual, &self.better),
            Lapse::Missed => (&self.better, &self.actual),
        }
    }

    fn lines(&self, lapse: Lapse) -> Lines<'_> {
        let (story, other) = self.stories(lapse);
        let (main, other) = (story.main(), other.main());
        Lines {
            line: &main.line,
            first: story.first,
            score: main.score,
            other: &other.line,
            other_score: -other.score,
        }
    }
}

fn is_plain_mate(claim: &Claim) -> bool {
    matches!(claim.prize, Prize::Mate { moves: Some(..=mate::PLAIN) })
}

fn is_alike(one: Edge, other: Edge) -> bool {
    std::mem::discriminant(&one) == std::mem::discriminant(&other)
}
