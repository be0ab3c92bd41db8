use rules::Role;
use rules::review::{Edge, Label, Lapse, Man, Merit, Motif, MoveReview, Prize, Reason, Tactic};

use super::grammar::piece;
use crate::text::reasons::{Labels, Reasons};

chinese!(Labels {
    name(label) = match label {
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
});

chinese!(Reasons {
    hint(reviewed) = hint(reviewed);
    explanation(reviewed) = explanation(reviewed).unwrap_or_default();
});

fn explanation(reviewed: &MoveReview) -> Option<String> {
    let better = reviewed.better.as_ref().filter(|_| reviewed.label.is_error());
    let merit = || reviewed.merit.as_ref().map(|found| merit(reviewed, found));
    let told = reviewed.reason.as_ref().map(reason).or_else(merit);
    let book = || {
        reviewed
            .better_than_book()
            .map(|better| format!("这是有名称的开局，但引擎更倾向于 {}。", better.san))
    };
    told.or_else(book).or_else(|| better.map(|better| format!("最佳着法是 {}。", better.san)))
}

fn hint(reviewed: &MoveReview) -> String {
    let Some(found) = &reviewed.reason else { return "这里有更好的着法。".into() };
    match found.prize {
        _ if found.lapse == Lapse::Allowed => reason(found),
        Prize::Stalemate | Prize::PerpetualCheck => "这步棋错过了求和的机会。".into(),
        Prize::Edge(Edge::Recapture) => "这步棋吃子时用错了子。".into(),
        Prize::Edge(_) => "这里有更好的着法。".into(),
        prize => format!("这步棋错过了{}的机会。", wins(prize)),
    }
}

/// `这步棋让对方可以走 Nc7+，对王和 a8 车捉双，从而得车。`
fn reason(reason: &Reason) -> String {
    let moves = reason.key_moves.join(" ");
    let chance = match reason.lapse {
        Lapse::Allowed if reason.was_threatened => format!("这步棋忽视了对方 {moves} 的威胁"),
        Lapse::Allowed => format!("这步棋让对方可以走 {moves}"),
        Lapse::Missed => format!("这步棋错过了 {moves}"),
    };
    match (reason.tactic, reason.prize) {
        (_, Prize::Stalemate) if moves.is_empty() => "这步棋造成逼和，对局以和棋告终。".into(),
        (_, Prize::Edge(Edge::Castling)) if moves.is_empty() => "这步棋放弃了易位的权利。".into(),
        (_, Prize::Edge(Edge::Exchange { of_queens })) if moves.is_empty() => {
            format!("这步棋{}，对对方有利。", trade(of_queens))
        }
        (_, Prize::Edge(Edge::Recapture)) => format!("这步棋吃子时用错了子，应该走 {moves}。"),
        (_, Prize::Edge(Edge::Ending { is_lost, has_pieces }))
            if reason.lapse == Lapse::Allowed =>
        {
            let outcome = if is_lost { "必败" } else { "均势" };
            format!("对方走 {moves} 之后，兑成{outcome}的{}。", ending(has_pieces))
        }
        (None, prize) => format!("{chance}，{}。", wins(prize)),
        (Some(tactic @ Tactic::BackRankMate { .. }), _) => format!("{chance}，{}。", how(tactic)),
        // The piece that hangs is the prize.
        (Some(tactic @ Tactic::HangingPiece { piece }), Prize::Man(role)) if role == piece.role => {
            format!("{chance}，{}。", how(tactic))
        }
        (Some(tactic), prize) => format!("{chance}，{}，从而{}。", how(tactic), wins(prize)),
    }
}

const fn motif_name(motif: Motif) -> &'static str {
    match motif {
        Motif::HangingPiece => "悬子",
        Motif::Fork => "捉双",
        Motif::Pin => "牵制",
        Motif::Skewer => "串击",
        Motif::DiscoveredAttack => "闪击",
        Motif::BackRankMate => "底线杀",
        Motif::PinToQueen => "对后的牵制",
        Motif::TrappedPiece => "困子",
        Motif::RemovedDefender => "消除保护",
        Motif::OverloadedDefender => "引离",
        Motif::PassedPawn => "通路兵",
        Motif::Mate => "将杀",
        Motif::IgnoredThreat => "忽视威胁",
        Motif::Material => "子力",
        Motif::Stalemate => "逼和",
        Motif::PerpetualCheck => "长将",
        Motif::WrongRecapture => "吃回时用错子",
        Motif::LostEnding => "必败残局",
        Motif::CastlingLost => "失去易位",
        Motif::KingSafety => "王的安全",
        Motif::Trade => "兑子",
        Motif::Capture => "吃子",
        Motif::Threat => "威胁",
        Motif::Activity => "子力活跃",
    }
}

