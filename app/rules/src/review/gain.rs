//! What a side wins along a line: mate, or material that it keeps.

use shakmaty::{Board, ByRole};

use super::exchange::{lead, taken, threat};
use super::{Prize, Score};
use crate::{Color, Line, Move, Position, Role, Rules};

/// In moves. A longer mate teaches nothing, and another search often does not find it.
const LONGEST_MATE: u32 = 10;
/// The most plies from the winner's first move to the capture that wins the material.
const HORIZON: usize = 8;
/// The same for a pawn, which is more often a passing feature of the engine's line.
const PAWN_HORIZON: usize = 6;
/// For how many more plies the material must be kept, as far as the line goes.
const KEPT_FOR: usize = 4;
/// The same in moves, where the line does not come to rest.
const TURNS_HELD: usize = 3;

#[derive(Debug, Clone, Copy)]
pub struct Gain {
    pub prize: Prize,
    /// A mate counts for more than any material.
    pub pawns: i32,
    /// How much of the line it takes.
    pub plies: usize,
}

impl Gain {
    pub const fn is_mate(self) -> bool {
        matches!(self.prize, Prize::Mate { .. })
    }
}

/// One side's view of a line.
#[derive(Debug, Clone, Copy)]
pub struct Venture<'a> {
    pub line: &'a Line,
    /// The side's first ply.
    pub first: usize,
    /// After how many plies the count of material starts.
    pub since: usize,
}

impl Venture<'_> {
    /// `score` is the side's own. With drops only a mate counts: men are given up for tempo as a
    /// matter of course, and what is in hand is not worth what it is on the board.
    pub fn gain(self, score: Score) -> Option<Gain> {
        let plies = self.line.plies().len();
        match score {
            _ if plies <= self.first => None,
            Score::Mates(..=LONGEST_MATE) => {
                Some(Gain { prize: Prize::Mate { moves: None }, pawns: i32::MAX, plies })
            }
            Score::Mated(_) => None,
            _ if self.line.start().variant().has_drops() => None,
            Score::Mates(_) | Score::Centipawns(_) => self.material(),
        }
    }

    fn winner(self) -> Color {
        self.line.position_at(self.first).turn()
    }

    fn material(self) -> Option<Gain> {
        let settled = self.at_rest();
        settled.filter(|gain| gain.pawns > 1).or_else(|| self.in_flight()).or(settled)
    }

    /// For a line whose checks and captures never pause: what the winner has after each of several
    /// replies in a row, where a capture that is answered at once costs only the difference.
    fn in_flight(self) -> Option<Gain> {
        let plies = self.line.plies();
        let held = |at: usize| {
            let answered = plies.get(at).map_or(0, |next| taken(next.played));
            self.pawns_won(at) + answered.min(taken(plies[at - 1].played))
        };
        let turns: Vec<_> = (self.first + 2..=plies.len()).step_by(2).collect();
        turns.windows(TURNS_HELD).take(HORIZON / 2 + 1).find_map(|turns| {
            let pawns = turns.iter().map(|&at| held(at)).min().filter(|&pawns| pawns > 1)?;
            Some(Gain { prize: Prize::Material, pawns, plies: turns[0] - 1 })
        })
    }

    /// Counts material only where the line comes to rest, so that half of a trade is no gain. A
    /// pawn is the answer only if nothing more falls within the horizon.
    fn at_rest(self) -> Option<Gain> {
        let Self { line, first, .. } = self;
        let rests = (first + 1..=line.plies().len()).filter(|&at| is_at_rest(line, at));
        let rests: Vec<_> = rests.map(|at| (at, self.pawns_won(at))).collect();
        let mut pawn = None;
        for (rest, &(at, _)) in rests.iter().enumerate() {
            let changes = (first..at).filter(|&index| changes_material(line.plies()[index].played));
            let Some(won_at) = changes.clone().rfind(|index| (index - first).is_multiple_of(2))
            else {
                continue;
            };
            if won_at - first > HORIZON {
                break;
            }
            let soon = rests[rest..].iter().take_while(|&&(later, _)| later <= at + KEPT_FOR);
            let pawns = soon.map(|&(_, pawns)| pawns).min()?;
            let plies = changes.max()? + 1;
            // A line that stops at a late capture does not show what the loser gets in return.
            let is_cut_short = won_at > first && line.plies().len() < plies + 2;
            let prize = if is_cut_short { Prize::Material } else { self.prize(plies, pawns) };
            let found = Gain { prize, pawns, plies };
            match pawns {
                2.. => return Some(found),
                1 if won_at - first <= PAWN_HORIZON => pawn = pawn.or(Some(found)),
                _ => {}
            }
        }
        pawn
    }

    /// Where the line breaks off, the loser is granted the best capture on the board.
    fn pawns_won(self, at: usize) -> i32 {
        let (position, winner) = (self.line.position_at(at), self.winner());
        let is_open = at == self.line.plies().len() && position.turn() != winner;
        let at_risk =
            position.them().into_iter().filter(|_| is_open).map(|man| threat(position, man));
        lead(position, winner)
            - lead(self.line.position_at(self.since), winner)
            - at_risk.max().unwrap_or(0)
    }

    /// Names what changed hands in the first `plies`, if that is simple and is what the winner keeps.
    fn prize(self, plies: usize, kept: i32) -> Prize {
        let (line, winner) = (self.line, self.winner());
        let (start, end) = (line.position_at(self.since), line.position_at(plies));
        let change = |side: Color, role: Role| {
            let count = |board: &Board| board.by_piece(role.of(side)).count() as i32;
            count(end.board()) - count(start.board())
        };
        let mut net = ByRole::new_with(|role| change(winner, role) - change(!winner, role));
        let promotes =
            |(before, played): (&Position, Move)| before.turn() == winner && played.is_promotion();
        if line.moves().take(plies).any(promotes) {
            return if change(winner, Role::Queen) > 0 {
                Prize::Promotion
            } else {
                Prize::Material
            };
        }
        // A knight for a bishop is an even trade.
        if net.knight * net.bishop < 0 {
            let minors = net.knight + net.bishop;
            (net.knight, net.bishop) =
                if net.knight * minors > 0 { (minors, 0) } else { (0, minors) };
        }
        let pieces = |sign: i32| -> Vec<Role> {
            let copies = |role| vec![role; (net.get(role) * sign).max(0) as usize];
            [Role::Knight, Role::Bishop, Role::Rook, Role::Queen]
                .into_iter()
                .flat_map(copies)
                .collect()
        };
        let is_kept = lead(end, winner) - lead(start, winner) <= kept;
        match (&pieces(1)[..], &pieces(-1)[..], net.pawn) {
            (&[won], [], 0..) if is_kept => Prize::Man(won),
            (&[won], [], -1) if is_kept => Prize::Trade { won, given: Role::Pawn },
            (&[won], &[given], 0..=1) if is_kept => Prize::Trade { won, given },
            ([], [], 1) => Prize::Man(Role::Pawn),
            _ => Prize::Material,
        }
    }
}

const fn changes_material(played: Move) -> bool {
    played.is_capture() || played.is_promotion()
}

/// No check is pending or comes next, and neither side's next move changes the material.
fn is_at_rest(line: &Line, at: usize) -> bool {
    let Some(next) = line.plies().get(at) else { return true };
    let is_quiet = line.plies()[at..].iter().take(2).all(|ply| !changes_material(ply.played));
    is_quiet && !line.position_at(at).is_check() && !next.after.is_check()
}
