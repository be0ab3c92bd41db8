use super::grammar::number;
use crate::text::searching::Searching;

chinese!(Searching {
    comment = "注释中的词";
    material = "子力";
    material_example = "KRP v KR, KRP1-3 v KRP*";
    either_color = "不分黑白";
    opposite_bishops = "异色格象";
    set_up = "摆棋搜索";
    change = "修改";
    with_pattern = "这些棋子在这些格上的对局";
    with_pawns = "出现过这个兵形的对局";
    searching = "正在搜索";
    progress(percent, found, is_stopped) =
        format!("{} {percent}%，已找到 {} 盘棋", if is_stopped { "停在" } else { "已搜索" }, number(found));
    stop = "停止";
    search_again = "重新搜索";
    upgrading = "棋谱库正在升级";
    upgrading_help = "只需升级一次，对局不会被改动。这期间可以照常下棋。";

    score_sheet = "录入对局";
    more = "打印、改名等";
    print_book = "打印成棋书";
    print_worksheet = "打印成习题纸";
    keep_order = "设为棋谱集的顺序";
    move_up = "上移";
    move_down = "下移";
    new_place = "移到序号";
    move_there = "移动";

    rename_title = "改名或合并";
    what_to_rename = "要改名的是";
    old_name = "现在的名称";
    other_spelling = "另一种写法";
    add_spelling = "添加写法";
    among(games) = format!("范围是所选的 {} 盘棋。", number(games));
    would_change(games) = if games == 0 { "你的对局中没有这个完整名称。".into() } else { format!("将修改 {} 盘棋。", number(games)) };
    untouched(games) = format!("另有 {} 盘不会修改：属于别人，或是在这里下的。", number(games));
    renamed(games, name) = format!("已在 {} 盘棋中改名为“{name}”。", number(games));
    renamings = "最近 24 小时的改名";
    undone = "已恢复原来的名称。";
});
