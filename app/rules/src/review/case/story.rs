//! One side's best play from the position before a move, with the defences that have been searched.

use crate::review::exchange::taken;
use crate::review::gain::{Gain, Venture};
use crate::review::tactics::Defence;
use crate::review::{Lapse, Outlook, Prize, Score, mate};
use crate::{Line, Move, Position, Role, Rules};

/// How many of the defender's turns are searched. The later ones have only the engine's line.
const TURNS_SEARCHED: usize = 2;
/// A mate that the engine puts further off than this is not looked for by the rules.
const LONGEST_COUNTED_MATE: u32 = 8;

#[derive(Debug, Clone)]
pub struct Branch {
    pub line: Line,
    /// The winner's.
    pub score: Score,
}

#[derive(Debug, Clone)]
pub struct Story {
    /// The winner's first ply.
    pub first: usize,
    /// The main line, then the other defences that are nearly as good.
    branches: Vec<Branch>,
    /// Earlier main lines, and captures that fail. They may show a pattern that the best defence
    /// dodges at a price.
    others: Vec<Branch>,
    /// The defender's turns that have been searched, as counts of plies.
    searched: Vec<usize>,
    /// The length of the main line's mate, if none is shorter.
    shortest_mate: Option<u32>,
}

impl Story {
    pub fn new(
        start: &Position,
        lapse: Lapse,
        moves: impl Iterator<Item = Move>,
        score: Score,
    ) -> Self {
        let mut line = Line::new(start.clone());
        moves.for_each(|legal| line.push(legal));
        Self {
            first: lapse.first_ply(),
            branches: vec![Branch { line, score }],
            others: Vec::new(),
            searched: Vec::new(),
            shortest_mate: None,
        }
    }

    /// Looks for a mate shorter than the engine's, in the position at the end of `game`.
    pub fn count_mate(&mut self, game: &Line) {
        let Branch { line, score } = &mut self.branches[0];
        let Score::Mates(moves @ 1..=LONGEST_COUNTED_MATE) = *score else { return };
        let mut history = game.clone();
        line.moves().take(self.first).for_each(|(_, legal)| history.push(legal));
        match mate::shortest(&history, moves - 1) {
            Ok(None) => self.shortest_mate = Some(moves),
            Ok(Some(shorter)) => {
                self.shortest_mate = Some(shorter.len().div_ceil(2) as u32);
                line.truncate(self.first);
                shorter.into_iter().for_each(|legal| line.push(legal));
            }
            Err(mate::Unknown) => {}
        }
    }

    pub fn main(&self) -> &Branch {
        &self.branches[0]
    }

    pub fn branches(&self) -> &[Branch] {
        &self.branches
    }

    /// Every line that has been seen, the likeliest first.
    pub fn seen(&self) -> impl Iterator<Item = &Branch> {
        self.branches.iter().chain(&self.others)
    }

    pub fn defence_in(&self, branch: &Branch) -> Defence {
        let played = |line: &Line, index: usize| line.plies().get(index).map(|ply| ply.played);
        let (key, reply) = (played(&branch.line, self.first), played(&branch.line, self.first + 1));
        if reply == played(&self.main().line, self.first + 1) {
            Defence::Best
        } else if key.zip(reply).is_some_and(|(key, reply)| key.to() == reply.to()) {
            Defence::Natural
        } else {
            Defence::Other
        }
    }

    /// The first of the defender's turns within `plies` that offers a choice and is not searched.
    pub fn open_turn(&self, plies: usize) -> Option<usize> {
        let line = &self.main().line;
        let turns = (self.first + 1..plies.min(line.plies().len() + 1)).step_by(2);
        // Even a forced first reply is searched, for the longer look at what follows.
        let has_choice = |&at: &usize| {
            line.position_at(at).legal_moves().len() > usize::from(at > self.first + 1)
        };
        turns.filter(has_choice).take(TURNS_SEARCHED).find(|at| !self.searched.contains(at))
    }

