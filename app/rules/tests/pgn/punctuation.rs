//! Signs and sentences among the moves must neither hide moves nor invent a result.

use rookery_rules::pgn::{Cause, Doubt};

use crate::{assert_reads, error, game, movetext, outline};

#[test]
fn a_semicolon_between_moves_is_punctuation() {
    for text in [
        "1. e4 e5; 2. Nf3 1-0",
        "1. e4 e5 ; 2. Nf3 1-0",
        "1. e4 e5;\u{a0}2.\u{a0}Nf3 1-0",
        "1. e4; e5 2. Nf3 1-0",
        "1. e4 ; e5\n2. Nf3; 1-0",
        "1. e4; e5; 2. Nf3;\n1-0",
    ] {
        assert_reads(&[(text, "1. e4 e5 2. Nf3 1-0")]);
    }
    assert_reads(&[
        ("1. e4 e5 {ok}; 2. Nf3", "1. e4 e5 {ok} 2. Nf3 *"),
        (
            "[FEN \"4k2r/P7/8/8/8/8/8/4K3 b k -\"] 1... 0-0; 2. a8=Q; Rxa8",
            "1... O-O 2. a8=Q Rxa8 *",
        ),
    ]);
}

#[test]
fn a_semicolon_before_an_alternative_starts_a_comment() {
    assert_reads(&[
        ("1. e4 e5 ; 2. f4 is sharp\n2. Nf3 *", "1. e4 e5 {2. f4 is sharp} 2. Nf3 *"),
        ("1. e4 e5; 2. f4 exf4\n2. Nf3 *", "1. e4 e5 {2. f4 exf4} 2. Nf3 *"),
        ("1. e4 ; c5\ne5 2. Nf3 *", "1. e4 {c5} 1... e5 2. Nf3 *"),
        ("1. e4 ; 1. d4\n*", "1. e4 {1. d4} *"),
        ("1. e4 ; 1. d4 d5 1-0\ne5 *", "1. e4 {1. d4 d5 1-0} 1... e5 *"),
        ("[White \"A\"]\n; [White \"B\"]\n1. e4 *", "{[White \"B\"]} 1. e4 *"),
        ("1. e4 ; open\u{2028}e5 ; game\u{b}2. Nf3", "1. e4 {open} 1... e5 {game} 2. Nf3 *"),
    ]);
}

#[test]
fn a_last_comment_that_may_hold_moves_gets_a_warning() {
    for text in ["1. e4 e5 ; 2. f4\n*", "1. e4 e5 ; 2. f4 is the sharp choice"] {
        let game = game(text);
        assert_eq!(game.tree.main_line().count(), 2, "{text}");
        assert_eq!(game.warnings[0].doubt, Doubt::MovesInComment, "{text}");
    }
}

#[test]
fn a_comment_without_its_end_does_not_hide_the_next_game() {
    for text in [
        "[White \"A\"] 1. e4 e5 ; open 2. Nf3 1-0 [White \"B\"] 1. d4 d5 0-1",
        "1. e4 {good e5 1-0\n\n1. d4 d5 0-1",
    ] {
        let games = outline(text);
        assert!(games[0].starts_with("game 1, line 1: "), "{games:?}");
        assert_eq!(games[1..], ["1. d4 d5 0-1"]);
    }
}

#[test]
fn moves_that_would_be_lost_are_reported() {
    for (moves, cause) in [
        ("\n\nThen came 2. Nf3 Nc6 and he resigned.", Cause::MovesInText),
        (" {good 2. Nf3 1-0\n\nbye :-}", Cause::UnclosedComment),
        (" 3. d3 d6 4. c3 1-0", Cause::MissingMoves),
    ] {
        let error = error(format!("[White \"A\"]\n\n1. e4 e5{moves}"));
        assert_eq!(error.cause, cause);
        assert_eq!(error.legal_part.unwrap().tree.main_line().count(), 2);
    }
    assert_eq!(game("1. e4 e5 3. d3 d6 3. c3").warnings[0].doubt, Doubt::MoveNumber);
}

#[test]
fn only_a_remark_on_the_ending_gives_a_result() {
    for (remark, result) in [
        ("I offer a draw.", "*"),
        ("White declined a draw", "*"),
        ("The team lost 0-1 in the end.", "*"),
        ("Draw agreed.", "1/2-1/2"),
        ("White lost on time 0-1", "0-1"),
    ] {
        let game = game(format!("[White \"A\"]\n\n1. e4 e5\n\n{remark}\n"));
        assert_eq!(game.result.as_str(), result, "{remark}");
    }
}

#[test]
fn stars_for_emphasis_do_not_end_the_game() {
    assert_reads(&[
        ("[White \"A\"]\n\n**1. e4** e5 1-0", "1. e4 e5 1-0"),
        ("1. e4 *e5* 2. Nf3*", "1. e4 e5 2. Nf3 *"),
        ("*1. e4 e5*\n\nThe usual.\n\n*2. Nf3* 1-0", "1. e4 e5 {The usual.} 2. Nf3 1-0"),
    ]);
    assert_eq!(outline("1. e4 e5* 1. d4 d5 *1. c4 c5 *").len(), 3);
}

#[test]
fn a_game_without_tags_may_follow_a_label_or_a_rule() {
    for lead in ["\nSecond game: ", "--\n"] {
        let games = outline(format!("[White \"A\"]\n\n1. e4 1-0\n{lead}1. d4 d5 2. c4 e6\n"));
        assert_eq!(games, ["1. e4 1-0", "1. d4 d5 2. c4 e6 *"]);
    }
}

#[test]
fn a_damaged_header_stays_one_game() {
    for header in [
        "[White \"A\"]\nround 3, board 2\n[Black \"B\"]\n",
        "[White \"A\"]\nBlack \"B\"]\n",
        "White \"A\"]\n[Black \"B\"]\n",
        "[White \"A\"] =\n[Black \"B\"] ",
        "> [White \"A\"] > [Black \"B\"] > > ",
        "[White «\u{a0}A\u{a0}»]\n[Black « B »]\n",
    ] {
        let game = game(format!("{header}1. e4 1-0"));
        assert_eq!(game.tags.iter().collect::<Vec<_>>(), [("White", "A"), ("Black", "B")]);
        assert_eq!(movetext(&game), "1. e4 1-0");
        let warned = game.warnings.iter().any(|warning| warning.doubt == Doubt::TextAmongTags);
        assert_eq!(warned, header.contains("round"), "{header}");
    }
    let spaced = game("[White \"A\"]\n[White Elo \"1500\"]\n\n1. e4 1-0");
    assert_eq!(spaced.tags.iter().collect::<Vec<_>>(), [("White", "A"), ("WhiteElo", "1500")]);
}

#[test]
fn a_fen_line_before_the_moves_sets_the_position() {
    assert_reads(&[("FEN: 4k3/8/8/8/8/8/8/R3K3 w Q - 0 1\n\n1. O-O-O 1-0", "1. O-O-O 1-0")]);
}
