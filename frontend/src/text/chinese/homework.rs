use app::training::Outcome;

use crate::text::homework::Homework;

chinese!(Homework {
    title = "作业";
    none = "没有作业";
    none_help = "组织者可以给指定的人布置战术题、局面或开局库。";
    due(day) = format!("{day} 前完成");
    answered(answered, tasks) = format!("已答 {answered} / {tasks} 题");
    finished(finished, pupils) = format!("{finished} / {pupils} 人已完成");
    tasks = "题目";
    next = "下一题";
    finish = "完成了";
    first_counts = "以第一次作答为准。";
    all_answered(solved, tasks) = format!("已全部作答，解出 {solved} / {tasks} 题。");
    opening_question = "开局库在这里走什么？";
    adopt_help = "先学一学：这会把这些变化加入你的开局库并开始练习。";
    adopt = "加入我的开局库";
    task_outcome(number, outcome) = format!("第 {number} 题：{}", match outcome {
        None => "未作答".into(),
        Some(Outcome::Solved) => "已解出".into(),
        Some(Outcome::Hinted) => "看提示后解出".into(),
        Some(Outcome::Wrong(_, san)) => format!("错走 {san}"),
        Some(Outcome::GaveUp) => "已放弃".to_owned(),
    });

    marks = "作答情况";
    pupil = "姓名";
    solved = "解出";
    late = "迟交";
    marks_help = "✓ 解出 · (✓) 看了提示 · ✗ 放弃 · 着法表示第一步错着";
    solved_by(number, solved, tried) = if tried == 0 { format!("第 {number} 题：无人作答") } else { format!("第 {number} 题：{solved} / {tried} 人解出") };
    commonest(turn, san, count) = format!("最常见的错着：第 {} 步 {san}，{count} 人", turn + 1);
    delete = "删除作业";
    delete_warning = "所有人的这份作业及作答记录都会被删除。";

    give = "布置作业";
    hand_out = "发布";
    name = "标题";
    due_label = "截止日期";
    kind = "内容";
    kinds = ["战术题", "局面", "开局库"];
    rating = "难度约为";
    count = "题数";
    puzzles_help = "会从俱乐部的题目中选取最接近该难度的。";
    change = "改日期或加人";
    positions_help = "棋谱集中每个自定义局面是一道题，主变即答案。标有 ! 或 !? 的变着的第一步也算对。没有着法的局面不计入。";
    all_chapters = "全部";
    repertoire_help = "取自你自己的开局库。每步棋是一道题，学生也可以把它加入自己的开局库。";
    pupils = "布置给";
    more_pupils = "另外布置给";
    chosen(legend, count) = format!("{legend}（{count} 人）");
    all_here = "所有在场的人";
    all_members = "所有会员";
    nobody = "清空";
    search = "查找名字";
});