fn merit(reviewed: &MoveReview, Merit { rival, reason }: &Merit) -> String {
    let this = if reviewed.label == Label::Brilliant { "这步弃子" } else { "这步棋" };
    match reason {
        Some(found) if found.lapse == Lapse::Missed => match found.tactic {
            Some(_) => format!("{this}利用{}，{}。", motif_name(found.motif()), wins(found.prize)),
            None => format!("{this}可以{}。", wins(found.prize)),
        },
        Some(Reason { key_moves, prize, .. }) if !key_moves.is_empty() => {
            format!("{this}守住了：即使走 {rival}，对方也能走 {} {}。", key_moves[0], wins(*prize))
        }
        _ if reviewed.is_ahead() => format!("{this}保住了全部优势，连 {rival} 也做不到。"),
        _ => format!("{this}保持了均势，连 {rival} 也做不到。"),
    }
}

fn how(tactic: Tactic) -> String {
    match tactic {
        Tactic::HangingPiece { piece } => format!("吃掉缺少保护的{}", man(piece)),
        Tactic::BackRankMate { .. } => "形成底线杀".into(),
        Tactic::Fork { targets: [first, second], .. } => {
            format!("对{}和{}捉双", piece(first.role), piece(second.role))
        }
        Tactic::Pin { pinned, behind, .. } => {
            format!("利用对{}的牵制（它身后是{}）", man(pinned), piece(behind.role))
        }
        Tactic::Skewer { front, behind, .. } => {
            format!("串击{}和{}", piece(front.role), piece(behind.role))
        }
        Tactic::DiscoveredAttack { target: Man { role: Role::King, .. }, .. } => "形成闪将".into(),
        Tactic::DiscoveredAttack { target, .. } => format!("闪击{}", man(target)),
        Tactic::TrappedPiece { piece, .. } => format!("困住{}", man(piece)),
        Tactic::RemovedDefender { guarded, .. } => format!("消除{}的保护", man(guarded)),
        Tactic::OverloadedDefender { defender, guarded } => {
            format!("把保护 {} 的{}引开", guarded.square, piece(defender.role))
        }
        Tactic::PassedPawn { .. } => "让兵冲到底线".into(),
    }
}

fn wins(prize: Prize) -> String {
    match prize {
        Prize::Mate { moves: Some(1) } => "一步将杀".into(),
        Prize::Mate { moves: Some(moves) } => format!("形成 {moves} 步杀"),
        Prize::Mate { moves: None } => "形成必杀".into(),
        Prize::Man(role) => format!("得{}", piece(role)),
        Prize::Trade { won, given } => format!("以{}换{}", piece(given), piece(won)),
        Prize::Promotion => "升变为后".into(),
        Prize::Material => "赢得子力".into(),
        Prize::Stalemate => "逼和".into(),
        Prize::PerpetualCheck => "长将成和".into(),
        Prize::Edge(edge) => gains(edge),
    }
}

fn gains(edge: Edge) -> String {
    match edge {
        Edge::Recapture => "用正确的子吃".into(),
        Edge::Castling => "使王无法易位".into(),
        Edge::Ending { is_lost, has_pieces } => {
            format!("兑成{}的{}", if is_lost { "必胜" } else { "均势" }, ending(has_pieces))
        }
        Edge::Exchange { of_queens } => format!("及时{}", trade(of_queens)),
        Edge::BishopPair => "取得双象优势".into(),
        Edge::PassedPawn(pawn) => format!("让通路兵冲到 {}", pawn.square),
        Edge::Cover => "破坏王前的兵阵".into(),
        Edge::Checks => "开始攻王".into(),
        Edge::MateThreat => "威胁将杀".into(),
        Edge::DoubleAttack([first, second]) => {
            format!("同时攻击{}和{}", piece(first.role), piece(second.role))
        }
        Edge::Tempo(target) => format!("攻击{}抢得先手", man(target)),
        Edge::Threat(target) => format!("攻击{}", man(target)),
        Edge::Capture(target) => format!("吃掉{}", man(target)),
        Edge::PawnBreak(pawn) => format!("冲击{}", man(pawn)),
        Edge::ActiveKing => "把王走向中心".into(),
        Edge::Castles => "完成易位".into(),
        Edge::Development => "再出动一个子".into(),
        Edge::Invasion => "让车侵入腹地".into(),
        Edge::OpenFile => "让车占领开放线".into(),
    }
}

const fn trade(of_queens: bool) -> &'static str {
    if of_queens { "兑后" } else { "兑子" }
}

const fn ending(has_pieces: bool) -> &'static str {
    if has_pieces { "残局" } else { "兵残局" }
}

/// A square is set off from the character before it by a space.
fn man(Man { role, square }: Man) -> String {
    if role == Role::King { "王".into() } else { format!(" {square} {}", piece(role)) }
}
