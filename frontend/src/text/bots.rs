use app::play::Opening;
use app::{Bot, Persona};

use super::t;

const LEVELS: [&str; 10] = [
    "Knows how the pieces move, and leaves them hanging.",
    "Grabs what it can and overlooks many threats.",
    "Sees simple threats, but falls for forks.",
    "Looks a little way ahead and slips now and then.",
    "Punishes loose pieces and short tactics.",
    "Sound moves, with a real mistake or two in a game.",
    "Sees further and errs less.",
    "Punishes most tactics, and still gives chances.",
    "Makes no errors on purpose. Very hard to beat.",
    "Stockfish, holding nothing back.",
];

const PERSONAS: [&str; Persona::COUNT] = [
    "Has just learnt: leaves pieces loose, and plays on to the mate.",
    "Likes an attack, and often misses what you threaten.",
    "Knows the basic mates, but drops a piece now and then.",
    "Plays natural moves, and misses some short tactics.",
    "Usually checks that a move is safe. It takes a plan to beat.",
    "Rarely leaves anything hanging, and punishes what you do.",
    "A strong club player’s moves, with few gifts.",
];

const OPENINGS: [&str; Opening::COUNT] = [
    "Italian Game",
    "Two Knights Defence",
    "Ruy Lopez",
    "Scotch Game",
    "Petrov’s Defence",
    "Vienna Gambit",
    "King’s Gambit",
    "Sicilian Defence",
    "French Defence",
    "Caro-Kann Defence",
    "Scandinavian Defence",
    "Queen’s Gambit Declined",
    "Slav Defence",
    "London System",
    "King’s Indian Defence",
    "Nimzo-Indian Defence",
    "Dutch Defence",
    "English Opening",
];

/// Beyond these no persona is near enough to place a level.
pub const SCALE: std::ops::RangeInclusive<u16> = 500..=2300;

section!(Bots {
    option(bot: Bot, unavailable: bool) = match bot {
        Bot::Persona(persona) => format!("{}, about {}", t().game.bot(bot), persona.rating()),
        Bot::Level(level) => format!("Level {level}: {}{}", t().setup.level_name(level), if unavailable { " (unavailable, needs Stockfish)" } else { "" }),
    };
    figure(bot: Bot) = figure(bot);
    character(bot: Bot) = match bot {
        Bot::Level(level) => LEVELS[usize::from(level.number()) - 1],
        Bot::Persona(persona) => PERSONAS[persona.index()],
    };
    no_strength = "Your games will show your strength.";
    suggestion(reason: &str, bot: Bot) = format!("{reason} We recommend {}.", t().game.short_bot(bot));
    what_ratings_mean = "What the ratings mean";
    meaning = "They are estimates. A bot of about 1400 errs as much as lichess’s rapid players of 1400 did in our sample of games, most of them from 2017. The sample is thin under 1000. The levels are placed by matches against those bots. FIDE and chess.com ratings are on other scales.";
    opening = "The computer’s opening";
    any_opening = "Its own choice";
    opening_name(opening: Opening) = OPENINGS[opening.index()];
    opening_help(moves: &str) = format!("It keeps to {moves} for as long as you do.");
    people = "Players of";
    people_help = "What lichess players of this rating would play, as Maia estimates it";
    people_offer = "See what people would play";
});

pub fn figure(bot: Bot) -> String {
    match bot.rating() {
        rating if rating < *SCALE.start() => format!("<{}", SCALE.start()),
        rating if rating > *SCALE.end() => format!(">{}", SCALE.end()),
        rating => rating.to_string(),
    }
}
