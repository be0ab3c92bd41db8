use crate::text::repertoire::numbered;

use crate::text::repertoire::{Departures, Repertoire};

chinese!(Departures {
    departure(it) = match (it.expected.join("、"), it.is_own_slip()) {
        (expected, _) if expected.is_empty() => format!("你的开局库到 {} 之前结束。", numbered(it)),
        (expected, true) => format!("你走 {} 偏离了开局库，库中是 {expected}。", numbered(it)),
        (_, false) => format!("对手走 {} 偏离了你的开局库。", numbered(it)),
    };
});

chinese!(Repertoire {
    title = "开局";
    colours = "执棋方";
    empty = "还没有开局库";
    add_lines = "添加变例";
    help = "开局库记录你打算走的着法，以及预计会遇到的应着。";
    build = "在棋盘上建立";
    from_pgn = "从 PGN 文件添加";
    propose = "根据我的对局生成";
    from_my_games = "来自我的对局";
    export = "导出 PGN";
    added(all) = format!("已添加 {} 步。", all.added) + &match all.unconnected.as_slice() {
        [] => String::new(),
        names => format!("没有变例通向其起始局面，因此未添加：{}。", names.join("；")),
    };
    counts(positions, due) = format!("{positions} 个局面，{due} 个待练");
    drill = "练习";
    drill_worst = "练习最薄弱的变例";
    chapter = "章节";
    chapter_name(name) = if name.is_empty() { "未命名" } else { name };
    remove_chapter = "删除章节";
    remove_warning(name) = format!("将删除“{name}”，以及只能由它通向的变例。");
    gaps = "尚未准备的应着";
    gaps_help = "右侧是你的对局走到该局面的估计比例。";
    no_gaps = "暂未发现。这些应着根据你的对局、棋谱库和 Maia 得出。";
    share(percent) = if percent < 1.0 { "不到 1%".into() } else { format!("{}%", percent.round() as u32) };
    games = "你的对局在哪里偏离";
    no_games = "你执此方的对局会显示在这里。";

    building(color) = format!("你的{}开局库", color.fold_wb("白方", "黑方"));
    build_help = "替双方走出一条变例，然后添加。绿色箭头是已有的着法。";
    my_lines = "我的变例";
    add_line = "添加这条变例";
    back = "后退一步";
    to_start = "回到起始局面";
    known = "开局库中的着法";
    finish = "完成";
    remove_move = "删除着法";
    remove_move_warning(line) = format!("将删除 {line} 的最后一步，以及只能由它通向的后续着法。");

    question = "这里你走什么？";
    line_done = "这条变例练完了";
    next_line = "下一条变例";
    due(count) = format!("{count} 个局面待练。");
    to_repertoire = "返回开局库";
    edit_here = "从这里编辑";
    all_done = "暂时都练完了";
    none_due = "没有到期的内容。你仍可以选一个章节练习。";
    none_worst = "没有走错过的变例，也没有负多胜少的变例。";
});
