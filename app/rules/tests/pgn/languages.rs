//! Piece letters and code pages.

use rookery_rules::notation::Language;
use rookery_rules::pgn::{Cause, Doubt};

use crate::{assert_reads, error, game, movetext};

#[test]
fn a_foreign_reading_is_named_in_a_warning() {
    let game = game("1. e4 e5\n2. Cf3 Cc6 3. Fb5");
    assert_eq!(movetext(&game), "1. e4 e5 2. Nf3 Nc6 3. Bb5 *");
    assert_eq!(
        (game.warnings[0].line, game.warnings[0].doubt),
        (2, Doubt::PieceLetters(Language::French))
    );
}

#[test]
fn the_whole_game_decides_what_a_letter_means() {
    assert_reads(&[
        // `Rf1` would be legal for the English rook too.
        ("1. e4 e5 2. Cf3 Cf6 3. Ac4 Ac5 4. Rf1", "1. e4 e5 2. Nf3 Nf6 3. Bc4 Bc5 4. Kf1 *"),
        ("1. e4 e5 2. Re2 Re7", "1. e4 e5 2. Ke2 Ke7 *"),
        ("1. e4 e5 2. Pf3 Pc6", "1. e4 e5 2. Nf3 Nc6 *"),
        ("1. Pe4 Pe5 2. Pf3 Nc6", "1. e4 e5 2. f3 Nc6 *"),
        ("1. е4 е5 2. Ке2 Крe7 3. Kg3", "1. e4 e5 2. Ne2 Ke7 3. Ng3 *"),
        ("[FEN \"4k3/8/8/8/8/8/4P3/4K3\"] 1. Rd2 Rd7", "1. Kd2 Kd7 *"),
        ("[FEN \"4k3/P7/8/8/8/8/8/4K3\"] 1. a8=D+ Ke7", "1. a8=Q+ Ke7 *"),
    ]);
}

#[test]
fn valid_english_is_english() {
    assert_reads(&[("[FEN \"4k3/8/8/8/8/8/8/R3K3\"] 1. Rd1", "1. Rd1 *")]);
}

#[test]
fn an_english_mistake_is_not_explained_away() {
    assert_eq!(error("[FEN \"4k3/8/8/8/8/8/8/R3K3\"] 1. Rd2").token, "Rd2");
    assert_eq!(error("1. Nc3 e5 2. e4 Bb4 3. d3 Bxc3+ 4. Bxc3").token, "Bxc3");
}

#[test]
fn a_mistake_in_a_foreign_game_is_found_where_it_is() {
    let error = error("1. e4 e5 2. Sf3 Sc6\n3. Lb5 Lb5");
    assert_eq!((error.line, error.token.as_str()), (2, "Lb5"));
    assert_eq!(movetext(&error.legal_part.unwrap()), "1. e4 e5 2. Nf3 Nc6 3. Bb5 *");
}

#[test]
fn two_legal_readings_are_reported() {
    for (text, token, first, second) in [
        // A German knight or a Czech bishop.
        ("1. e4 e5 2. Se2", "Se2", "Ne2", "Be2"),
        ("1. Pc3 Pf6", "Pc3", "Nc3", "c3"),
        ("1. nc3 e6 2. d4 bb4 3. bd2 bxc3 4. bxc3", "bxc3", "bxc3", "Bxc3"),
    ] {
        let error = error(text);
        assert_eq!(error.token, token);
        assert_eq!(error.cause, Cause::TwoReadings { first: first.into(), second: second.into() });
    }
}

#[test]
fn later_moves_settle_a_lower_case_b() {
    assert_reads(&[
        (
            "1. nc3 e6 2. d4 bb4 3. bd2 bxc3 4. bxc3 nf6 5. b3",
            "1. Nc3 e6 2. d4 Bb4 3. Bd2 Bxc3 4. Bxc3 Nf6 5. b3 *",
        ),
        (
            "1. nc3 e6 2. d4 bb4 3. bd2 bxc3 4. bxc3 nf6 5. bg5",
            "1. Nc3 e6 2. d4 Bb4 3. Bd2 Bxc3 4. bxc3 Nf6 5. Bg5 *",
        ),
        ("1. E4 d5 2. Exd5 QXD5", "1. e4 d5 2. exd5 Qxd5 *"),
    ]);
}
