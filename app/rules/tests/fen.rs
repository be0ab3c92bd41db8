//! FEN as people paste it.

use rookery_rules::{FenError, Position, Variant};
use serde::Deserialize;

#[derive(Deserialize)]
struct Case {
    about: String,
    input: String,
    fen: Option<String>,
}

fn read(text: &str) -> Result<String, FenError> {
    Position::from_fen(text, Variant::Standard).map(|position| position.fen())
}

#[test]
fn every_case_reads_as_expected() {
    let cases: Vec<Case> = serde_json::from_str(include_str!("data/fens.json")).unwrap();
    assert!(!cases.is_empty());
    for case in cases {
        assert_eq!(read(&case.input).ok(), case.fen, "{}", case.about);
    }
}

#[test]
fn a_position_is_found_in_what_surrounds_it() {
    const FEN: &str = "6k1/5ppp/8/8/8/8/5PPP/3R2K1 b - - 3 20";
    for text in [
        format!("FEN: {FEN}"),
        format!("FEN:{FEN}"),
        format!("> {FEN}"),
        format!("`{FEN}`"),
        format!("'{FEN}'"),
        format!("“{FEN}”."),
        format!("Have a look: {FEN}."),
        format!("position fen {FEN} moves h7h6"),
        format!("[Event \"Study\"]\n[FEN \"{FEN}\"]"),
        format!("https://lichess.org/analysis/standard/{}?color=black", FEN.replace(' ', "_")),
        format!("https://lichess.org/editor/{}", FEN.replace(' ', "%20")),
        format!("https://example.org/a?fen={}&flip=1", FEN.replace(' ', "+").replace('/', "%2F")),
        FEN.replace("8/8/8/8", "8/8/\u{ad}8/\u{200b}8"),
        FEN.replace("/8/5PPP", "/8/\n5PPP"),
        FEN.replace("K1 ", "K1/ "),
    ] {
        assert_eq!(read(&text).as_deref(), Ok(FEN), "{text}");
    }
}

#[test]
fn each_fault_has_its_own_error() {
    for (text, error) in [
        (" \n", FenError::Empty),
        ("hello", FenError::Board),
        ("4k3/8/8/8/8/8/8/4K3 x", FenError::Turn),
        ("4k3/8/8/8/8/8/8/4K3 w Z", FenError::Castling),
        ("4k3/8/8/8/8/8/8/4K3 w - e9", FenError::EnPassant),
        ("4k3/8/8/8/8/8/8/3KK3", FenError::Kings),
        ("P3k3/8/8/8/8/8/8/4K3", FenError::PawnOnBackRank),
        ("R3k3/8/8/8/8/8/8/4K3 w", FenError::OppositeCheck),
        (&"8/".repeat(2000), FenError::TooLong),
    ] {
        assert_eq!(read(text), Err(error), "{text}");
    }
}

#[test]
fn pieces_in_hand_make_it_crazyhouse() {
    for text in ["4k3/8/8/8/8/8/8/4K3[Nq] w - - 0 1", "4k3/8/8/8/8/8/8/4K3/Nq w - - 0 1"] {
        let position = Position::from_fen(text, Variant::Standard).unwrap();
        assert_eq!(position.variant(), Variant::Crazyhouse);
        assert_eq!(position.fen(), "4k3/8/8/8/8/8/8/4K3[Nq] w - - 0 1");
    }
}

#[test]
fn rights_that_name_their_files_make_it_chess960() {
    let variant = |rights| {
        let text = format!("4k3/8/8/8/8/8/8/1K3R2 w {rights} - 0 1");
        Position::from_fen(&text, Variant::Standard).unwrap().variant()
    };
    assert_eq!((variant("F"), variant("K")), (Variant::Chess960, Variant::Standard));
}
