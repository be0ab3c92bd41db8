use app::review::{MAX_ALIASES, MAX_WAITING, Queued, ReviewFault};
use rules::review::{Phase, Stage};

use super::grammar::{number, side};
use crate::text::review::Review;

chinese!(Review {
    start = "复盘这盘棋";
    start_help = "Stockfish 会逐步检查，找出失误并说明原因，只需几秒钟。";
    start_again = "重试";
    waiting = "正在等待引擎…";
    working(stage) = match stage {
        Stage::Sketching { .. } => "正在复盘…",
        Stage::Refining { .. } => "正在核对难以判断的着法…",
        Stage::Explaining { .. } | Stage::Final => "正在核实原因…",
    };
    finished = "复盘完成。";
    progress = "复盘进度";
    cancel = "取消";
    needs_stockfish = "复盘需要 Stockfish，但没有找到。请在运行 Rookery 的电脑上安装：";

    graph = "形势图";
    start_position = "初始局面";
    point(played, label, score) = Review::ENGLISH.point(played, label, score).replace(", ", "，");
    phase(phase) = phase_name(phase);
    time_used = "每步用时";
    time = "用时";
    thought(used) = match used.as_secs() {
        ..10 => format!("{:.1} 秒", used.as_secs_f64()),
        seconds @ ..60 => format!("{seconds} 秒"),
        seconds => format!("{} 分 {} 秒", seconds / 60, seconds % 60),
    };

    pick_a_move = "在形势图或着法列表中选一步棋。";
    not_reached = "这步棋还没有复盘。";
    engine_prefers(san) = format!("引擎更倾向于 {san}。");
    why = "原因";
    better = "更好";
    next_mistake = "下一个失误";
    findability(percent, rating) = {
        let share = if percent == 0 { "不到 1%".into() } else { format!("有 {percent}%") };
        format!("据 Maia 估计，{rating} 分的棋手中{share} 能找到最佳着法。")
    };
    retry = "重走";
    retry_next = "重走下一处";
    back = "回到复盘";
    stop = "停止";
    reveal = "更好的着法";
    always_reveal = "直接显示更好的着法";

    overview(color, accuracy, moments) = match moments {
        0 => format!("{}的准确率是 {accuracy:.0}%，没有失误。", side(color)),
        _ => format!("{}的准确率是 {accuracy:.0}%，有 {moments} 处值得回顾。", side(color)),
    };
    overview_waits = "Stockfish 正在逐步检查。";
    walk_waits = "复盘一完成就开始。";
    nothing_to_walk(color) = format!("{}没有失误，没有需要回顾的地方。下得好！", side(color));
    moment(place, count) = format!("第 {place} 处，共 {count} 处");
    next_moment = "下一处";
    walked(found, count) = format!("回顾完毕。{count} 处中你找到了 {found} 处。");
    accuracy_coming = "正在计算准确率…";
    own_accuracy(own, other) = format!("你的准确率 {own:.0}%，对手 {other:.0}%");
    both_accuracies(white, black) = format!("准确率：白方 {white:.0}%，黑方 {black:.0}%");

    moves = "着法";
    whole_game = "全局";
    accuracy = "准确率";
    percent(value) = Review::ENGLISH.percent(value);
    average_loss_help = "小字是每步棋的平均损失，以百分之一兵为单位。";
    phase_figures(accuracy, loss) = format!("准确率 {accuracy:.0}%，平均损失 {loss}");
    by_phase = "准确率与损失";
    go_to_label(color, label, count) = format!("{}，{label}：{count} 步。跳到下一处", side(color));
    moments = "关键时刻";
    no_moments = "这盘棋不是由某一步失误决定的。";
    swing(before, after) = Review::ENGLISH.swing(before, after);
    reviewed_by(engine) = format!("由 {engine} 复盘");
    download = "带注释的 PGN";

    find_better(color) = format!("为{}找一步更好的棋", side(color));
    was_played(played) = format!("实战走的是 {played}。");
    checking(san) = format!("正在检查 {san}…");
    is_best(san) = format!("对了！{san} 是最佳着法");
    is_as_good(san) = format!("对了！{san} 也可以");
    is_worse(san, reply) = match reply {
        Some(reply) => format!("{san} 还不够好：对方可以应以 {reply}。再试一次。"),
        None => format!("{san} 还不够好。再试一次。"),
    };
    is_repeated(san) = format!("{san} 就是实战着法，找找别的走法。");
    answer_is(san) = format!("最佳着法是 {san}");
    line = "变化";
    hint = "提示";
    solution = "显示答案";

    review_games = "复盘";
    review_missing(games) = format!("复盘 {} 盘棋", number(games));
    queue(progress) = format!("正在复盘你的对局：已完成 {} 盘，共 {} 盘", number(progress.done), number(progress.done + progress.waiting));
    cancel_queue = "取消复盘";
    queued(queued) = describe(queued);
});

pub const fn phase_name(phase: Phase) -> &'static str {
    match phase {
        Phase::Opening => "开局",
        Phase::Middlegame => "中局",
        Phase::Endgame => "残局",
    }
}

fn describe(Queued { added, unreviewable, is_full }: Queued) -> String {
    let added = match added {
        0 if is_full => return fault(&ReviewFault::QueueFull),
        0 => "没有新的对局需要复盘。".into(),
        _ => format!("将复盘 {} 盘棋。", number(added)),
    };
    let unfit = (unreviewable > 0)
        .then(|| format!("其中 {} 盘 Stockfish 无法复盘。", number(unreviewable)));
    let full = is_full.then(|| "队列已满，其余的请稍后再提交。".to_owned());
    [Some(added), unfit, full].into_iter().flatten().collect()
}

pub fn fault(fault: &ReviewFault) -> String {
    match fault {
        ReviewFault::Unfinished => "这盘棋结束后才会复盘。".into(),
        ReviewFault::Bughouse => "双狂象棋对局无法复盘。".into(),
        ReviewFault::UnreachableStart => {
            "这盘棋的起始局面在实战中不可能出现，Stockfish 无法复盘。".into()
        }
        ReviewFault::NoMoves => "这盘棋没有可复盘的着法。".into(),
        ReviewFault::TooLong => "这盘棋太长，无法复盘。".into(),
        ReviewFault::QueueFull => {
            format!("等待复盘的对局太多，每人同时最多 {} 盘。", number(MAX_WAITING))
        }
        ReviewFault::NotYourRequest => "只有发起复盘的人才能取消。".into(),
        ReviewFault::NotReviewed => "这盘棋还没有复盘。".into(),
        ReviewFault::NothingToRetry => "这步棋不需要重走。".into(),
        ReviewFault::NoSuchPlayer => "这里没有这位棋手，请从建议的名字中选择。".into(),
        ReviewFault::TooManyGames => "一次查询的对局太多了。".into(),
        ReviewFault::TooManyAliases => {
            format!("最多可以用 {MAX_ALIASES} 个名字训练，请先移除一个。")
        }
    }
}
