use app::ratings::{Category, Speed};

use super::grammar::{number, variant};
use crate::text::ratings::Ratings;

chinese!(Ratings {
    speed(speed) = speed_name(speed);
    category(category) = match category {
        Category::Speed(speed) => speed_name(speed),
        Category::Variant(of) => variant(of),
    };
    rating(rating) = Ratings::ENGLISH.rating(rating);
    change(points) = Ratings::ENGLISH.change(points);
    number(value) = number(value);
    games(games) = format!("{} 盘", number(games));

    leaderboard = "排行榜";
    club = "俱乐部等级分";
    kind = "对局类型";
    provisional = "问号表示近期对局太少，等级分还不确定。这类等级分排在最后。";
    no_ratings = "还没有计分对局";
    no_ratings_help = "两位有账号的棋手下一盘计分对局，就都能上榜。";
    computer = "战胜电脑";
    no_wins = "还没有人赢过电脑";
    no_wins_help = "不借助帮助赢下任何级别，你就是第一名。";
    name_needed = "取个名字，你的胜局就会显示在这里。";
    scoring = "如何得分";
    scoring_help(wins) = format!(
        "每个级别的前 {wins} 场胜利可以得分。对局须为从初始局面开始的标准国际象棋，且没有用悔棋、提示或败着提醒。计时对局中，电脑的时间须至少一分钟且不少于你，超时获胜不算。"
    );
    place = "名次";
    player = "棋手";
    rating_heading = "等级分";
    games_heading = "盘数";
    points = "积分";
    wins = "胜局";
    strength(about) = format!("棋力：{about}");
    strength_help(games) = format!("根据 {games} 盘没有借助帮助的人机对局估计，采用机器人的分数标准，与俱乐部等级分无关。");
    placing(rank, of) = format!("{of} 人中第 {rank} 名");
    level = "级别";
    best_level = "最高级别";
    guest = "访客";

    member_since(date) = format!("{date}加入");
    guest_since(date) = format!("访客，{date}首次来访");
    ratings = "等级分";
    unrated = "还没有计分对局。";
    guest_unrated = "访客没有等级分。";
    graph(from, to, highest) = format!("等级分走势：从 {from} 到 {to}，最高 {highest}。");
    graph_point(points, date) = format!("{date}：{points}");
    highest(points) = format!("最高：{points}");
    against_people = "与人对弈";
    against_computer = "与电脑对弈";
    head_to_head = "你与这位棋手的战绩";
    record(record) = match record.games() {
        0 => "还没有对局".to_owned(),
        _ => format!("{} 胜 · {} 和 · {} 负", number(record.wins), number(record.draws), number(record.losses)),
    };
    computer_score(points, level) = format!("排行榜积分 {}，最高战胜过 {level} 级", number(points));
    recent = "最近的对局";
    no_recent = "下完的对局会列在这里。";
    won = "胜";
    drawn = "和";
    lost = "负";
    opponents(names) = names.join("、");
    game_details(terms, reason, date) = Ratings::ENGLISH.game_details(terms, reason, date);
});

const fn speed_name(speed: Speed) -> &'static str {
    match speed {
        Speed::UltraBullet => "超子弹棋",
        Speed::Bullet => "子弹棋",
        Speed::Blitz => "超快棋",
        Speed::Rapid => "快棋",
        Speed::Classical => "慢棋",
        Speed::Correspondence => "通讯棋",
    }
}
