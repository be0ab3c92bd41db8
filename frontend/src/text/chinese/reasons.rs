use rules::Role;
use rules::review::{Label, Lapse, Man, Motif, MoveReview, Prize, Reason, Tactic};

use super::grammar::piece;
use crate::text::reasons::Reasons;

chinese!(Reasons {
    label(label) = match label {
        Label::Brilliant => "妙着",
        Label::Great => "佳着",
        Label::Best => "最佳",
        Label::Good => "不错",
        Label::Book => "谱着",
        Label::Forced => "唯一着",
        Label::Inaccuracy => "软着",
        Label::Mistake => "错着",
        Label::Blunder => "败着",
    };
    motif(motif) = match motif {
        Motif::HangingPiece => "悬子",
        Motif::Fork => "捉双",
        Motif::Pin => "牵制",
        Motif::Skewer => "串击",
        Motif::DiscoveredAttack => "闪击",
        Motif::BackRankMate => "底线杀",
        Motif::Mate => "将杀",
        Motif::Material => "子力",
    };
    explanation(reviewed) = explanation(reviewed).unwrap_or_default();
});

fn explanation(reviewed: &MoveReview) -> Option<String> {
    let better = reviewed.better.as_ref().filter(|_| reviewed.label.is_error())?;
    Some(reviewed.reason.as_ref().map_or_else(|| format!("最佳着法是 {}。", better.san), reason))
}

/// `这步棋让对方可以走 Nc7+，对王和 a8 车捉双，从而得车。`
fn reason(reason: &Reason) -> String {
    let moves = reason.key_moves.join(" ");
    let chance = match reason.lapse {
        Lapse::Allowed => format!("这步棋让对方可以走 {moves}"),
        Lapse::Missed => format!("这步棋错过了 {moves}"),
    };
    match (reason.tactic, reason.prize) {
        (None, prize) => format!("{chance}，{}。", wins(prize)),
        (Some(tactic @ Tactic::BackRankMate { .. }), _) => format!("{chance}，{}。", how(tactic)),
        (Some(tactic), prize @ Prize::Mate { .. }) => {
            format!("{chance}，{}，{}。", how(tactic), wins(prize))
        }
        // The piece that hangs is the prize.
        (Some(tactic @ Tactic::HangingPiece { .. }), _) => format!("{chance}，{}。", how(tactic)),
        (Some(tactic), prize) => format!("{chance}，{}，从而{}。", how(tactic), wins(prize)),
    }
}

fn how(tactic: Tactic) -> String {
    match tactic {
        Tactic::HangingPiece { piece } => format!("吃掉缺少保护的{}", man(piece)),
        Tactic::BackRankMate { .. } => "形成底线杀".into(),
        Tactic::Fork { targets: [first, second], .. } => {
            format!("对{}和{}捉双", man(first), man(second))
        }
        Tactic::Pin { pinned, behind, .. } => {
            format!("利用对{}的牵制（它身后是{}）", man(pinned), man(behind))
        }
        Tactic::Skewer { by, front, behind } => {
            format!("由{}串击{}和{}", man(by), man(front), man(behind))
        }
        Tactic::DiscoveredAttack { by, target: Man { role: Role::King, .. } } => {
            format!("由{}闪将", man(by))
        }
        Tactic::DiscoveredAttack { by, target } => format!("由{}闪击{}", man(by), man(target)),
    }
}

fn wins(prize: Prize) -> String {
    match prize {
        Prize::Mate { moves: 1 } => "一步将杀".into(),
        Prize::Mate { moves } => format!("形成 {moves} 步杀"),
        Prize::Man(role) => format!("得{}", piece(role)),
        Prize::Trade { won, given } => format!("以{}换{}", piece(given), piece(won)),
        Prize::Promotion => "升变为后".into(),
        Prize::Material => "赢得子力".into(),
    }
}

/// A square is set off from the character before it by a space.
fn man(Man { role, square }: Man) -> String {
    if role == Role::King { "王".into() } else { format!(" {square} {}", piece(role)) }
}
