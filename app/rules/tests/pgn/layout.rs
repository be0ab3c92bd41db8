//! Where games start and end, and what mail and web pages put around them.

use rookery_rules::pgn::Doubt;

use crate::{assert_reads, game, outline};

const TAGS: &str = "[Event \"Open\"]\n[White \"A\"]\n\n";

#[test]
fn move_numbers_come_in_any_style() {
    for text in [
        "1) e4 e5 2) Nf3",
        "1: e4 e5 2: Nf3",
        "1.- e4, e5 2.-Nf3",
        "1e4 e5 2Nf3",
        "1 . e4 1 ... e5 2 . Nf3",
        "1.e4 ...e5 2.Nf3.",
        "1.e4 1.…e5 2.Nf3",
        "1. e4 e5; 2. Nf3",
        "1.e4 e52.Nf3",
        "1.\ne4\ne5\n2.\nNf3",
        "1\ne4\ne5\n2\nNf3",
        "| 1. | e4 | e5 |\n| 2. | Nf3 | |",
        "```pgn\n1. e4 e5 2. Nf3\n```",
        "\"1. e4 e5 2. Nf3\"",
    ] {
        assert_reads(&[(text, "1. e4 e5 2. Nf3 *")]);
    }
}

#[test]
fn games_without_tags_are_told_apart() {
    let text = "1. e4 e5 1-0 1. d4 d5 0-1\nGame 3\n1. c4 c5 2. g3\n1. f4\n\n{Last} 1. g3 Ke7\n\n1. b3 *\ne4 c5 *";
    let games = outline(text);
    assert_eq!(games[..4], ["1. e4 e5 1-0", "1. d4 d5 0-1", "1. c4 c5 2. g3 *", "1. f4 *"]);
    assert!(games[4].starts_with("game 5, line 6: \"Ke7\""), "{games:?}");
    assert_eq!(games[5..], ["1. b3 *", "1. e4 c5 *"]);
}

#[test]
fn talk_about_moves_is_not_a_game() {
    for talk in [
        "Subject: Re: 1. e4 e5 2. Nf3 Nc6\nFrom: A <a@example.org>\nDate: 9 Mar 2024 10:01",
        "I usually play 1. d4 d5 2. c4 e6 3. Nc3 Nf6 4. Bg5 Be7 but not today :-( {sigh",
        "1. e4 is best by test",
        "14. Kb1 was better; we won 1-0 anyway. [see \"notes\"]",
        "1. Bring a clock\n2. Room B4\nTel. 5254 1234",
        "-- \nA. Player\n1. f3 e5 2. Kf2",
    ] {
        assert_reads(&[
            (&format!("{talk}\n\n{TAGS}1. e4 e5 1-0"), "1. e4 e5 1-0"),
            (&format!("{TAGS}1. e4 e5 1-0\n\n{talk}\n"), "1. e4 e5 1-0"),
        ]);
    }
}

#[test]
fn moves_in_a_sentence_are_the_game_when_there_is_no_other() {
    assert_reads(&[
        ("Here it is: 1. e4 e5 2. Nf3 Nc6", "1. e4 e5 2. Nf3 Nc6 *"),
        ("It went 1. f3 e5 2. g4 Qh4# 0-1, sadly.", "1. f3 e5 2. g4 Qh4# 0-1"),
    ]);
}

#[test]
fn a_letter_may_go_on_after_a_game_without_a_result() {
    for ending in [
        "\n\nSee you on board 4,\nA",
        "\n\nThanks!",
        "\nSent from my phone",
        "\n-- \nA. Player",
        "\n\n---------- Forwarded message ----------",
        "\n\nWas Nf3 better? We lost 0-1 (again).",
    ] {
        assert_reads(&[(&format!("{TAGS}1. e4 e5{ending}"), "1. e4 e5 *")]);
    }
    assert_eq!(game("1. e4 e5\n\nThanks!").warnings[0].doubt, Doubt::TrailingText);
}

#[test]
fn text_that_holds_no_move_becomes_a_comment() {
    assert_reads(&[
        (
            "1. e4 (0:02) e5 (see diagram) [#] 2. Nf3 (=)",
            "1. e4 {(0:02)} 1... e5 {(see diagram) [#]} 2. Nf3 {(=)} *",
        ),
        (
            "1. e4 e5\n\nWhite thought for long.\n\n2. Nf3 1-0",
            "1. e4 e5 {White thought for long.} 2. Nf3 1-0",
        ),
        ("1. e4 {a {b} c} e5 1-0 {on time}", "1. e4 {a (b) c} 1... e5 {on time} 1-0"),
        ("1. e4 [1. d4 d5 1-0] e5", "1. e4 (1. d4 d5 {1-0}) 1... e5 *"),
    ]);
}

#[test]
fn a_comment_may_quote_a_whole_game() {
    let text = format!("{TAGS}1. e4 {{Compare\n\n{TAGS}1. d4 d5 0-1\n\n}} e5 1-0");
    assert_eq!(game(text).tree.main_line().count(), 2);
}

