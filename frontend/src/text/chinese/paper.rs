use super::grammar::side;
use crate::text::paper::Paper;

chinese!(Paper {
    print = "打印";
    book = "棋书";
    worksheet = "习题纸";
    title = "标题";
    round(round) = format!("第 {round} 轮");
    diagram(board) = format!("棋图：{board}");
    to_move(color) = format!("{}先走", side(color));
    pupil = "姓名：";
    task(number, source) = format!("第 {number} 题  {source}");
    solutions = "答案";
    no_solution = "文件中没有给出答案。";
    no_tasks = "没有可做的题";
    what_is_a_task = "摆好的局面，或在注释中标了棋图的着法，才能成为一道题。";
    left_out(games) = format!("有 {games} 盘棋没有题目，已略去。");
    matches_left_out(games) = format!("已略去 {games} 盘双狂象棋。");
});
