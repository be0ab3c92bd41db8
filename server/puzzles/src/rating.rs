//! An estimate of the rating that lichess's solvers would give a puzzle, from its moves alone.

use app::training::Task;
use rules::{Line, Move, Position, Role, Rules, material};

pub const FEATURES: usize = 23;

/// The example `puzzle_ratings` fits and checks them.
const WEIGHTS: [f64; FEATURES] = [
    738.2, 285.2, 117.5, -557.3, 292.6, -89.5, -267.7, 48.1, -25.2, -66.4, -46.2, -54.4, -55.9,
    256.6, 93.4, 75.5, 272.3, 168.8, 95.5, 32.6, 150.8, -161.6, -44.4,
];

pub fn estimate(task: &Task) -> Option<u16> {
    let rating: f64 =
        features(task)?.iter().zip(WEIGHTS).map(|(feature, weight)| feature * weight).sum();
    Some(rating.clamp(400.0, 2800.0) as u16)
}

/// How far the side that is to move after the first ply is ahead after so many.
pub(crate) fn lead(line: &Line, plies: usize) -> i32 {
    material::balance(line.position_at(plies).board()) * line.position_at(1).turn().fold_wb(1, -1)
}

/// Whether the solver is two pawns poorer than at first after one of the replies.
fn gives_material(line: &Line) -> bool {
    (3..line.plies().len()).step_by(2).any(|plies| lead(line, plies) <= lead(line, 1) - 2)
}

/// `None` unless the task is legal and begins with the opponent's move.
pub fn features(task: &Task) -> Option<[f64; FEATURES]> {
    let line = task.last_move.and(task.solved())?;
    let own: Vec<_> = line.moves().skip(1).step_by(2).collect();
    let (&(start, first), error) = (own.first()?, line.plies()[0].played);
    let checks = |position: &Position, legal: Move| position.after(legal).is_check();
    let is_quiet = |position: &Position, legal: Move| {
        !checks(position, legal) && !legal.is_capture() && !legal.is_promotion()
    };
    let retreats = |legal: Move| {
        legal.from().is_some_and(|from| {
            start.turn().relative_rank(legal.to().rank()) < start.turn().relative_rank(from.rank())
        })
    };
    let count = |test: &dyn Fn(&Position, Move) -> bool| {
        own.iter().filter(|&&(position, legal)| test(position, legal)).count().min(4) as f64
    };
    let choices = |test: &dyn Fn(Move) -> bool| {
        (start.legal_moves().into_iter().filter(|&legal| test(legal)).count() as f64).ln_1p()
    };
    let replies = line
        .moves()
        .skip(2)
        .step_by(2)
        .map(|(position, _)| (position.legal_moves().len() as f64).ln());
    let changes_piece =
        own.windows(2).filter(|pair| pair[1].1.from() != Some(pair[0].1.to())).count();
    let takes_back = (2..line.plies().len() - 1)
        .step_by(2)
        .filter(|&ply| line.plies()[ply].played.to() == line.plies()[ply + 1].played.to())
        .count();
    let (is_mate, length) = (line.position().is_checkmate(), own.len() as f64);
    Some([
        1.0,
        length.ln(),
        f64::from(own.len() == 1),
        f64::from(is_mate),
        f64::from(is_mate) * length.ln(),
        f64::from(gives_material(&line)),
        f64::from(checks(start, first)),
        f64::from(is_quiet(start, first)),
        f64::from(first.capture().map_or(0, material::value)),
        f64::from(first.to() == error.to()),
        f64::from(first.role() == Role::Queen),
        f64::from(first.role() == Role::Knight),
        f64::from(first.role() == Role::Rook),
        f64::from(start.is_check()),
        count(&is_quiet),
        count(&|_, legal| retreats(legal)),
        choices(&|legal| checks(start, legal)),
        choices(&Move::is_capture),
        choices(&|_| true),
        replies.sum::<f64>().min(12.0),
        changes_piece.min(4) as f64,
        takes_back.min(4) as f64,
        f64::from((lead(&line, line.plies().len()) - lead(&line, 1)).clamp(-3, 9))
            * f64::from(!is_mate),
    ])
}
