use app::Level;
use app::play::ShownRating;
use app::ratings::{Category, Record, Speed};

use super::english::{counted, number};

section!(Ratings {
    speed(speed: Speed) = speed_name(speed);
    category(category: Category) = match category {
        Category::Speed(speed) => speed_name(speed),
        Category::Variant(variant) => variant.pgn_name(),
    };
    rating(rating: ShownRating) = format!("{}{}", rating.points, if rating.provisional { "?" } else { "" });
    change(points: i16) = match points {
        ..0 => format!("−{}", points.unsigned_abs()),
        0 => "±0".to_owned(),
        1.. => format!("+{points}"),
    };
    number(value: u32) = number(value);
    games(games: u32) = counted(games, "game");

    leaderboard = "Leaderboard";
    club = "Club ratings";
    kind = "Kind of game";
    provisional = "A question mark means too few recent games to be sure. Such ratings come after the others.";
    no_ratings = "No rated games yet";
    no_ratings_help = "Two people with accounts play one rated game, and both are on the board.";
    computer = "Wins over the computer";
    no_wins = "Nobody has beaten it yet";
    no_wins_help = "Win at any level without help, and you are first.";
    name_needed = "Choose a name, and your wins will show here.";
    scoring = "How points are won";
    scoring_help(wins: u32) = format!(
        "Your first {wins} wins at each level score. The game must be standard chess from the usual start, with no takeback, hint or blunder guard. With a clock, the computer needs a minute and at least your time, and a win on time does not count."
    );
    place = "Place";
    player = "Player";
    rating_heading = "Rating";
    games_heading = "Games";
    points = "Points";
    wins = "Wins";
    strength(about: &str) = format!("Strength: {about}");
    strength_help(games: u32) = format!("An estimate from {} against the computer without help, on the bots’ scale. It is apart from the club’s ratings.", counted(games, "game"));
    placing(rank: u32, of: u32) = format!("Place {rank} of {of}");
    level = "Level";
    best_level = "Best level";
    guest = "Guest";

    member_since(date: &str) = format!("Member since {date}");
    guest_since(date: &str) = format!("Guest since {date}");
    ratings = "Ratings";
    unrated = "No rated games yet.";
    guest_unrated = "Guests have no rating.";
    graph(from: u16, to: u16, highest: u16) = format!("Rating graph: from {from} to {to}, with a high of {highest}.");
    graph_point(points: u16, date: &str) = format!("{points} on {date}");
    highest(points: u16) = format!("Highest: {points}");
    against_people = "Against people";
    against_computer = "Against the computer";
    head_to_head = "Your results against them";
    record(record: Record) = match record.games() {
        0 => "No games yet".to_owned(),
        _ => format!("{} won · {} drawn · {} lost", number(record.wins), number(record.draws), number(record.losses)),
    };
    computer_score(points: u32, level: Level) = format!("{} on the leaderboard, with a win at level {level}", counted(points, "point"));
    recent = "Recent games";
    no_recent = "Finished games will be listed here.";
    won = "Won";
    drawn = "Drew";
    lost = "Lost";
    opponents(names: &[String]) = names.join(" and ");
    game_details(terms: &str, reason: &str, date: &str) = format!("{terms} · {reason} · {date}");
});

const fn speed_name(speed: Speed) -> &'static str {
    match speed {
        Speed::UltraBullet => "UltraBullet",
        Speed::Bullet => "Bullet",
        Speed::Blitz => "Blitz",
        Speed::Rapid => "Rapid",
        Speed::Classical => "Classical",
        Speed::Correspondence => "Correspondence",
    }
}
