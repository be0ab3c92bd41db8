//! A review's words in English, for the command line, PGN comments and the page.

use super::{Edge, Label, Lapse, Man, Merit, MoveReview, Prize, Reason, Tactic};
use crate::Role;

pub const fn label(label: Label) -> &'static str {
    match label {
        Label::Brilliant => "Brilliant",
        Label::Great => "Great",
        Label::Best => "Best",
        Label::Good => "Good",
        Label::Book => "Book",
        Label::Forced => "Forced",
        Label::Inaccuracy => "Inaccuracy",
        Label::Mistake => "Mistake",
        Label::Blunder => "Blunder",
    }
}

pub const fn piece(role: Role) -> &'static str {
    match role {
        Role::Pawn => "pawn",
        Role::Knight => "knight",
        Role::Bishop => "bishop",
        Role::Rook => "rook",
        Role::Queen => "queen",
        Role::King => "king",
    }
}

/// One sentence on a move: its reason or its merit, or for any other error the better move.
pub fn explanation(reviewed: &MoveReview) -> Option<String> {
    let better = reviewed.better.as_ref().filter(|_| reviewed.label.is_error());
    let reason = reviewed.reason.as_ref().map(reason);
    let merit = || reviewed.merit.as_ref().map(|found| merit(reviewed, found));
    let book = || {
        reviewed
            .better_than_book()
            .map(|better| format!("A named opening, but the engine prefers {}.", better.san))
    };
    reason
        .or_else(merit)
        .or_else(book)
        .or_else(|| better.map(|better| format!("{} was best.", better.san)))
}

/// One sentence on an error that does not give the better move away.
pub fn hint(reviewed: &MoveReview) -> String {
    let Some(found) = &reviewed.reason else { return "There was a better move.".into() };
    match found.prize {
        _ if found.lapse == Lapse::Allowed => reason(found),
        Prize::Mate { moves } => format!("This misses {}.", mate(moves)),
        Prize::Stalemate | Prize::PerpetualCheck => "This misses a way to draw.".into(),
        Prize::Edge(Edge::Recapture) => "This takes with the wrong piece.".into(),
        Prize::Edge(_) => "There was a better move.".into(),
        prize => format!("This misses a move that {}.", wins(prize)),
    }
}

/// `This allows Nc7+, a fork of king and rook that wins a rook.`
pub fn reason(reason: &Reason) -> String {
    let moves = reason.key_moves.join(" ");
    let verb = match reason.lapse {
        Lapse::Allowed if reason.was_threatened => "ignores the threat of",
        Lapse::Allowed => "allows",
        Lapse::Missed => "misses",
    };
    match (reason.prize, reason.tactic, reason.lapse) {
        (Prize::Stalemate, ..) if moves.is_empty() => {
            "This is stalemate, so the game is drawn.".into()
        }
        (Prize::Edge(Edge::Castling), ..) if moves.is_empty() => {
            "This gives up the right to castle.".into()
        }
        (Prize::Edge(Edge::Recapture), ..) => {
            format!("This takes with the wrong piece: {moves} was better.")
        }
        (Prize::Edge(Edge::Exchange { of_queens }), ..) if moves.is_empty() => {
            format!("This trades {}, which helps the opponent.", traded(of_queens))
        }
        (Prize::Edge(Edge::Exchange { .. }), _, Lapse::Allowed) => {
            format!("This allows {moves}, a trade that helps the opponent.")
        }
        (Prize::Edge(Edge::Ending { is_lost, has_pieces }), _, Lapse::Allowed) => {
            let outcome = if is_lost { "lost" } else { "level" };
            format!("This trades into a {outcome} {} after {moves}.", ending(has_pieces))
        }
        (
            Prize::Man(_) | Prize::Trade { .. } | Prize::Material,
            Some(Tactic::HangingPiece { piece }),
            Lapse::Allowed,
        ) => {
            format!("This leaves {} hanging to {moves}.", man(piece))
        }
        _ => format!("This {verb} {}.", point(reason, &moves)),
    }
}

/// The winner's moves and what they do: `Nc7+, a fork of king and rook that wins a rook`.
fn point(reason: &Reason, moves: &str) -> String {
    match (reason.prize, reason.tactic) {
        (_, Some(Tactic::BackRankMate { .. })) => format!("a back-rank mate: {moves}"),
        (Prize::Mate { moves: Some(1) }, None) => format!("mate in 1 with {moves}"),
        (Prize::Mate { moves: count }, None) => format!("{}, starting with {moves}", mate(count)),
        _ => format!("{moves}, {}", effect(reason)),
    }
}

/// `a fork of king and rook that wins a rook`
fn effect(&Reason { prize, tactic, .. }: &Reason) -> String {
    let wins = wins(prize);
    let is_the_prize = |man: Man| prize == Prize::Man(man.role);
    match tactic {
        None | Some(Tactic::BackRankMate { .. }) => format!("which {wins}"),
        Some(Tactic::HangingPiece { piece }) if is_the_prize(piece) => {
            format!("taking the undefended {} on {}", self::piece(piece.role), piece.square)
        }
        Some(Tactic::HangingPiece { piece }) => format!("which takes {} and {wins}", man(piece)),
        Some(Tactic::Fork { targets: [first, second], .. }) => {
            format!("a fork of {} that {wins}", pair(first, second))
        }
        Some(Tactic::Skewer { front, behind, .. }) => {
            format!("a skewer of {} that {wins}", pair(front, behind))
        }
        Some(Tactic::Pin { pinned, behind, .. }) => {
            format!(
                "which {wins}: the {} is pinned to the {}",
                piece(pinned.role),
                piece(behind.role)
            )
        }
        Some(Tactic::DiscoveredAttack { target, .. }) => {
            let kind = if target.role == Role::King { "check" } else { "attack" };
            format!("a discovered {kind} that {wins}")
        }
        Some(Tactic::TrappedPiece { piece, .. }) => {
            format!("which traps {} and {wins}", man(piece))
        }
        Some(Tactic::RemovedDefender { guarded, .. }) => {
            format!("which removes the defender of {} and {wins}", guarded.square)
        }
        Some(Tactic::OverloadedDefender { defender, guarded }) => {
            format!(
                "which draws the {} away from {} and {wins}",
                piece(defender.role),
                guarded.square
            )
        }
        Some(Tactic::PassedPawn { .. }) => format!("which gets the pawn through and {wins}"),
    }
}

