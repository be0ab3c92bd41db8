//! A review's words in English, for the command line, PGN comments and the page.

use super::{Label, Lapse, Man, Motif, MoveReview, Prize, Reason, Tactic};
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

pub const fn motif(motif: Motif) -> &'static str {
    match motif {
        Motif::HangingPiece => "Hanging piece",
        Motif::Fork => "Fork",
        Motif::Pin => "Pin",
        Motif::Skewer => "Skewer",
        Motif::DiscoveredAttack => "Discovered attack",
        Motif::BackRankMate => "Back-rank mate",
        Motif::Mate => "Checkmate",
        Motif::Material => "Material",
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

/// One sentence on an error: its reason if one is confirmed, and otherwise the better move.
pub fn explanation(reviewed: &MoveReview) -> Option<String> {
    let better = reviewed.better.as_ref().filter(|_| reviewed.label.is_error())?;
    Some(reviewed.reason.as_ref().map_or_else(|| format!("{} was best.", better.san), reason))
}

/// `This allows Nc7+, forking the king and the rook on a8, which wins a rook.`
pub fn reason(reason: &Reason) -> String {
    let moves = reason.key_moves.join(" ");
    let verb = match reason.lapse {
        Lapse::Allowed => "allows",
        Lapse::Missed => "misses",
    };
    let wins = wins(reason.prize);
    let Some(tactic) = reason.tactic else {
        return match reason.prize {
            Prize::Mate { moves: 1 } => format!("This {verb} mate in 1 with {moves}."),
            Prize::Mate { moves: count } => {
                format!("This {verb} mate in {count}, starting with {moves}.")
            }
            _ => format!("This {verb} {moves}, which {wins}."),
        };
    };
    let how = match tactic {
        Tactic::HangingPiece { piece: Man { role, square } } => {
            let sequel = match reason.prize {
                Prize::Mate { moves: 1 } => ", which is mate".into(),
                Prize::Mate { .. } => format!(", which {wins}"),
                _ => String::new(),
            };
            let piece = format!("{} on {square}", piece(role));
            return match reason.lapse {
                Lapse::Allowed => format!("This leaves the {piece} hanging to {moves}{sequel}."),
                Lapse::Missed => {
                    format!("This misses {moves}, taking the undefended {piece}{sequel}.")
                }
            };
        }
        Tactic::BackRankMate { .. } => return format!("This {verb} a back-rank mate: {moves}."),
        Tactic::Fork { targets: [first, second], .. } => {
            format!("forking {} and {}", man(first), man(second))
        }
        Tactic::Pin { pinned, behind, .. } => {
            format!("using the pin of {} to {}", man(pinned), man(behind))
        }
        Tactic::Skewer { by, front, behind } => {
            format!("with {} skewering {} and {}", man(by), man(front), man(behind))
        }
        Tactic::DiscoveredAttack { by, target: Man { role: Role::King, .. } } => {
            format!("with a discovered check from {}", man(by))
        }
        Tactic::DiscoveredAttack { by, target } => {
            format!("uncovering an attack by {} on {}", man(by), man(target))
        }
    };
    match reason.prize {
        Prize::Mate { .. } if moves.ends_with('#') => {
            format!("This {verb} mate by {moves}, {how}.")
        }
        _ => format!("This {verb} {moves}, {how}, which {wins}."),
    }
}

fn wins(prize: Prize) -> String {
    match prize {
        Prize::Mate { moves } => format!("leads to mate in {moves}"),
        Prize::Man(Role::Queen) => "wins the queen".into(),
        Prize::Man(role) => format!("wins a {}", piece(role)),
        Prize::Trade { won: Role::Queen, given } => {
            format!("wins the queen for a {}", piece(given))
        }
        Prize::Trade { won, given } => format!("wins a {} for a {}", piece(won), piece(given)),
        Prize::Promotion => "leads to a new queen".into(),
        Prize::Material => "wins material".into(),
    }
}

/// There is only one king to mean, so it needs no square.
fn man(Man { role, square }: Man) -> String {
    if role == Role::King { "the king".into() } else { format!("the {} on {square}", piece(role)) }
}
