use app::training::{Origin, RunKind, Source, Theme};

use super::grammar::number;

use crate::text::puzzles::{Practice, Puzzles};

chinese!(Practice {
    to_move(color) = format!("{}走棋", color.fold_wb("白方", "黑方"));
    find_best = "找出最佳着法。";
    right = "走对了！";
    go_on = "继续。";
    wrong(san) = format!("{san} 不对，再试一次。");
    play(san) = format!("走 {san}。");
    solved = "解出来了！";
    got_there = "终于解出来了";
    the_solution = "答案";
    hint = "提示";
    solution = "显示答案";
    delayed = "服务器暂时连不上，恢复后会自动保存。";
});

chinese!(Puzzles {
    title = "战术题";
    next = "下一题";
    analyse = "分析";
    play_out = "与电脑下完";
    your_rating(rating, change) = {
        let doubt = if rating.provisional { "?" } else { "" };
        format!("你的战术等级分：{}{doubt}{}", rating.points, crate::text::puzzles::signed(change))
    };
    about(rating, origin, themes) = match origin {
        Origin::Lichess => format!("难度 {rating} · {}。", themes.join("、")),
        _ => format!("估计难度 {} · {}。", rating / 50 * 50, themes.join("、")),
    };
    returns = "这道题还会再出现。";
    seen_before = "这道题你做过，不计等级分。";
    source = "题目来源";
    source_name(source) = match source {
        Source::All => "全部题目",
        Source::Club => "俱乐部的对局",
        Source::Missed => "我做错的题",
    };
    theme_label = "主题";
    any_theme = "不限";
    difficulty = "难度";
    difficulties = ["最容易", "较容易", "适中", "较难", "最难"];
    none = "暂时没有题目";
    none_help(source) = match source {
        Source::All => "没有这个主题的题目。",
        Source::Club => "还没有从俱乐部的对局中找到题目。可以在“成绩与主题”页面开始查找。",
        Source::Missed => "做错的题目前都不用复习。",
    };
    other_puzzles = "做别的题";
    credit = "lichess 的题目属于公有领域（CC0）。";
    estimated = "其余题目的难度是估计值。";

    results = "成绩与主题";
    by_theme = "按主题";
    solved_of(solved, tried) = format!("{solved} / {tried}");
    bests(timed, streak) = format!("限时挑战最佳：{timed}。最长连对：{streak}。");
    supply(own, lichess, club) = format!("Rookery 自带 {} 道，lichess {} 道，来自俱乐部对局 {} 道。", number(own), number(lichess), number(club));
    mine(games, is_mining) = if is_mining { format!("正在查找：还剩 {games} 盘") } else { format!("从 {} 盘俱乐部对局中找题", games.min(50)) };

    run_name(kind) = match kind {
        RunKind::Timed => "限时挑战",
        RunKind::Streak => "连对挑战",
    };
    run_rules(kind) = match kind {
        RunKind::Timed => "三分钟内尽量多解题。题目越来越难，错三道即结束。",
        RunKind::Streak => "不限时间。题目越来越难，错一道即结束。",
    };
    ready = "准备好了吗？";
    start = "开始";
    again = "再来一次";
    stop = "结束";
    run_over = "挑战结束";
    run_state(solved, lives) = format!("已解 {solved} 道 · 还有 {lives} 次机会");
    run_score(solved, best) = format!("你解出了 {solved} 道题。") + &match best {
        Some(best) if best < solved => "成绩送达服务器太晚，未计入最好成绩。".into(),
        Some(best) => format!("你的最好成绩是 {best} 道。"),
        None => String::new(),
    };
    missed_one(number) = format!("错题 {number}");

    theme(theme) = match theme {
        Theme::MateIn1 => "一步杀",
        Theme::MateIn2 => "两步杀",
        Theme::MateIn3 => "三步杀",
        Theme::Mate => "将杀",
        Theme::BackRankMate => "底线杀",
        Theme::SmotheredMate => "闷杀",
        Theme::HangingPiece => "无保护的子",
        Theme::Fork => "捉双",
        Theme::Pin => "牵制",
        Theme::Skewer => "串击",
        Theme::DiscoveredAttack => "闪击",
        Theme::DoubleCheck => "双将",
        Theme::TrappedPiece => "困子",
        Theme::CapturingDefender => "消除保护",
        Theme::Deflection => "引离",
        Theme::Attraction => "引入",
        Theme::Clearance => "腾挪",
        Theme::Intermezzo => "过渡着",
        Theme::Sacrifice => "弃子",
        Theme::QuietMove => "静着",
        Theme::DefensiveMove => "防守",
        Theme::Zugzwang => "楚茨文克",
        Theme::AdvancedPawn => "高兵",
        Theme::Promotion => "升变",
        Theme::KingsideAttack => "王翼进攻",
        Theme::Opening => "开局",
        Theme::Middlegame => "中局",
        Theme::Endgame => "残局",
        Theme::RookEndgame => "车残局",
        Theme::PawnEndgame => "兵残局",
    };
});
