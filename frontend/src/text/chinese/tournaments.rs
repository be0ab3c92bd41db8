use app::tournament::{Bye, ColorRule, Format, Obstacle, Stage, TieBreak, Tournament};
use model::tournament::Next;
use rules::Variant;

use super::grammar::{side, time_control, variant};
use crate::text::tournaments::Tournaments;

chinese!(Tournaments {
    none = "还没有比赛";
    none_help = "瑞士制、循环赛或竞技场；在屏幕上或真实棋盘上；真人和机器人都能参加。";
    who_creates = "比赛由组织者创建。";
    new = "新比赛";
    create = "创建";
    import = "导入 TRF";
    usual_name = "俱乐部比赛";
    present(count) = format!("现在另有 {count} 人在线。");
    players(count) = format!("{count} 名棋手");
    format_name(format) = format_name(format);
    stage_name(stage) = match stage {
        Stage::Open => "正在报名",
        Stage::Ended => "已结束",
        _ => "进行中",
    };
    terms(all) = terms(all);
    invite = "邀请";
    link = "比赛链接";
    print = "打印";
    sections = "比赛的各部分";
    tabs = ["对阵", "名次", "成绩表", "棋盘", "棋手"];
    games = "棋库中的对局";
    csv = "名次表（CSV）";

    for_you = "你的下一步";
    join = "报名";
    join_help = "想参加吗？";
    next(next) = match *next {
        Next::CheckIn => "请先签到，才会为你编排。".into(),
        Next::Withdrawn => "目前不会为你编排：你已暂停、退赛或被退赛，或者没有按时走第一步。".into(),
        Next::Start => "你已报名，请在这里等待开赛。".into(),
        Next::Bye(round, bye) => format!("第 {round} 轮你不下棋，得 {}。", worth(bye.unwrap_or(Bye::Zero))),
        Next::Others(0) => "本轮已结束，请在这里等待。".into(),
        Next::Others(boards) => format!("你的对局已结束，还有 {boards} 台没有结果。"),
        Next::Opponent => "正在为你找对手，请留在这个页面。".into(),
        Next::Finished(Some(rank)) => format!("比赛已结束，你获得第 {rank} 名。"),
        Next::Finished(None) | Next::Board(..) => "比赛已结束。".into(),
    };
    your_board(round, board, color, opponent) = match round {
        0 => format!("你是{}，对手是 {opponent}。", side(color)),
        _ => format!("第 {round} 轮第 {board} 台：你是{}，对手是 {opponent}。", side(color)),
    };
    not_started = "本轮还没有开始。";
    starts_in(left) = format!("本轮将在 {left} 后开始。");
    claims(has_said, theirs) = match (has_said, theirs) {
        (true, Some(theirs)) => format!("对手报的是 {theirs}。请同意，或去问组织者。"),
        (true, None) => "对手或组织者确认后，结果才生效。".into(),
        (false, Some(theirs)) => format!("对手报的是 {theirs}。请报告结果。"),
        (false, None) => "请在真实棋盘上对弈，然后报告结果。".into(),
    };
    own_results = ["我赢了", "和棋", "我输了"];
    check_in = "签到";
    come_back = "继续参赛";
    withdraw = "退赛";
    pause = "暂停";
    berserk = "接下来的对局使用狂暴模式";
    ask_bye(round, bye) = format!("第 {round} 轮请假，得 {}", worth(bye));
    cancel_bye(round) = format!("第 {round} 轮还是参加");
    withdrawn = "已退赛";
    not_checked_in = "未签到";

    not_paired = "还没有对阵";
    not_paired_help = "一公布就会显示在这里。";
    round(number) = format!("第 {number} 轮");
    latest_games = "最近的对局";
    board = "台次";
    result = "结果";
    venue(on_screen) = if on_screen { "屏幕上" } else { "真实棋盘" };
    no_result = "没有结果";
    has_said(color, score) = format!("{}报 {score}", side(color));
    bot_needs_device(board, name) = format!("第 {board} 台：机器人不能移动真实棋子。请借给 {name} 一台设备，在“自定义对局”里开始对局，再在这里录入结果。");
    withdraw_warning = "回来之前不会再为你编排，错过的对局算负。";
    no_device = "没有设备";
    bye_in(round) = format!("第 {round} 轮轮空");
    kept_apart = "设有回避";
    about_board = "关于这一台";
    board_title(number) = format!("第 {number} 台");
    sits_out(name, bye) = bye.map_or_else(|| format!("{name} 本轮不下"), |bye| format!("{name} 轮空，得 {}", worth(bye)));
    slips = "成绩单";
    slip(name, round, board) = format!("{name}：第 {round} 轮第 {board} 台");
    signature = "签名";
    sheet(has_one) = if has_one { "替换记录纸上的着法" } else { "记录纸上的着法" };
    save_sheet = "保存着法";

    why = "为什么这样编排";
    no_reasons(format) = match format {
        Format::Swiss => "这一对是组织者指定的、破例编排的，或是从文件读入的。",
        Format::Arena => "两人都在等待。等待的棋手中，名次相近的相遇，没遇到过的优先。",
        _ => "每人都要与其他人相遇，顺序按序号查贝格尔编排表。",
    };
    scores(higher, lower) = match (higher, lower) {
        ((one, points, place, of), (other, theirs, their_place, _)) if points == theirs => {
            format!("两人都是 {points} 分。同分的 {of} 人中，{one} 排第 {place}，{other} 排第 {their_place}。在以往对局和先后手允许的范围内，上半区按顺序对下半区。")
        }
        ((one, points, _, of), (other, theirs, ..)) => {
            let why = if *of == 1 { "没有别人同分".into() } else { format!("同分的 {of} 人无法在兼顾其他人的同时全部互相配对") };
            format!("{one} 有 {points} 分。{why}，所以 {one} 下调，对阵 {theirs} 分的 {other}。")
        }
    };
    barred(one, other, why) = format!("{one} 不能对阵 {other}：{}。", obstacle(why));
    colors(rule) = match rule {
        ColorRule::Due => "没有人得不到应得的颜色。",
        ColorRule::MoreDue => "两人应得同一种颜色，给了更需要的一方。",
        ColorRule::History => "两人应得同一种颜色，所以按他们最近一次颜色不同的那盘互换。",
        ColorRule::Rank => "两人应得同一种颜色，给了排位较高的一方。",
        ColorRule::Lot => "两人都还没下过，所以按序号交替分配颜色。",
    };

    standings(stage, round) = match (stage, round - u8::from(stage == Stage::Published)) {
        (Stage::Ended, _) => "最终名次".into(),
        (_, 0) => "名次".into(),
        (_, round) => format!("第 {round} 轮名次"),
    };
    rank = "名次";
    line = "序";
    player = "棋手";
    points = "积分";
    performance = "表现分";
    each_game = "每局得分";
    ties_help = "积分相同时，依次比较后面各列。除 DE 外都是越大越好。";
    arena_help = "胜 2 分，和 1 分。连胜两局后得分加倍，直到有一局没赢。不到 10 回合的和棋得 0 分，连续第二次和棋不到 30 回合也得 0 分。同分时比较实际对局的表现分，没有等级分的对手按 1500 计。";
    tie_break_name(one) = tie_break(one).0;
    tie_break_help(one) = tie_break(one).1;
    color_letter(color) = color.fold_wb("白", "黑");
    bye_cell(bye) = if bye == Bye::Half { "轮空 ½" } else { "轮空 1" };
    cross_help(is_square) = match is_square {
        true => "每一行是该棋手对其他人的结果。+ 和 − 表示弃权。",
        false => "每一轮依次是对手的序号、颜色和结果。+ 和 − 表示弃权。",
    };
});