#[test]
fn tags_are_read_however_they_were_typed() {
    for tag in [
        "[White \"A B\"]",
        "[ White  \"A B\" ]",
        "[White\"A B\"]",
        "[WHITE \"A B\"]",
        "[White: \"A B\"]",
        "[White 'A B']",
        "[White „A B“]",
        "[White A B]",
        "[White \"A B]",
        "[White \"A B\"",
        "[White \"A\nB\"]",
        "[White\n\"A B\"]",
        "; a note\n[White \"A B\"]",
    ] {
        let game = game(format!("[Event \"E\"]\n{tag}\n[Black \"C\"]\n1. e4 *"));
        let tags: Vec<_> = game.tags.iter().collect();
        assert_eq!(tags, [("Event", "E"), ("White", "A B"), ("Black", "C")], "{tag}");
        assert_eq!(game.tree.main_line().count(), 1, "{tag}");
    }
}

#[test]
fn a_position_on_a_line_of_its_own_starts_the_game() {
    for fen in ["4k3/8/8/8/8/8/4P3/4K3 w - - 0 1", "r3k3/8/8/8/8/8/4P3/4K3 w q - 0 1"] {
        for before in ["", "Try this one:\n", TAGS] {
            assert_eq!(game(format!("{before}{fen}\n\n1. e4 *")).tree.start().fen(), fen);
        }
    }
}

#[test]
fn a_pairing_without_moves_is_a_game_of_its_own() {
    let text = "[White \"A\"]\n[Black \"B\"]\n\n[Event \"E\"]\n[White \"C\"]\n[Event \"F\"]\n[White \"D\"] 1. e4";
    assert_eq!(outline(text), ["*", "*", "1. e4 *"]);
}

#[test]
fn quoting_and_markup_are_undone() {
    for text in [
        "> > [White \"Jö & Co\"]\n> >\n> > 1. e4 {a\n> > b} e5 2. Nf3 1/2-1/2",
        "<p>[White \"Jö & Co\"]<br>1.\u{a0}<b>e4</b> {a<br/>b} e5 2. Nf3 ½–½</p>",
    ] {
        assert_reads(&[(text, "1. e4 {a b} 1... e5 2. Nf3 1/2-1/2")]);
        assert_eq!(game(text).tags.get("White"), Some("Jö & Co"), "{text}");
    }
}

#[test]
fn a_brace_in_the_next_game_does_not_close_a_nested_one() {
    let text = "1. e4 {a {b} e5 1-0\n\n[Event \"}\"]\n\n1. d4 *";
    assert_eq!(outline(text), ["1. e4 {a {b} 1... e5 1-0", "1. d4 *"]);
}

#[test]
fn a_tag_that_is_written_twice_starts_no_game() {
    let block = "[Event \"E\"]\n[White \"A\"]\n[Black \"B\"]\n";
    for again in ["[Event \"E\"]", "[Event \"F\"]", "\n[Event \"E\"]\n[ECO \"B00\"]", block] {
        let game = game(format!("{block}{again}\n\n1. e4 *"));
        assert_eq!((game.tags.get("White"), game.tree.main_line().count()), (Some("A"), 1));
    }
}

#[test]
fn dashes_are_a_null_move_only_where_a_move_is_due() {
    assert_reads(&[
        ("1. e4 e5 2. --- Nc6 *", "1. e4 e5 2. -- Nc6 *"),
        ("1. e4 --- 2. d4 — 3. c4 *", "1. e4 -- 2. d4 -- 3. c4 *"),
        ("1. e4 e5 2. d4 --- *", "1. e4 e5 2. d4 -- *"),
        (
            "1. d4 d5 2. c4 (2. --- {plan} e6) c6 *",
            "1. d4 d5 2. c4 (2. -- {plan} 2... e6) 2... c6 *",
        ),
        ("1. e4 - e5 2. Nf3 --- Nc6 3. d4 *", "1. e4 e5 2. Nf3 Nc6 3. d4 *"),
        ("1. e4 {a} 1. --- e5 *", "1. e4 {a} 1... e5 *"),
        ("1. e4 e5 --- 1-0", "1. e4 e5 1-0"),
        ("1. e4\n---\n", "1. e4 *"),
    ]);
}

#[test]
fn a_line_in_brackets_may_go_on_from_the_last_move() {
    assert_reads(&[
        ("1. e4 e5 2. Nf3 (2... Nc6 3. Bb5) *", "1. e4 e5 2. Nf3 (2. Nf3 Nc6 3. Bb5) *"),
        ("1. e4 e5 (2. f4) 2. Nf3 *", "1. e4 e5 (1... e5 2. f4) 2. Nf3 *"),
        ("1. e4 (1... d4) e5 *", "1. e4 (1. d4) 1... e5 *"),
    ]);
}
