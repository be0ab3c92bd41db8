//! What a side wins along a line: mate, or material that it keeps.

use shakmaty::{Board, ByRole};

use super::exchange::{lead, threat};
use super::{Prize, Score};
use crate::{Color, Line, Move, Position, Role, Rules};

/// The most plies from the winner's first move to the capture that wins the material.
const HORIZON: usize = 8;
/// For how many more plies the material must be kept, as far as the line goes.
const KEPT_FOR: usize = 4;

#[derive(Debug, Clone, Copy)]
pub struct Gain {
    pub prize: Prize,
    /// Since the start of the line. A mate counts for more than any material.
    pub pawns: i32,
    /// How much of the line it takes.
    pub plies: usize,
}

/// The gain of the side that plays ply `first` of the line, and has `score` then.
///
/// With drops only a mate counts: men are given up for tempo as a matter of course, and what is in
/// hand is not worth what it is on the board.
pub fn gain(line: &Line, first: usize, score: Score) -> Option<Gain> {
    let winner = line.position_at(first).turn();
    let (end, plies) = (line.position(), line.plies().len());
    if plies <= first || matches!(score, Score::Mated(_)) {
        None
    } else if matches!(score, Score::Mates(_)) && end.is_checkmate() && end.turn() != winner {
        let moves = (plies - first).div_ceil(2) as u32;
        Some(Gain { prize: Prize::Mate { moves }, pawns: i32::MAX, plies })
    } else if end.variant().has_drops() {
        None
    } else {
        material(line, first, winner)
    }
}

/// Counts material only where the line comes to rest, so that half of a trade is no gain. A pawn
/// is the answer only if nothing more falls within the horizon.
fn material(line: &Line, first: usize, winner: Color) -> Option<Gain> {
    let rests = (first + 1..=line.plies().len()).filter(|&at| is_at_rest(line, at));
    let rests: Vec<_> = rests.map(|at| (at, pawns_won(line, at, winner))).collect();
    let mut pawn = None;
    for (rest, &(at, _)) in rests.iter().enumerate() {
        let changes = (first..at).filter(|&index| changes_material(line.plies()[index].played));
        let Some(won_at) = changes.clone().rfind(|index| (index - first).is_multiple_of(2)) else {
            continue;
        };
        if won_at - first > HORIZON {
            break;
        }
        let soon = rests[rest..].iter().take_while(|&&(later, _)| later <= at + KEPT_FOR);
        let pawns = soon.map(|&(_, pawns)| pawns).min()?;
        let plies = changes.max()? + 1;
        let found = Gain { prize: prize(line, plies, winner, pawns), pawns, plies };
        match pawns {
            2.. => return Some(found),
            1 => pawn = pawn.or(Some(found)),
            _ => {}
        }
    }
    pawn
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

/// Where the line breaks off, the loser is granted the best capture on the board.
fn pawns_won(line: &Line, at: usize, winner: Color) -> i32 {
    let position = line.position_at(at);
    let is_open = at == line.plies().len() && position.turn() != winner;
    let at_risk = position.them().into_iter().filter(|_| is_open).map(|man| threat(position, man));
    lead(position, winner) - lead(line.start(), winner) - at_risk.max().unwrap_or(0)
}

/// Names what changed hands in the first `plies`, if that is simple and is what the winner keeps.
fn prize(line: &Line, plies: usize, winner: Color, kept: i32) -> Prize {
    let (start, end) = (line.start(), line.position_at(plies));
    let change = |side: Color, role: Role| {
        let count = |board: &Board| board.by_piece(role.of(side)).count() as i32;
        count(end.board()) - count(start.board())
    };
    let mut net = ByRole::new_with(|role| change(winner, role) - change(!winner, role));
    let promotes =
        |(before, played): (&Position, Move)| before.turn() == winner && played.is_promotion();
    if line.moves().take(plies).any(promotes) {
        return if change(winner, Role::Queen) > 0 { Prize::Promotion } else { Prize::Material };
    }
    // A knight for a bishop is an even trade.
    if net.knight * net.bishop < 0 {
        let minors = net.knight + net.bishop;
        (net.knight, net.bishop) = if net.knight * minors > 0 { (minors, 0) } else { (0, minors) };
    }
    let pieces = |sign: i32| -> Vec<Role> {
        let copies = |role| vec![role; (net.get(role) * sign).max(0) as usize];
        [Role::Knight, Role::Bishop, Role::Rook, Role::Queen].into_iter().flat_map(copies).collect()
    };
    let is_kept = lead(end, winner) - lead(start, winner) <= kept + 1;
    match (&pieces(1)[..], &pieces(-1)[..], net.pawn) {
        (&[won], [], -1..) if is_kept => Prize::Man(won),
        (&[won], &[given], -1..=1) if is_kept => Prize::Trade { won, given },
        ([], [], 1) => Prize::Man(Role::Pawn),
        _ => Prize::Material,
    }
}