const fn format_name(format: Format) -> &'static str {
    match format {
        Format::Swiss => "瑞士制",
        Format::RoundRobin => "单循环",
        Format::DoubleRoundRobin => "双循环",
        Format::Arena => "竞技场",
    }
}

fn terms(all: &Tournament) -> String {
    let settings = &all.settings;
    let length = if settings.format == Format::Arena {
        format!("{} 分钟", settings.minutes)
    } else if all.rounds() == 0 {
        String::new()
    } else {
        format!("{} 轮", all.rounds())
    };
    let variant =
        (settings.variant != Variant::Standard).then(|| variant(settings.variant).to_owned());
    let parts =
        [format_name(settings.format).to_owned(), length, time_control(settings.time_control)];
    parts
        .into_iter()
        .filter(|part| !part.is_empty())
        .chain(variant)
        .chain(settings.rated.then(|| "计等级分".into()))
        .collect::<Vec<_>>()
        .join(" · ")
}

const fn worth(bye: Bye) -> &'static str {
    ["0 分", "½ 分", "1 分"][bye.points() as usize]
}

pub const fn obstacle(why: Obstacle) -> &'static str {
    match why {
        Obstacle::MetBefore => "他们已经下过",
        Obstacle::KeptApart => "他们被设为回避",
        Obstacle::Colors => "两人都必须执同一种颜色",
    }
}

const fn tie_break(one: TieBreak) -> (&'static str, &'static str) {
    match one {
        TieBreak::Points => ("积分", ""),
        TieBreak::Buchholz => {
            ("对手分", "所有对手的积分之和。没有对局的一轮，按不高于自己积分的对手计算。")
        }
        TieBreak::BuchholzCut => {
            ("截一对手分", "对手的积分之和，去掉缺席的一轮；没有缺席则去掉最低的。")
        }
        TieBreak::SonnebornBerger => ("索伯分", "所胜对手的积分，加上所和对手积分的一半。"),
        TieBreak::DirectEncounter => ("直胜", "同分者之间的对局能分出高低时，由此得出的位次。"),
        TieBreak::Wins => ("胜轮数", "得到整分的轮数，不论是否实际对局。"),
        TieBreak::GamesWon => ("胜局数", "实际下赢的局数。"),
        TieBreak::Progressive => ("累进分", "每轮之后的积分之和，所以越早获胜越有利。"),
        TieBreak::OpponentsRating => {
            ("对手平均等级分", "实际交手的对手的平均等级分。有对手没有等级分时留空。")
        }
        TieBreak::Koya => ("科亚分", "对得分率不低于一半的棋手所得的分数。"),
    }
}
