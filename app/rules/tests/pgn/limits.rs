//! Games past the limits are refused, and the games after them still load.

use rookery_rules::pgn::{
    self, Cause, MAX_DEPTH, MAX_GAME_BYTES, MAX_MOVES, MAX_PLIES, MAX_TAG_CHARS, MAX_TAGS,
};

use crate::{game, movetext};

#[track_caller]
fn assert_refused(moves: &str, cause: &Cause) {
    let text = format!("[Event \"Big\"]\n{moves}\n\n[Event \"Next\"]\n\n1. d4 *\n");
    let games: Vec<_> = pgn::split(&text).collect();
    assert_eq!(games.len(), 2);
    assert_eq!(games[0].parse().err().map(|error| error.cause).as_ref(), Some(cause));
    assert_eq!(games[1].parse().ok().as_ref().map(movetext).as_deref(), Some("1. d4 *"));
    assert_eq!((games[1].number(), games[1].first_line()), (2, text.lines().count() as u64 - 2));
}

#[test]
fn size_is_limited() {
    let lines = |bytes: usize| "a long lesson, and more besides\n".repeat(bytes / 32);
    assert_eq!(game(format!("1. e4 {{{}}} *", lines(MAX_GAME_BYTES - 256))).tree.node_count(), 2);
    assert_refused(&format!("1. e4 {{{}}} *", lines(2 * MAX_GAME_BYTES + 999)), &Cause::TooLarge);
}

#[test]
fn an_unclosed_comment_costs_one_game_however_long_the_file() {
    let next = format!("[Event \"E\"]\n\n1. d4 *\n\n{}\n\n", "x".repeat(1 << 16));
    let text = format!("[Event \"E\"]\n\n1. e4 {{oops\n\n{}", next.repeat(200));
    let read: Vec<_> = pgn::read(&text).map(|game| game.is_ok()).collect();
    assert_eq!(read, [[false].as_slice(), &[true; 200]].concat());
}

#[test]
fn length_is_limited() {
    let shuffle = "Nf3 Nf6 Ng1 Ng8 ".repeat(MAX_PLIES / 4);
    let longest = game(&shuffle);
    assert_eq!(game(longest.to_pgn()).tree, longest.tree);
    assert_refused(&(shuffle + "e4"), &Cause::TooManyMoves);
    assert_refused(&format!("e4 {}", "(d4)".repeat(MAX_MOVES)), &Cause::TooManyMoves);
}

#[test]
fn nesting_is_limited() {
    let nested = |depth: usize| {
        let moves = ["Nf3 (Nf3 ", "Nf6 (Nf6 ", "Ng1 (Ng1 ", "Ng8 (Ng8 "].into_iter().cycle();
        format!("1. {}{}", moves.take(depth).collect::<String>(), ")".repeat(depth))
    };
    let deepest = game(nested(MAX_DEPTH));
    assert_eq!(game(deepest.to_pgn()).tree, deepest.tree);
    assert_refused(&nested(MAX_DEPTH + 1), &Cause::TooDeep);
}

#[test]
fn tags_are_limited_in_number_and_length() {
    let tags = |count: usize| (0..count).map(|n| format!("[Tag{n} \"\"]")).collect::<String>();
    assert_eq!(game(game(tags(MAX_TAGS) + " *").to_pgn()).tags.len(), MAX_TAGS + 7);
    assert_refused(&(tags(MAX_TAGS + 1) + " *"), &Cause::TooManyTags);
    let site = |len: usize| format!("[Site \"{}\"] *", "棋".repeat(len));
    assert_eq!(game(site(MAX_TAG_CHARS)).tags.len(), 1);
    assert_refused(&site(MAX_TAG_CHARS + 1), &Cause::TagTooLong);
}

#[test]
fn a_game_that_would_be_exported_too_large_is_refused_unless_it_is_already_stored() {
    let moves = format!("1. e4 {} *", "(d4{a comment of some length})".repeat(MAX_MOVES - 1000));
    assert!(moves.len() < MAX_GAME_BYTES);
    assert_refused(&moves, &Cause::TooLarge);
    let stored = pgn::read_exported(&moves).unwrap();
    assert_eq!(pgn::read_exported(&stored.to_pgn()).unwrap().tree, stored.tree);
}
