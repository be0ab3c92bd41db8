use app::analysis::{AnalysisFault, Kept, MAX_LINES};
use model::analysis::guess::{self, Answer, Mark};
use model::analysis::heat::Control;
use rules::pgn::MAX_TAG_CHARS;
use rules::review::Score;
use rules::{Color, Role};

use super::grammar::{coloured, piece, side};
use crate::text::analysis::{Analysis, Editor, Guess};

chinese!(Analysis {
    board = "分析棋盘";
    untitled = "对局";
    tabs = "面板";
    review = "复盘";
    heatmaps = "热力图";
    notes = "注释";
    details = "分享、打印和标签";
    edit_tags = "编辑标签";
    guess = "猜着法";
    list = "列表中的对局";
    back_to_list = "返回列表";
    previous_game = "上一盘";
    next_game = "下一盘";
    place_in_list(place, total) = format!("{place} / {total}");
    play_from_here = "从这里开始下";
    edit_position = "编辑局面";
    fen = "FEN";
    analyse = "分析";

    no_moves = "走一步棋即可开始。";
    line_tools = "当前变着";
    main_line = "回到主线";
    promote = "提升变着";
    delete = "从这步起删除";
    deleted = "已删除。";
    undo_deletion = "撤销删除";

    comment_on(played) = format!("评注 {played}");
    introduction = "第一步之前的评注";
    lead_in = "这步之前的评注";
    move_glyphs = "着法";
    position_glyphs = "局面";
    diagram_here = "在此处打印棋图";
    clear_shapes = "清除箭头和圆圈";

    unsaved = "修改尚未保存。";
    saved_in_other_window = "另一个窗口已把这些修改保存到棋谱库。";
    open_saved = "打开";
    no_drafts = "这个浏览器无法保留草稿，离开前请先保存。";
    save_copy = "保存副本";
    save_title = "保存这份分析";
    collection = "分析";
    saved(kept) = match kept {
        Kept::InPlace => "已保存。",
        Kept::Apart => "已保存到你的棋谱集“分析”，其他对局没有改动。",
        Kept::BesideNewer => "这盘棋刚在另一个窗口保存过，所以你的版本已另存到“分析”。",
    };
    open_my_copy = "打开你对这盘棋的注释";
    discard = "放弃";
    discard_title = "放弃修改？";
    discard_warning = "尚未保存的着法、评注和符号都会丢失。";
    discard_all = "放弃修改";
    keep = "保留";

    engine = "引擎";
    thinking = "思考中…";
    progress(engine, depth, is_final) = format!("深度 {depth}{}\n{engine}", if is_final { "" } else { "…" });
    score(score) = Analysis::ENGLISH.score(score);
    evaluation(score) = match score {
        None => "暂无评估".into(),
        Some(Score::Mates(0) | Score::Mated(0)) => "评估：将杀".into(),
        Some(Score::Mates(moves)) => format!("评估：白方 {moves} 步杀"),
        Some(Score::Mated(moves)) => format!("评估：黑方 {moves} 步杀"),
        Some(score) => format!("评估：{score}"),
    };
    game_over = "对局已结束";
    from_review = "来自复盘";
    from_file = "来自文件";
    stockfish_missing = "未安装 Stockfish";
    no_line = "暂无变化";
    stockfish_needed = "分析需要 Stockfish，但服务器上尚未安装。";
    line_count = "变化条数";
    lines(count) = format!("{count} 条");
    show_threat = "显示威胁";
    threat = "威胁";
    threat_in_check = "王已经被将军。";
    no_threat = "对方无棋可走。";
    try_again = "重试";

    control = "控制";
    presence = "停留";
    captures = "吃子";
    path = "路线";
    choose_a_square = "在棋盘上选一个格子，查看相关着法。";
    start = "起点";
    control_key(control) = match control {
        Control::Lead(color, 3) => side(color).into(),
        other => other.sign().unwrap_or_default(),
    };
    control_legend = "每个格子上，一方比另一方多几个攻击子。白方的数字在白色圆点上，黑方的在黑色圆点上。";
    attackers(square, pieces) = format!("攻击 {square} 的棋子：白方 {} 个，黑方 {} 个。", pieces.white, pieces.black);
    whose = "哪些棋子";
    only(role) = format!("只看{}", piece(role));
    presence_legend(color, role) = format!("{}在每个格子上停留了多少个局面。", whose(color, role));
    captures_legend(color, role) = format!("{}在每个格子上吃子的次数。", whose(color, role));
    presence_on(square, count) = format!("在 {square} 停留了 {count} 个局面。");
    captures_on(square, count) = format!("在 {square} 吃子 {count} 次。");
    piece = "棋子";
    journey(mover, from, is_drop) = format!("{} {from} 的{}", if is_drop { "放入" } else { "起于" }, coloured(mover));
    path_legend = "在这里或棋盘上选一个棋子。圆圈是起点，每个数字是一步棋，叉号是它被吃的地方，虚线是还没走到的着法。";
    travels(moves, taken) = match taken {
        Some(square) => format!("它走了 {moves} 步，在 {square} 被吃。"),
        None => format!("它走了 {moves} 步。"),
    };
});

