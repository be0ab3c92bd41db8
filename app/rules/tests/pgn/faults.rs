//! Broken games are reported with their place, their cause and their legal part.

use rookery_rules::FenError;
use rookery_rules::notation::MoveTextError;
use rookery_rules::pgn::{Cause, Doubt, PgnError};

use crate::{error, game, movetext, outline};

const NOT_A_MOVE: Cause = Cause::Move(MoveTextError::NotAMove);

#[test]
fn each_fault_is_named_with_its_token_and_legal_part() {
    for (moves, token, cause, legal) in [
        ("1. e4\nxyz 2. d4", "xyz", NOT_A_MOVE, "1. e4 *"),
        ("1. e4\nQxh 1-0", "Qxh", NOT_A_MOVE, "1. e4 *"),
        ("1. e4\nNff 1-0", "Nff", NOT_A_MOVE, "1. e4 *"),
        ("1. e4\nNff", "Nff", NOT_A_MOVE, "1. e4 *"),
        ("1. e4\nNf66\n*", "Nf66", NOT_A_MOVE, "1. e4 *"),
        ("1. e4\nCastles kingside\n1-0", "Castles", NOT_A_MOVE, "1. e4 *"),
        ("1. e4\n1... Castles Resigns 1-0", "Castles", NOT_A_MOVE, "1. e4 *"),
        ("1. e4\n1... NxP and wins 0-1", "NxP", NOT_A_MOVE, "1. e4 *"),
        ("1. e4\n1... Nff White wins", "Nff", NOT_A_MOVE, "1. e4 *"),
        ("1. e4\nNcl+", "Ncl+", NOT_A_MOVE, "1. e4 *"),
        ("1. e4 e5\n3. Bc4", "Bc4", Cause::MissingMoves, "1. e4 e5 *"),
        ("1. e4\nP-K4", "P-K4", NOT_A_MOVE, "1. e4 *"),
        ("1. e4\n$999 e5", "$999", NOT_A_MOVE, "1. e4 *"),
        ("1. e4 e5\nBetter is Nf3 here\n2. d4", "Better", NOT_A_MOVE, "1. e4 e5 *"),
        ("1. e4 f5 2. Qh5+\n--  3. d4", "--", Cause::NullMoveInCheck, "1. e4 f5 2. Qh5+ *"),
        ("1. e4 e5 1-0\n2. d4 d5", "d4", Cause::MoveAfterResult, "1. e4 e5 1-0"),
        ("\n23. Rxd7 Rxd7", "Rxd7", Cause::MissingStart, "*"),
        ("1. e4\n{oops e5", "{oops e5", Cause::UnclosedComment, "1. e4 *"),
        ("1. e4\n(1. d4 d5 1-0", "(", Cause::UnclosedVariation, "1. e4 (1. d4 d5 {1-0}) *"),
        ("1. e4\n) e5", ")", Cause::UnmatchedBracket, "1. e4 *"),
        ("\n(1. d4) 1. e4", "(", Cause::MisplacedVariation, "*"),
        ("1. e4 (1. d4\nd9 (1... d5)) e5 1-0", "d9", NOT_A_MOVE, "1. e4 (1. d4) 1... e5 1-0"),
    ] {
        let error = error(format!("[Event \"E\"]\n{moves}"));
        assert_eq!((error.line, error.token.as_str(), &error.cause), (3, token, &cause), "{moves}");
        assert_eq!(movetext(&error.legal_part.unwrap()), legal);
    }
}

#[test]
fn a_comment_that_runs_into_the_next_one_is_reported() {
    for moves in ["2. Nf3 Nc6 {b} 3. d4 *", "2. Nf3 {b} Nc6 *", "2. Nf3 Nc6 {b} *"] {
        let error = error(format!("1. e4 e5 {{a\n{moves}"));
        assert_eq!((error.line, error.cause), (1, Cause::UnclosedComment), "{moves}");
    }
}

#[test]
fn a_broken_game_does_not_swallow_the_next() {
    for broken in ["1. e4 {a", "1. e4 (1. d4", "1. e4 (1. d4 {a", "1. e9", "[FEN \"x\"]"] {
        for gap in ["\n\n", " "] {
            let games = outline(format!(
                "[Event \"1\"][White \"A\"] {broken}{gap}[Event \"2\"][White \"B\"] 1. d4 {{b}} *"
            ));
            assert!(games[0].starts_with("game 1, line 1: "), "{games:?}");
            assert_eq!(games[1..], ["1. d4 {b} *"], "{broken}");
        }
    }
}

#[test]
fn other_variants_are_refused_by_name() {
    for (tag, name) in [("Variant \"Atomic\"", "Atomic"), ("Variant \"Horde\"", "Horde")] {
        let error = error(format!("[Event \"E\"]\n[{tag}]\n1. e4 *"));
        assert_eq!((error.line, error.token.as_str()), (2, name));
        assert_eq!((error.cause, error.legal_part), (Cause::UnsupportedVariant, None));
    }
}

#[test]
fn text_without_a_game_is_an_error_and_an_empty_file_is_not() {
    assert_eq!(
        error("\n\nDear all,\nno game today.").to_string(),
        "game 1, line 3: \"Dear all,\": no chess game was found in this text"
    );
    assert_eq!(outline("\u{feff} \r\n"), [""; 0]);
}

#[test]
fn errors_cross_the_wire() {
    let error = error("[FEN \"8/8/8/8/8/8/8/8\"]");
    assert_eq!(error.cause, Cause::Fen(FenError::Kings));
    let json = serde_json::to_string(&error).unwrap();
    assert_eq!(serde_json::from_str::<PgnError>(&json).unwrap(), error);
}

#[test]
fn doubtful_games_are_read_with_a_warning() {
    for (text, doubt, moves) in [
        ("1. e4 e5 2. Nxf3", Doubt::NothingCaptured, "1. e4 e5 2. Nf3 *"),
        ("1. e4 e5 3. Bc4 a6 3. d3", Doubt::MoveNumber, "1. e4 e5 2. Bc4 a6 3. d3 *"),
        ("[Result \"1-0\"] 1. e4 0-1", Doubt::ResultsDiffer, "1. e4 1-0"),
        ("[Result \"1-0\"] f3 e5 g4 Qh4 0-1", Doubt::ResultsDiffer, "1. f3 e5 2. g4 Qh4# 0-1"),
        ("[Event \"E\"][Round \"1\"][Round \"2\"] 1. e4", Doubt::RepeatedTag, "1. e4 *"),
    ] {
        let game = game(text);
        assert_eq!(game.warnings.iter().map(|warning| warning.doubt).collect::<Vec<_>>(), [doubt]);
        assert_eq!(movetext(&game), moves);
    }
}

#[test]
fn a_file_that_stops_in_a_game_says_so() {
    let cut = |moves: &str| format!("[White \"A\"]\n[Result \"1-0\"]\n\n1. e4 e5 {moves}");
    for text in [cut("2. Qh5 Nc6 3."), cut("2. Qh5 Nc6 3"), "[Event \"E\"]\n[White \"A".into()] {
        let error = error(text);
        assert_eq!(error.cause, Cause::CutOff);
        assert!(movetext(&error.legal_part.unwrap()).ends_with('*'));
    }
    assert_eq!(game(cut("2. Qh5 Nc6")).warnings[0].doubt, Doubt::NoEnding);
    for whole in ["2. Qh5 Nc6 3. 1-0", "2. Qh5 Ke7 3. Qxe5#"] {
        assert_eq!(game(cut(whole)).warnings, []);
    }
}
