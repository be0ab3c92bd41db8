use app::play::Opening;
use app::{Bot, Persona};

use crate::text::bots::{Bots, figure};
use crate::text::t;

const LEVELS: [&str; 10] = [
    "知道棋子怎么走，但常常送子。",
    "见子就吃，看不到许多威胁。",
    "能看到简单的威胁，但会被捉双。",
    "能算一两步，偶尔失手。",
    "会抓住无根子和简单的战术。",
    "着法稳健，每盘会有一两个真正的错误。",
    "算得更深，错得更少。",
    "能抓住大多数战术，但仍会给你机会。",
    "不会故意犯错，很难战胜。",
    "毫无保留的 Stockfish。",
];

const PERSONAS: [&str; Persona::COUNT] = [
    "刚学会下棋：常留下无根子，会一直下到被将杀。",
    "喜欢进攻，常常看不到你的威胁。",
    "会基本杀法，但偶尔会丢子。",
    "着法自然，会漏掉一些简单的战术。",
    "通常会检查一步棋是否安全，要有计划才能赢它。",
    "很少送子，也会抓住你的失误。",
    "俱乐部高手的着法，很少给机会。",
];

const OPENINGS: [&str; Opening::COUNT] = [
    "意大利开局",
    "双马防御",
    "西班牙开局",
    "苏格兰开局",
    "俄罗斯防御",
    "维也纳弃兵",
    "王翼弃兵",
    "西西里防御",
    "法兰西防御",
    "卡罗-卡恩防御",
    "斯堪的纳维亚防御",
    "拒后翼弃兵",
    "斯拉夫防御",
    "伦敦体系",
    "古印度防御",
    "尼姆佐-印度防御",
    "荷兰防御",
    "英国式开局",
];

chinese!(Bots {
    option(bot, unavailable) = match bot {
        Bot::Persona(persona) => format!("{}，约 {} 分", t().game.bot(bot), persona.rating()),
        Bot::Level(level) => format!("{level} 级：{}{}", t().setup.level_name(level), if unavailable { "（不可用，需要 Stockfish）" } else { "" }),
    };
    figure(bot) = figure(bot);
    character(bot) = match bot {
        Bot::Level(level) => LEVELS[usize::from(level.number()) - 1],
        Bot::Persona(persona) => PERSONAS[persona.index()],
    };
    no_strength = "下过几盘就能看出你的棋力。";
    suggestion(reason, bot) = format!("{reason}推荐 {}。", t().game.short_bot(bot));
    what_ratings_mean = "这些分数是什么意思";
    meaning = "它们都是估计值。约 1400 分的机器人，失误程度与我们的样本（多数是 2017 年的对局）中 lichess 快棋 1400 分的棋手相当。1000 分以下的样本很少。各级别的分数来自它们与这些机器人的比赛。国际棋联和 chess.com 的等级分是另外的标准。";
    opening = "电脑的开局";
    any_opening = "由它自己选";
    opening_name(opening) = OPENINGS[opening.index()];
    opening_help(moves) = format!("只要你照着走，它就会走 {moves}。");
    people = "棋手分数";
    people_help = "Maia 估计这个分数的 lichess 棋手会怎么走";
    people_offer = "看看真人会怎么走";
});
