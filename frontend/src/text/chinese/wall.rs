use super::grammar::side;
use crate::text::wall::Wall;

chinese!(Wall {
    boards = "进行中的棋局";
    join = "扫码加入，或打开";
    closed = "其他设备还不能加入。组织者可以允许它们连接。";
    no_games = "对局开始后会显示在这里。";
    full_screen = "全屏";

    lesson = "讲解";
    no_lesson = "现在没有人演示棋局";
    no_lesson_help = "留在这里，组织者开始演示时就会显示。";
    shown_by(name) = format!("由 {name} 演示");
    to_move(color) = format!("{}走棋", side(color));
    what_would_you_play(color) = format!("{}该怎么走？", side(color));
    make_a_move = "在棋盘上走出你的着法。";
    your_answer(san) = format!("你的答案是 {san}。");
    answers(count) = format!("{count} 人已回答");

    show = "向所有人演示";
    stop = "停止演示";
    followers(count) = format!("{count} 人在跟随");
    ask = "请大家走一步";
    reveal = "公布答案";
});
