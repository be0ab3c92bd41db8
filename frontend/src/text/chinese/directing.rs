use app::tournament::trf::Problem;
use app::tournament::{
    BoardResult, Bye, Format, MAX_OWN_BYES, MAX_PLAYERS, MAX_ROUNDS, MAX_UNFINISHED, Stage,
    TournamentFault, Warning,
};

use super::tournaments::obstacle;
use crate::text::directing::Directing;

chinese!(Directing {
    title = "主持比赛";
    name = "名称";
    format = "赛制";
    format_help(format) = match format {
        Format::Swiss => "轮数固定，每轮与同分的棋手对弈。",
        Format::RoundRobin => "每两人下一盘，适合八人以内。",
        Format::DoubleRoundRobin => "每两人先后手各下一盘。",
        Format::Arena => "在屏幕上限时下尽量多的对局，可以随时加入和离开。",
    };
    rounds = "轮次";
    minutes = "时长（分钟）";
    venue = "对局地点";
    on_screens = "屏幕上";
    on_boards = "真实棋盘";
    automatic = "各轮自动开始";
    automatic_help = "从第二轮起，在最后一个结果出来 20 秒后开始。";
    berserk = "狂暴模式";
    berserk_help = "用时减半且不加秒，获胜多得一分。";
    more = "更多设置";
    rated = "计等级分";
    rated_help = "两个账户之间的对局会改变俱乐部等级分。";
    open_entry = "棋手可以自己报名";
    check_in = "签到";
    check_in_help = "只为已签到的棋手编排。";
    bye_value = "棋手请假一轮的得分";
    wait = "棋手多少分钟不走棋判弃权";
    tie_breaks = "破同分顺序";
    add_tie_break = "添加破同分方法";
    earlier = "上移";
    leave_out = "不使用";
    settings = "比赛设置";
    delete = "删除比赛";
    delete_warning = "对阵和名次将永久丢失。对局和由此得到的等级分会保留。";

    status(stage, round, open_boards) = match stage {
        Stage::Open => "请邀请或添加棋手，然后开始。".into(),
        Stage::Draft => format!("第 {round} 轮目前只有你能看到。打开某一台可以修改。"),
        Stage::Published => format!("棋手已经能看到第 {round} 轮。"),
        Stage::Playing if open_boards > 0 => format!("还有 {open_boards} 台没有结果。全部有结果后才能继续或结束。"),
        Stage::Playing => format!("第 {round} 轮的结果已经齐了。"),
        Stage::Ended => "比赛已结束。结果仍然可以更正。".into(),
    };
    arena_runs = "竞技场会自动进行。";
    pair(round) = format!("编排第 {round} 轮");
    start(round) = format!("开始第 {round} 轮");
    start_arena = "开始竞技场";
    publish = "只公布";
    pair_again = "重新编排";
    discard = "放弃";
    end = "结束比赛";
    end_warning = "不再进行对局，现在的名次就是最终名次。";
    pair_anyhow = "破例编排";
    stuck_help = "可以用尽量少的重复对阵来编排，公布前能看到有哪些。也可以就此结束比赛、添加棋手，或取消回避。";
    warning(warning, who) = match warning {
        Warning::Pair(_, why) => format!("{who}：{}。", obstacle(why)),
        Warning::SameColorAgain(_) => format!("{who} 执这种颜色的次数太多。"),
        Warning::SecondBye(_) => format!("{who} 已经不下棋得过一分。"),
        Warning::Absent(_) => format!("{who} 被编排了，但已退赛、请假或没有签到。"),
        Warning::LeftOut(_) => format!("{who} 没有被编排。"),
        Warning::Outdated => "本轮编排之后，有结果被更改了。".into(),
    };
    add_board = "加一台";
    remove_board = "去掉这一台";
    swap_help = "你选的棋手会与这里的棋手互换位置。";
    move_to(on_screen) = if on_screen { "改在屏幕上下" } else { "改在真实棋盘上下" };
    forfeit(result) = match result {
        BoardResult::BlackAbsent => "黑方缺席",
        BoardResult::WhiteAbsent => "白方缺席",
        _ => "双方缺席",
    };
    no_result = "撤销结果";
    ends_the_game = "在这里做任何更改，都会结束屏幕上的对局。";

    add_players = "添加棋手";
    play_too = "我也参加";
    add_present(count) = format!("添加所有在线的人（{count}）");
    person = "成员或访客";
    add_person = "添加此人";
    bot = "机器人";
    add_bot = "添加机器人";
    list = "名单，每行一人，可以附上等级分";
    list_example = "姓名 1450";
    add_names = "添加名单";
    about_player = "关于这名棋手";
    player_name = "姓名";
    rename = "改名";
    rating = "等级分";
    bye_round = "轮次";
    bye = "轮空";
    bye_name(bye) = match bye {
        None => "不轮空",
        Some(Bye::Zero) => "0 分",
        Some(Bye::Half) => "½ 分",
        Some(Bye::Full) => "1 分",
        Some(Bye::Paired) => "1 分（人数为单）",
    };
    keep_apart = "回避";
    let_meet = "取消回避";
    remove_player = "从名单中去掉";
    bring_back = "恢复参赛";
    undo_check_in = "撤销签到";
});

