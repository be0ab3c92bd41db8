use app::library::LaxDate;
use app::review::Sides;
use rules::GameResult;
use rules::review::{Lapse, Motif};

use super::grammar::{number, shade};
use super::review::phase_name;
use crate::text::insights::Insights;

chinese!(Insights {
    title = "统计";
    mine = "你的统计";
    of(name) = format!("统计：{name}");
    show = "查看";
    tree_with(color) = format!("{}开局树", super::grammar::side(color));
    my_games = "我的对局";
    sides = "执棋方";
    sides_name(sides) = match sides {
        Sides::Both => "全部",
        Sides::White => "执白",
        Sides::Black => "执黑",
    };
    empty = "还没有对局";
    empty_mine = "和电脑或朋友下完一盘棋，或输入棋谱库中某位棋手的名字，查看其对局。";
    empty_other = "这位棋手没有可统计的对局。名字须完整，请从建议中选择。";
    play = "去下棋";
    unreviewed(games) = format!("有 {} 盘棋尚未复盘。准确率和失误只统计已复盘的对局。", number(games));
    players = "棋谱库中的棋手";
    adopt = "用这位棋手的失误来训练";

    all_games = "全部对局";
    games = "盘数";
    score = "得分率";
    reviewed = "已复盘";
    results = "胜 · 和 · 负";
    by_side = "按执棋方和用时";
    as_side(color) = format!("执{}", shade(color));
    no_clock = "不限时或未知";
    by_opening = "按开局";
    opening(family, color) = format!("{family}，执{}", shade(color));
    no_openings = "这些对局都没有已命名的开局。";
    all_openings = "显示更多开局";
    needs_reviews = "需要已复盘的对局。";

    over_time = "准确率走势";
    period(period) = format!("{}：{} 盘，{:.0}%", dates(period.from, period.to), number(period.games), period.accuracy);
    period_title = "这段时间的对局";
    by_phase = "各阶段准确率";
    errors(count) = format!("{} 次失误", number(count));
    errors_in(phase) = format!("{}的失误", phase_name(phase));
    kinds = "最常见的失误";
    no_errors = "已复盘的对局中没有错着或败着。";
    kind(kind) = kind.map_or("其他失误", |(lapse, motif)| kind_name(lapse, motif));

    losses = "在哪里丢子";
    losses_legend = "在该格交换吃亏的次数";
    losses_at(square, count) = format!("{square}，丢子 {} 次", number(count));
    losses_on(square) = format!("在 {square} 丢的子");
    errors_map = "在哪里失误";
    errors_legend = "走到该格的错着和败着";
    errors_at(square, count) = format!("{square}，{} 次失误", number(count));
    errors_on(square) = format!("在 {square} 的失误");

    nothing_found = "这里没有内容。";
    outcome(result, color) = format!("执{}{}", shade(color), match result.winner() {
        Some(winner) if winner == color => "胜",
        Some(_) => "负",
        None if result == GameResult::Draw => "和",
        None => "，无结果",
    });
    accuracy_of(accuracy) = format!("准确率 {accuracy:.0}%");
});

fn dates(from: Option<LaxDate>, to: Option<LaxDate>) -> String {
    match (from, to) {
        (_, None) => "日期不详".into(),
        (None, Some(to)) => format!("截至 {to}"),
        (Some(from), Some(to)) if from == to => from.to_string(),
        (Some(from), Some(to)) => format!("{from} 至 {to}"),
    }
}

const fn kind_name(lapse: Lapse, motif: Motif) -> &'static str {
    let (allowed, missed) = match motif {
        Motif::HangingPiece => ("送子", "错过白吃一子"),
        Motif::Fork => ("被捉双", "错过捉双"),
        Motif::Pin => ("被牵制", "错过牵制"),
        Motif::Skewer => ("被串击", "错过串击"),
        Motif::DiscoveredAttack => ("被闪击", "错过闪击"),
        Motif::BackRankMate => ("漏防底线杀", "错过底线杀"),
        Motif::Mate => ("漏防杀棋", "错过杀棋"),
        Motif::PinToQueen => ("子被牵制在后前", "错过对后的牵制"),
        Motif::TrappedPiece => ("子被困住", "错过困子"),
        Motif::RemovedDefender => ("保护被消除", "错过消除保护"),
        Motif::OverloadedDefender => ("保护子被引离", "错过引离"),
        Motif::PassedPawn => ("放过通路兵", "错过冲兵"),
        Motif::IgnoredThreat => ("忽视威胁", "错过得子"),
        Motif::Stalemate => ("被逼和", "错过逼和"),
        Motif::PerpetualCheck => ("被长将", "错过长将"),
        Motif::WrongRecapture => ("吃子时用错子", "吃子时用错子"),
        Motif::LostEnding => ("兑成必败残局", "错过必胜残局"),
        Motif::CastlingLost => ("失去易位", "错过阻止易位"),
        Motif::KingSafety => ("王受到攻击", "错过攻王或护王"),
        Motif::Trade => ("不利的兑子", "错过有利的兑子"),
        Motif::Capture => ("被吃子", "错过吃子"),
        Motif::Threat => ("让对方制造威胁", "错过制造威胁"),
        Motif::Activity => ("让对方活跃起来", "错过积极的着法"),
        Motif::Material => ("丢子", "错过得子"),
    };
    match lapse {
        Lapse::Allowed => allowed,
        Lapse::Missed => missed,
    }
}