    /// Takes in the defender's best replies after `plies` of the main line.
    pub fn learn(&mut self, plies: usize, defences: &[Outlook]) {
        let Some(best) = defences.first() else { return };
        let old = self.branches.remove(0);
        let branch = |defence: &Outlook| {
            let mut line = old.line.clone();
            line.truncate(plies);
            defence.line.iter().for_each(|&legal| line.push(legal));
            Branch { line, score: defence.score.for_last_mover() }
        };
        let rivals = defences.iter().filter(|defence| is_close(best.score, defence.score));
        self.branches.splice(..0, rivals.map(branch));
        let target = old.line.plies()[plies - 1].played.to();
        let is_tempting = |defence: &&Outlook| {
            !is_close(best.score, defence.score) && defence.line[0].to() == target
        };
        let tempting: Vec<_> = defences.iter().filter(is_tempting).map(branch).collect();
        self.others.push(old);
        self.others.extend(tempting);
        self.searched.push(plies);
    }

    /// What a branch wins. A capture by the mistake counts against that, unless it is not answered
    /// on its square and would hide the win of a piece.
    pub fn gain_in(&self, Branch { line, score }: &Branch) -> Option<Gain> {
        let whole = Venture { line, first: self.first, since: 0 };
        let gain = whole.gain(*score);
        let mistake = line.plies().first().map(|ply| ply.played).filter(|_| self.first > 0);
        let is_retaken =
            |took: Move| line.plies().get(1).is_some_and(|ply| ply.played.to() == took.to());
        let gets_away = mistake.is_some_and(|took| took.is_capture() && !is_retaken(took));
        if gets_away && gain.is_none_or(|gain| gain.pawns < 2) {
            let later = Venture { since: 1, ..whole }.gain(*score);
            return later.filter(|gain| gain.pawns >= 2).or(gain);
        }
        gain
    }

    /// What the winner gets whichever of the good defences is chosen.
    pub fn gain(&self) -> Option<Gain> {
        let gains: Vec<_> =
            self.branches.iter().map(|branch| self.gain_in(branch)).collect::<Option<_>>()?;
        let (main, least) = (gains[0], *gains.iter().min_by_key(|gain| gain.pawns)?);
        // A man is named only if no good defence loses less, and the search before had no less.
        let earlier = self.others.first().and_then(|first| self.gain_in(first));
        let is_steady =
            main.pawns == least.pawns && earlier.is_none_or(|gain| gain.pawns >= main.pawns - 1);
        let prize = match main.prize {
            Prize::Mate { .. } => Prize::Mate { moves: self.shortest_mate },
            named if is_steady || named == Prize::Man(Role::Pawn) => named,
            _ => Prize::Material,
        };
        Some(Gain { prize, pawns: least.pawns, plies: main.plies })
    }

    /// Whether the dearest capture by which the gain is made is in the other story too.
    pub fn shares_spoils(&self, gain: Gain, other: &Self) -> bool {
        let own = self.main().line.moves().take(gain.plies).skip(self.first).step_by(2);
        let dearest = own.map(|(_, played)| played).max_by_key(|&played| taken(played));
        let is_the_same = |(_, played): (_, Move)| {
            dearest.is_none_or(|dearest| {
                (played.capture(), played.role()) == (dearest.capture(), dearest.role())
            })
        };
        other.main().line.moves().skip(1 - other.first).step_by(2).take(5).any(is_the_same)
    }

    /// The pawns' worth that the other side wins in the main line. A mate of any length outweighs all.
    pub fn conceded(&self) -> i32 {
        let Branch { line, score } = self.main();
        if matches!(score, Score::Mated(_)) && line.plies().len() > 1 - self.first {
            return i32::MAX;
        }
        let venture = Venture { line, first: 1 - self.first, since: 0 };
        venture.gain(-*score).map_or(0, |gain| gain.pawns)
    }
}

/// Whether a longer search might well prefer the second defence to the first.
fn is_close(best: Score, other: Score) -> bool {
    match (best, other) {
        (Score::Centipawns(best), Score::Centipawns(other)) => best - other <= 40 + best.abs() / 10,
        _ => best == other,
    }
}