fn wins(prize: Prize) -> String {
    match prize {
        Prize::Mate { moves: Some(1) } => "mates".into(),
        Prize::Mate { moves } => format!("leads to {}", mate(moves)),
        Prize::Man(Role::Queen) => "wins the queen".into(),
        Prize::Man(role) => format!("wins a {}", piece(role)),
        Prize::Trade { won: Role::Queen, given } => {
            format!("wins the queen for a {}", piece(given))
        }
        Prize::Trade { won, given } => format!("wins a {} for a {}", piece(won), piece(given)),
        Prize::Promotion => "leads to a new queen".into(),
        Prize::Material => "wins material".into(),
        Prize::Stalemate => "draws by stalemate".into(),
        Prize::PerpetualCheck => "draws by perpetual check".into(),
        Prize::Edge(edge) => gains(edge),
    }
}

fn gains(edge: Edge) -> String {
    match edge {
        Edge::Recapture => "takes with the right piece".into(),
        Edge::Castling => "stops the king from castling".into(),
        Edge::Ending { is_lost, has_pieces } => {
            format!(
                "trades into a {} {}",
                if is_lost { "won" } else { "level" },
                ending(has_pieces)
            )
        }
        Edge::Exchange { of_queens } => format!("trades {} at the right time", traded(of_queens)),
        Edge::BishopPair => "gains the bishop pair".into(),
        Edge::PassedPawn(pawn) => format!("gets a passed pawn to {}", pawn.square),
        Edge::Cover => "breaks up the pawns in front of the king".into(),
        Edge::Checks => "starts an attack on the king".into(),
        Edge::MateThreat => "threatens mate".into(),
        Edge::DoubleAttack([first, second]) => format!("attacks {} at once", pair(first, second)),
        Edge::Tempo(piece) => format!("gains time by attacking {}", man(piece)),
        Edge::Threat(target) => format!("attacks {}", man(target)),
        Edge::Capture(target) => format!("takes {}", man(target)),
        Edge::PawnBreak(pawn) => format!("challenges {}", man(pawn)),
        Edge::ActiveKing => "brings the king towards the centre".into(),
        Edge::Castles => "gets the king castled".into(),
        Edge::Development => "brings a new piece out".into(),
        Edge::Invasion => "gets the rook in behind the lines".into(),
        Edge::OpenFile => "puts the rook on an open file".into(),
    }
}

fn merit(reviewed: &MoveReview, Merit { rival, reason }: &Merit) -> String {
    let this = if reviewed.label == Label::Brilliant { "This sacrifice" } else { "This" };
    match reason {
        Some(reason) if reason.lapse == Lapse::Missed => match (reason.tactic, reason.prize) {
            (Some(tactic), prize) => format!("{this} {}{}.", wins(prize), means(tactic)),
            (None, prize) => format!("{this} {}.", wins(prize)),
        },
        Some(Reason { key_moves, prize, .. }) if !key_moves.is_empty() => {
            format!(
                "{this} defends: even {rival} would allow {}, which {}.",
                key_moves[0],
                wins(*prize)
            )
        }
        _ if reviewed.is_ahead() => {
            format!("{this} keeps the whole advantage, which even {rival} would not.")
        }
        _ => format!("{this} keeps the game level, which even {rival} would not."),
    }
}

const fn means(tactic: Tactic) -> &'static str {
    match tactic {
        Tactic::HangingPiece { .. } => "",
        Tactic::Fork { .. } => " with a fork",
        Tactic::Pin { .. } => " with a pin",
        Tactic::Skewer { .. } => " with a skewer",
        Tactic::DiscoveredAttack { .. } => " with a discovered attack",
        Tactic::BackRankMate { .. } => " on the back rank",
        Tactic::TrappedPiece { .. } => " by trapping a piece",
        Tactic::RemovedDefender { .. } => " by removing a defender",
        Tactic::OverloadedDefender { .. } => " by drawing a defender away",
        Tactic::PassedPawn { .. } => " with the passed pawn",
    }
}

fn mate(moves: Option<u32>) -> String {
    moves.map_or_else(|| "a forced mate".into(), |moves| format!("mate in {moves}"))
}

const fn traded(of_queens: bool) -> &'static str {
    if of_queens { "queens" } else { "pieces" }
}

const fn ending(has_pieces: bool) -> &'static str {
    if has_pieces { "ending" } else { "pawn ending" }
}

fn pair(first: Man, second: Man) -> String {
    match first.role == second.role {
        true => format!("two {}s", piece(first.role)),
        false => format!("{} and {}", piece(first.role), piece(second.role)),
    }
}

fn man(Man { role, square }: Man) -> String {
    format!("the {} on {square}", piece(role))
}