pub fn fault(fault: &TournamentFault) -> String {
    match fault {
        TournamentFault::NotFound => "没有这场比赛、这名棋手或这一台。".into(),
        TournamentFault::NotDirector => "只有主持比赛的人可以这样做。".into(),
        TournamentFault::MovedOn => "比赛的当前阶段不能这样做。".into(),
        TournamentFault::BadSettings => {
            format!("一场比赛最多 {MAX_PLAYERS} 名棋手、{MAX_ROUNDS} 轮。")
        }
        TournamentFault::ArenaNeedsClock => "竞技场必须限时。".into(),
        TournamentFault::TooMany => format!("你有 {MAX_UNFINISHED} 场比赛没有结束，请先结束一场。"),
        TournamentFault::EntriesClosed => "报名已截止。".into(),
        TournamentFault::NeedsScreen => "这需要棋手有屏幕可用。".into(),
        TournamentFault::NoMoreByes => {
            format!("你最多可以请假 {MAX_OWN_BYES} 轮，最后一轮不行。请去问组织者。")
        }
        TournamentFault::TooFew => "至少需要两名已参赛并签到的棋手。".into(),
        TournamentFault::Unfinished(round) => format!("第 {round} 轮还有一台没有结果。"),
        TournamentFault::NotCheckedIn => {
            "循环赛开始后不能再加入。请先为所有人签到，或将其移出名单。".into()
        }
        TournamentFault::NoLegalPairing => "已经没有符合规则的编排。".into(),
        TournamentFault::BadSheet(cause) => format!("无法读取这些着法：{cause}"),
        TournamentFault::BadName(start) => {
            format!("没有添加任何人，因为这个名字太长或无法显示：{start}…")
        }
        TournamentFault::OtherResult => "这些着法的结局与这一台的结果不同。".into(),
        TournamentFault::BadFile(fault) => {
            let line = fault.line.map(|line| format!("第 {line} 行：")).unwrap_or_default();
            format!("没有导入文件。{line}{}。", problem(&fault.problem))
        }
    }
}

fn problem(problem: &Problem) -> String {
    match problem {
        Problem::NoPlayers => "这不是含有棋手的 TRF 文件".into(),
        Problem::TooLarge => format!("最多 {MAX_PLAYERS} 名棋手、{MAX_ROUNDS} 轮"),
        Problem::Unreadable { column, text } => format!("无法读取第 {column} 列的“{text}”"),
        Problem::NumberTaken(number) => format!("序号 {number} 重复"),
        Problem::NoSuchPlayer(number) => format!("没有序号为 {number} 的棋手"),
        Problem::Disagrees { round, opponent } => {
            format!("第 {round} 轮与 {opponent} 号棋手的记录不符")
        }
        Problem::NotUtf8 => "请把文件另存为 UTF-8".into(),
        Problem::Teams => "不支持团体赛".into(),
        Problem::PointsNotFirst => "不支持不以 PTS 开头的破同分顺序".into(),
        Problem::TooManyApart(most) => format!("最多回避 {most} 对棋手"),
        Problem::PartlyApart => "不支持只在今后部分轮次回避".into(),
        Problem::NotBerger => "循环赛不是按贝格尔表编排的，无法继续".into(),
        Problem::OddResult { round, player } => {
            format!("不支持 {player} 号棋手第 {round} 轮 ½-0 之类的结果")
        }
        Problem::Acceleration => "不支持加速编排".into(),
        Problem::OtherPoints => "只支持 1、½、0 分制".into(),
        Problem::OtherSystem(name) | Problem::OtherTieBreak(name) => format!("不支持 {name}"),
    }
}
