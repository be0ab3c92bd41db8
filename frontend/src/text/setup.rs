use app::Level;
use model::settings::Sharing;
use model::setup::{Choices, Mode, Side};
use rules::{Color, Variant};

use super::english::{capitalised, side, time_control};
use super::t;

const LEVELS: [&str; 10] = [
    "First steps",
    "Beginner",
    "Learner",
    "Casual",
    "Improver",
    "Club player",
    "Strong",
    "Expert",
    "Master",
    "Full strength",
];

section!(Setup {
    custom_game = "Custom game";
    mode = "Who plays";
    mode_name(mode: Mode) = match mode {
        Mode::Computer => "Against the computer",
        Mode::OneScreen => "Two at one screen",
        Mode::Engines => "Engine against engine",
    };
    variant = "Variant";
    variant_name(variant: Variant) = variant.pgn_name();
    variant_help(variant: Variant) = match variant {
        Variant::Standard => "",
        Variant::Chess960 => "The pieces on the back rank start in one of 960 orders.",
        Variant::Crazyhouse => "A piece that you capture becomes yours, to drop on an empty square.",
        Variant::Bughouse => "Two teams on two boards. What you capture, your partner can drop.",
    };
    numbered_start = "Start number (0 to 959), or a FEN";
    unknown_start = "The starts are numbered from 0 to 959.";
    numbered_start_placeholder = "Leave empty for a random start";
    strength = "Strength";
    white_engine = "White’s strength";
    black_engine = "Black’s strength";
    level_name(of: Level) = LEVELS[usize::from(of.number()) - 1];
    no_stockfish(strongest: Level) =
        format!("Stockfish was not found, so levels above {strongest} are unavailable. Install it on the computer that runs Rookery:");
    on_debian = "on Debian or Ubuntu";
    on_mac = "on macOS";
    elsewhere = "for a copy kept elsewhere";
    your_colour = "Your colour";
    side_name(side: Side) = match side {
        Side::White => "White",
        Side::Random => "Random",
        Side::Black => "Black",
    };
    white_name = "White’s name";
    black_name = "Black’s name";
    optional = "Optional";
    layout = "The board";
    sharing_help(way: Sharing) = match way {
        Sharing::Fixed => "White stays at the bottom, for two people side by side.",
        Sharing::AutoFlip => "The board turns to the side to move, for a device that is passed around.",
        Sharing::FaceToFace => "The far side’s pieces and clock are turned around, for a tablet lying on the table.",
    };
    clock = "Clock (minutes + seconds a move)";
    untimed = "None";
    custom_time = "Other";
    minutes(of: Option<Color>) = of.map_or("Minutes".into(), |color| format!("{}’s minutes", side(color)));
    increment(of: Option<Color>) = of.map_or("Seconds a move".into(), |color| format!("{}’s seconds a move", side(color)));
    time_odds = "Different times for the two sides";
    strict = "Strict rules";
    strict_help = "Touch-move, no takebacks or hints. A second illegal move loses.";
    guard = "Blunder guard";
    guard_help = "After a bad mistake, see why and try again.";
    fen = "From a position (FEN)";
    fen_placeholder = "Leave empty for the usual position";
    start = "Start";
    summary(choices: &Choices) = summary(choices);
});

fn summary(choices: &Choices) -> String {
    let [bot, black] = [choices.bot, choices.black_bot].map(|bot| t().game.short_bot(bot));
    let who = match (choices.mode, choices.side) {
        (Mode::Computer, Side::White) => format!("as White against {bot}"),
        (Mode::Computer, Side::Black) => format!("as Black against {bot}"),
        (Mode::Computer, Side::Random) => format!("either colour against {bot}"),
        (Mode::OneScreen, _) => "two at one screen".into(),
        (Mode::Engines, _) => format!("{bot} against {black}"),
    };
    let variant = format!(", {}", choices.variant.pgn_name());
    let opening = choices
        .opening
        .filter(|_| choices.takes_opening())
        .map(|opening| format!(", {}", t().bots.opening_name(opening)));
    let extras = [
        (choices.variant != Variant::Standard, variant.as_str()),
        (true, opening.as_deref().unwrap_or_default()),
        (choices.is_strict(), ", strict rules"),
        (choices.is_guarded(), ", blunder guard"),
        (choices.fen().is_some(), ", from your position"),
    ];
    let extras: String = extras.into_iter().filter_map(|(on, words)| on.then_some(words)).collect();
    format!("{}, {}{extras}", capitalised(&who), time_control(choices.time_control))
}
