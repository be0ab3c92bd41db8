use model::settings::Sharing;
use model::setup::{Choices, Mode, Side};
use rules::Variant;

use super::grammar::{side, time_control, variant};
use crate::text::setup::Setup;
use crate::text::t;

const LEVELS: [&str; 10] =
    ["启蒙", "入门", "初学", "业余", "进阶", "俱乐部棋手", "高手", "专家", "大师", "全力"];

chinese!(Setup {
    custom_game = "自定义对局";
    mode = "对弈方式";
    mode_name(mode) = match mode {
        Mode::Computer => "人机对弈",
        Mode::OneScreen => "双人同屏",
        Mode::Engines => "引擎对战",
    };
    variant = "变体";
    variant_name(of) = variant(of);
    variant_help(variant) = match variant {
        Variant::Standard => "",
        Variant::Chess960 => "底线棋子按 960 种排列之一摆放。",
        Variant::Crazyhouse => "吃掉的棋子归你所有，可以放到空格上。",
        Variant::Bughouse => "两队在两块棋盘上对弈。你吃掉的棋子，队友可以放入棋盘。",
    };
    numbered_start = "起始局面编号（0 至 959）或 FEN";
    unknown_start = "起始局面的编号是 0 到 959。";
    numbered_start_placeholder = "留空则随机";
    strength = "棋力";
    white_engine = "白方棋力";
    black_engine = "黑方棋力";
    level_name(of) = LEVELS[usize::from(of.number()) - 1];
    no_stockfish(strongest) = format!("没有找到 Stockfish，高于 {strongest} 级的级别不可用。请在运行 Rookery 的电脑上安装：");
    on_debian = "适用于 Debian 或 Ubuntu";
    on_mac = "适用于 macOS";
    elsewhere = "适用于装在别处的 Stockfish";
    your_colour = "你执哪方";
    side_name(side) = match side {
        Side::White => "白方",
        Side::Random => "随机",
        Side::Black => "黑方",
    };
    white_name = "白方名字";
    black_name = "黑方名字";
    optional = "可不填";
    layout = "棋盘方向";
    sharing_help(way) = match way {
        Sharing::Fixed => "白方始终在下方，适合两人并排坐。",
        Sharing::AutoFlip => "棋盘转向行棋方，适合轮流拿着设备下。",
        Sharing::FaceToFace => "对面一方的棋子和棋钟倒转显示，适合平放在桌上的平板电脑。",
    };
    clock = "用时（分钟 + 每步加秒）";
    untimed = "不限时";
    custom_time = "其他";
    minutes(of) = format!("{}分钟数", of.map_or("", side));
    increment(of) = format!("{}每步加秒", of.map_or("", side));
    time_odds = "双方用时不同";
    strict = "严格规则";
    strict_help = "摸子走子，不能悔棋，没有提示。第二次违规走子判负。";
    guard = "败着提醒";
    guard_help = "走出严重错误后，可以看到原因并重走。";
    fen = "从指定局面开始（FEN）";
    fen_placeholder = "留空则使用初始局面";
    start = "开始";
    summary(choices) = summary(choices);
});

fn summary(choices: &Choices) -> String {
    let [bot, black] = [choices.bot, choices.black_bot].map(|bot| t().game.short_bot(bot));
    let who = match (choices.mode, choices.side) {
        (Mode::Computer, Side::White) => format!("执白对 {bot}"),
        (Mode::Computer, Side::Black) => format!("执黑对 {bot}"),
        (Mode::Computer, Side::Random) => format!("随机先后对 {bot}"),
        (Mode::OneScreen, _) => "双人同屏".into(),
        (Mode::Engines, _) => format!("{bot}对 {black}"),
    };
    let clock = time_control(choices.time_control);
    let opening = choices
        .opening
        .filter(|_| choices.takes_opening())
        .map(|opening| t().bots.opening_name(opening));
    let parts = [
        Some(who.as_str()),
        Some(clock.as_str()),
        (choices.variant != Variant::Standard).then_some(variant(choices.variant)),
        opening.as_deref(),
        choices.is_strict().then_some("严格规则"),
        choices.is_guarded().then_some("败着提醒"),
        choices.fen().is_some().then_some("指定局面"),
    ];
    parts.into_iter().flatten().collect::<Vec<_>>().join("，")
}
