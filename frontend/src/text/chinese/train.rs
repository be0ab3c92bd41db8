use app::training::{MAX_CHAPTERS, MAX_PUPILS, MAX_REPERTOIRE_MOVES, MAX_TASKS, TrainingFault};

use crate::text::train::Train;

chinese!(Train {
    ways = [
        ("战术题", "适合你水平的战术，可按主题练习"),
        ("我的失误", "为自己的对局找出更好的着法"),
        ("开局", "建立开局库并反复练习"),
        ("残局", "对电脑取胜或守和"),
        ("限时挑战", "三分钟内尽量多解题"),
        ("连对挑战", "一题不错能走多远？"),
        ("入门", "从没下过棋？从这里开始"),
        ("作业", "组织者布置的练习"),
    ];

    today = "今日待练";
    homework_due(left, day, is_late) = format!("作业：还剩 {left} 题，{day} 前完成{}", if is_late { "（已逾期）" } else { "" });
    missed_puzzles = "我做错的题";
    openings_as(color) = format!("我的{}开局", color.fold_wb("白方", "黑方"));
    positions_due(count) = format!("{count} 个局面");
    solve_one = "做一道战术题";
    nothing_due = "没有需要复习的内容。";
    weakness = "你最常犯的错误";
    how_often(errors, games) = format!("最近 {games} 盘已复盘的对局中出现 {errors} 次");
    train_it = "专项练习";
    ratings = "你的等级分";
    strength = "对电脑";
    puzzles = "战术题";

    my_games = "我的对局";
    names(names) = if names.is_empty() { "你在这里下的棋会计入统计、训练和开局库。选出棋谱库中属于你的名字，那些对局也会计入。".into() } else { format!("你在这里下的棋，以及 {} 的对局，都算作你的。", names.join("；")) };
    downloads_off = "组织者允许后，Rookery 可以从 lichess 和 chess.com 获取你的对局。";
    user_names = ["lichess 用户名", "chess.com 用户名"];
    fetch = "获取新对局";
    fetched(all) = [
        Some(format!("{}{} 盘新对局。", if all.is_running { "正在获取：" } else { "" }, all.imported)),
        (all.skipped > 0).then(|| format!("{} 盘无法读取。", all.skipped)),
        all.has_more.then(|| "还有更多，请再获取一次。".into()),
    ].into_iter().flatten().collect::<String>();
});

pub fn fault(fault: &TrainingFault) -> String {
    match fault {
        TrainingFault::NotFound => "找不到这道题或这份作业。".into(),
        TrainingFault::NoMoves => "没有可以添加的标准国际象棋着法。".into(),
        TrainingFault::NoGames => {
            "你还没有执这一方的对局。先下几盘，或在“训练”里添加你的名字。".into()
        }
        TrainingFault::NoTasks => {
            "其中没有可做的题。请选择含有自定义局面的棋谱集，或先建立你的开局库。".into()
        }
        TrainingFault::DownloadsOff => "需要组织者先允许。".into(),
        TrainingFault::BadUserName => "用户名由 2 到 30 个字母、数字、_ 或 - 组成。".into(),
        TrainingFault::RepertoireFull => {
            format!("开局库最多有 {MAX_REPERTOIRE_MOVES} 步棋、{MAX_CHAPTERS} 个章节。")
        }
        TrainingFault::BadPgn(cause) => format!("没有从该文件添加任何内容：{cause}"),
        TrainingFault::TooManyTasks(count) => {
            format!("共有 {count} 道题，而作业最多 {MAX_TASKS} 道。")
        }
        TrainingFault::TooFewPuzzles(count) => {
            format!("这个主题只有 {count} 道题。请减少题数、换个主题，或添加 lichess 题库。")
        }
        TrainingFault::BadPupils => format!("请选择 1 到 {MAX_PUPILS} 人。"),
        TrainingFault::NoSuchUser(site) => format!("{} 上没有这个用户。", site.name()),
        TrainingFault::SiteBusy(site) => format!("{} 要求暂停，请一分钟后再试。", site.name()),
        TrainingFault::SiteFailed(site) => {
            format!("服务器连不上 {}，或连接中断。下次会接着获取。", site.name())
        }
    }
}