chinese!(Guess {
    guess(color) = format!("猜{}的下一步", side(color));
    find(color) = format!("{}先走，找出最佳着法", side(color));
    finished(is_problem) = if is_problem { "解答到此结束" } else { "这是最后一步" };
    answer(answer, is_problem) = {
        let (Answer { guess, expected, .. }, source) = (answer, if is_problem { "答案" } else { "实战" });
        match answer.mark {
            Mark::Same => format!("{guess} 正确。"),
            Mark::AsGood => format!("引擎认为 {guess} 同样好或更好。{source}是 {expected}。"),
            Mark::Worse => format!("引擎认为 {guess} 较差。再试一次。"),
            Mark::Other => format!("{guess} 不是{source}的着法。再试一次。"),
            Mark::Shown => format!("{source}是 {expected}。"),
        }
    };
    score(score, is_problem) = match score {
        guess::Score { asked: 0, .. } => String::new(),
        guess::Score { same, as_good, asked } => format!(
            "{asked} 步中一次猜对 {} 步：{same} 步与{}相同，{as_good} 步同样好。",
            same + as_good,
            if is_problem { "答案" } else { "实战" },
        ),
    };
    show = "显示这一步";
    again = "重新开始";
    play_as(color) = format!("改猜{}", side(color));
    leave = "显示全部";
});

chinese!(Editor {
    title = "局面编辑器";
    palette = "棋子";
    hand = "移动棋子";
    eraser = "移除棋子";
    piece(placed) = coloured(placed);
    help = "选一个棋子再点格子，或直接拖过去。也可以在棋盘上键入 K、Q、R、B、N、P（小写为黑方）或 Delete。";
    start_position = "初始局面";
    clear = "清空棋盘";
    turn = "轮到";
    castling = "王车易位";
    castles(color, wing) = format!("{}{}", side(color), if wing.is_king_side() { "短易位" } else { "长易位" });
    chess960 = "Chess960 易位";
    search = "查找对局";
    same_position = "同一局面";
    same_men = "这些棋子";
    same_pawns = "同一兵形";
    en_passant = "吃过路兵";
    no_en_passant = "无";
    fault(fault) = format!("{}。", super::errors::fen(fault));
    unreachable = "实战中不可能出现这个局面，所以引擎不会分析它。";
});

fn whose(color: Color, role: Option<Role>) -> String {
    format!("{}的{}", side(color), role.map_or("棋子", piece))
}

pub fn fault(fault: &AnalysisFault) -> String {
    match fault {
        AnalysisFault::BadQuestion => return format!("引擎可以给出 1 至 {MAX_LINES} 条变化。"),
        AnalysisFault::UnreachablePosition => "引擎无法分析实战中不可能出现的局面。",
        AnalysisFault::FairyMissing => "分析或复盘疯狂屋需要 Fairy-Stockfish，但服务器上尚未安装。",
        AnalysisFault::TagTooLong => return format!("名称最多 {MAX_TAG_CHARS} 个字符。"),
        AnalysisFault::NoEngine => "没有引擎能分析这种变体。",
        AnalysisFault::Superseded => "引擎正在你的另一个窗口里分析。",
        AnalysisFault::NotOneGame => "无法将其保存为一盘棋。",
    }
    .into()
}
