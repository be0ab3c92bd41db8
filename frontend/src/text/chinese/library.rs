use app::library::{Outcome, Sort};

use super::grammar::{number, side};
use crate::text::library::Library;

chinese!(Library {
    games = "对局";
    number(value) = number(value);
    empty = "棋谱库是空的";
    empty_help = "在这里下完的棋会自动收入。导入 PGN 文件可以添加其他对局。";
    no_match = "没有符合条件的对局";
    no_match_help = "试试减少搜索词，或换一个棋谱集。";
    columns = &["白方", "黑方", "结果", "回合", "开局", "赛事", "日期"];
    unknown_player = "未知";
    position = "局面";
    length(moves) = format!("{moves} 回合");
    annotated = "有注释";

    search = "搜索";
    search_example = "棋手、赛事、开局或 FEN";
    filters(in_use) = if in_use == 0 { "筛选".into() } else { format!("筛选（{in_use}）") };
    clear_filters = "清除筛选";
    player = "棋手";
    color = "执棋方";
    color_name(color) = color.map_or("不限", side);
    result = "结果";
    outcome_name(outcome) = match outcome {
        None => "不限",
        Some(Outcome::WhiteWins) => "白方胜",
        Some(Outcome::BlackWins) => "黑方胜",
        Some(Outcome::Draw) => "和棋",
        Some(Outcome::Unfinished) => "无结果",
        Some(Outcome::Won) => "该棋手胜",
        Some(Outcome::Lost) => "该棋手负",
    };
    event = "赛事";
    opening = "开局";
    opening_example = "英文名称或 ECO";
    from_date = "起始日期";
    to_date = "截止日期";
    date_example = "年，或年-月-日";
    min_rating = "最低等级分";
    max_rating = "最高等级分";
    sort = "排序";
    sort_name(sort) = match sort {
        Sort::Added => "添加时间",
        Sort::Date => "日期",
        Sort::White => "白方",
        Sort::Black => "黑方",
        Sort::Rating => "等级分",
        Sort::Length => "回合数",
        Sort::Collection => "自定顺序",
    };
    ascending = "当前为升序，改为降序";
    descending = "当前为降序，改为升序";
    position_filter(next) = match next {
        Some(_) => "走到这个局面并接着走所标着法的对局",
        None => "走到这个局面的对局",
    };
    any_position = "不限局面";

    found(total, selected) = match selected {
        0 => format!("{} 盘棋", number(total)),
        _ => format!("已选 {} 盘，共 {} 盘", number(selected), number(total)),
    };
    select_all = "全选";
    select_game(players) = format!("选择 {players}");
    export = "导出";
    delete = "删除";
    deleted(games) = format!("已从你的棋谱集中删除 {} 盘棋。", number(games));
    add_to = "添加到…";
    add_to_title = "添加到棋谱集";
    added(games) = if games == 0 { "这些对局都已在其中。".into() } else { format!("已添加 {} 盘棋。", number(games)) };

    collection = "棋谱集";
    collections = "棋谱集";
    your_collections = "你的棋谱集";
    collections_help = "这台服务器上的每个人都能看到所有棋谱集，但你的只有你能修改。";
    all_games = "全部对局";
    my_played = "我下过的棋";
    club = "俱乐部";
    played_by(owner) = format!("{owner} 下过的棋");
    kept_by(name, owner) = format!("{name}，来自 {owner}");
    with_count(name, games) = format!("{name}（{}）", number(games));
    new_collection = "新建棋谱集";
    new_name = "新名称";
    create = "创建";
    create_and_add = "创建并添加";
    rename = "重命名";
    deleted_collection(name) = format!("已删除棋谱集“{name}”。");

    recently_deleted = "最近删除";
    recently_deleted_help = "删除的对局和棋谱集可以在 24 小时内恢复。";
    nothing_deleted = "这里没有可恢复的内容。";
    removal(games, from) = format!("{} 盘棋，来自{}", number(games), from.join("、"));
    kept_until(time) = format!("保留至 {time}");
    restore = "恢复";
    restored(games) = format!("已恢复 {} 盘棋。", number(games));
    erase = "彻底删除…";
    erase_warning = "此操作无法撤销。";
    erase_now = "彻底删除";
    erased(games) = format!("已彻底删除 {} 盘棋。", number(games));

    move_column = "着法";
    results_column = "结果";
    rating_column = "等级分";
    years_column = "年份";
    mean_rating = "平均等级分";
    played_between(first, last) = format!("最早 {first}，最近 {last}");
    with_variations = "计入变着";
    player_as(name, color) = color.map_or_else(|| name.into(), |color| format!("{name}（{}）", side(color)));
    scores_worst(san, percent, games) = format!("{san} 之后成绩最差：{} 盘棋，得分率 {percent}%。", number(games));
    total = "合计";
    narrow = "选择棋谱集、棋手或日期";
    moves_played = "这个局面下走过的着法";
    top_games = "等级分最高的对局";
    games_with(games, san) = format!("走 {san} 的 {} 盘棋", number(games));
    games_here(games) = format!("{} 盘棋走到这个局面", number(games));
    results(tally) = format!("白胜 {} 盘，和 {} 盘，黑胜 {} 盘", number(tally.white), number(tally.draws), number(tally.black));
    unexplored = "这里没有对局走到这个局面。";
    import_some = "导入更多对局";
});
