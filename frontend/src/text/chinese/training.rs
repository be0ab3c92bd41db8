use super::grammar::number;
use crate::text::training::Training;

chinese!(Training {
    title = "我的失误";
    due = "待复习";
    new = "新题";
    later = "以后";
    next = "下一题";
    open_game = "打开对局";
    in_game(played, why) = format!("实战走的是 {played}。{why}");
    returns(seconds) = match seconds {
        ..3_600 => format!("这道题将在 {} 分钟后再次出现。", seconds.div_ceil(60)),
        3_600..82_800 => format!("这道题将在 {} 小时后再次出现。", (seconds + 1_800) / 3_600),
        82_800.. => format!("这道题将在 {} 天后再次出现。", seconds.saturating_add(43_200) / 86_400),
    };

    empty = "还没有习题";
    empty_help = "你下完的每盘棋都会自动复盘，明显的失误会成为这里的习题。它会以越来越长的间隔重现，直到你掌握为止。";
    done = "暂时都做完了";
    done_help(exercises, when) = format!("你正在学习 {} 道题。下一题的复习时间：{when}。", number(exercises));

    aliases = "我的名字";
    aliases_help = "选出你在棋谱库中使用的名字。这些对局就会计入你的统计、训练和开局库。";
    puzzles = "做战术题";
    adopt = "添加";
    remove = "移除";
    disown(name) = format!("移除 {name}");
});
