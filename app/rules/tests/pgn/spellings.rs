//! The ways to write one move, in a file and in the typed-move field.

use rookery_rules::notation::{MoveTextError, read_move};
use rookery_rules::{File, Position, Rank, Role, Square, Variant};

use crate::{assert_reads, game, movetext};

/// White can castle both ways, promote, take en passant, and take on c3 with pawn or bishop.
const BUSY: &str = "1n2k3/P7/8/3pP3/8/2p2N2/1P1B4/RN2K2R w KQ d6 0 1";

fn typed(text: &str) -> Result<String, MoveTextError> {
    let position = Position::from_fen(BUSY, Variant::Standard).expect("the FEN is legal");
    read_move(&position, text).map(|played| position.san(played))
}

#[test]
fn a_move_is_read_in_every_spelling() {
    for (san, spellings) in [
        (
            "Nd4",
            "Nd4 nd4 ND4 f3d4 F3D4 f3-d4 Nf3-d4 Nf3–d4 Nfd4 N3d4 ♘d4 ♞\u{fe0e}d4 Nd4+ 1.Nd4 6344",
        ),
        ("Nxc3", "Nc3 N:c3 Nc3: N×c3 Nb1xc3 NxPc3 b1c3 nxc3"),
        ("exd6", "exd6 ed6 ed exd e:d6 exd6ep exd6e.p. e5d6 Pxd6 ехd6 ♙xd6"),
        ("bxc3", "bxc3 bc3 bc b2c3"),
        ("Bxc3", "Bxc3 Bc3 d2c3"),
        ("Bg5", "bg5 BG5"),
        ("axb8=N", "axb8=N axb8N axb8(N) axb8/N axb8=n ab8N abN a7b8n axb8♘ a7xb8=N"),
        ("a8=Q", "a8=Q a8Q a8q a7a8q a7-a8=Q 17181"),
        ("O-O", "O-O 0-0 o-o OO 00 O–O О-О e1g1 e1h1 Ke1-g1 O-O+"),
    ] {
        for spelling in spellings.split(' ') {
            assert_eq!(typed(spelling).as_deref(), Ok(san), "{spelling}");
            let read = game(format!("[FEN \"{BUSY}\"] {spelling}"));
            assert_eq!(movetext(&read), format!("1. {san} *"), "{spelling}");
        }
    }
}

#[test]
fn typed_text_that_is_no_legal_move_says_why() {
    let illegal = |role, from_file, from_rank, to| {
        Err(MoveTextError::Illegal { role, from_file, from_rank, to: Some(to) })
    };
    for text in ["", "hello", "Nf9", "e", "Sd4", "O"] {
        assert_eq!(typed(text), Err(MoveTextError::NotAMove), "{text}");
    }
    assert_eq!(typed("Nf5"), illegal(Role::Knight, None, None, Square::F5));
    assert_eq!(typed("d6"), illegal(Role::Pawn, None, None, Square::D6));
    assert_eq!(typed("a1b2"), illegal(Role::Rook, Some(File::A), Some(Rank::First), Square::B2));
    assert_eq!(typed("O-O-O"), illegal(Role::King, None, None, Square::C1));
    let unpromoted = MoveTextError::MissingPromotion { from: Square::A7, to: Square::A8 };
    assert_eq!(typed("a8"), Err(unpromoted));

    let knights = Position::from_fen("4k3/8/8/8/8/5N2/8/1N2K3", Variant::Standard).unwrap();
    assert_eq!(read_move(&knights, "nd2"), Err(MoveTextError::Ambiguous));
}

#[test]
fn move_errors_cross_the_wire() {
    for text in ["a1b2", "Nf5", "a8", "hello"] {
        let error = typed(text).unwrap_err();
        let json = serde_json::to_string(&error).unwrap();
        assert_eq!(serde_json::from_str::<MoveTextError>(&json).unwrap(), error);
    }
}

#[test]
fn a_move_written_with_spaces_is_joined() {
    assert_reads(&[
        ("1. e2 - e4 d7 - d5 2. e4 x d5 ♞ f6 3. N f3", "1. e4 d5 2. exd5 Nf6 3. Nf3 *"),
        ("[FEN \"r3k3/8/8/8/8/8/6p1/4K3 b q -\"] 0 - 0 - 0 Ke2 g1 = Q", "1... O-O-O 2. Ke2 g1=Q *"),
    ]);
}

#[test]
fn glyphs_are_read_attached_or_apart() {
    assert_reads(&[
        (
            "1. e4!? e5?? 2. Nf3+- Nc6 ⩲ 3. d4N d5$2",
            "1. e4 $5 1... e5 $4 2. Nf3 $18 2... Nc6 $14 3. d4 $146 3... d5 $2 *",
        ),
        (
            "1. e4 +/=\ne5 (!) 2. Qh5 –+ Nc6 3. Qxf7+!!",
            "1. e4 $14 1... e5 $1 2. Qh5 $19 2... Nc6 3. Qxf7+ $3 *",
        ),
    ]);
}

#[test]
fn results_are_read_in_every_spelling() {
    for (result, spellings) in [
        ("1-0", &["1-0", "1:0", "1–0", "1 - 0", "1-O", "(1-0)", "1-0.", "1‑0"][..]),
        ("0-1", &["0-1", "0 : 1", "0—1", "0--1", "0-1 0-1"]),
        ("1/2-1/2", &["1/2", "½", "½:½", "½ – ½", "0,5-0,5", ".5-.5", "1⁄2-1⁄2", "1/2 - 1/2"]),
    ] {
        for spelling in spellings {
            assert_reads(&[(&format!("1. e4 e5 {spelling}"), &format!("1. e4 e5 {result}"))]);
            let tagged = game(format!("[Result \"{}\"]", spelling.trim_start_matches('(')));
            assert_eq!(tagged.result.as_str(), result, "{spelling}");
        }
    }
    assert_reads(&[
        ("[Result \"+/-\"]", "1-0"),
        ("[Result \"0-0\"]\n\n0-0", "*"),
        ("1. f3 e5 2. g4 Qh4#0-1", "1. f3 e5 2. g4 Qh4# 0-1"),
        ("1. e4 e5 Black resigns 1-0", "1. e4 e5 {Black resigns} 1-0"),
        ("1. e4 e5 2. Resigns 0-1", "1. e4 e5 {Resigns} 0-1"),
        ("1. e4 e5 remis", "1. e4 e5 {remis} 1/2-1/2"),
    ]);
}

#[test]
fn the_habits_of_programs_and_old_books_are_read() {
    assert_reads(&[
        ("1. e4² e5³ 2. ¤f3µ £e7 ÷", "1. e4 $14 1... e5 $15 2. Nf3 $17 2... Qe7 $13 *"),
        ("1. e4 e5 2. Ktf3 D Ktc6", "1. e4 e5 2. Nf3 $201 2... Nc6 *"),
        ("1. e4 e5 2. d4 D f6", "1. e4 e5 2. d4 Qf6 *"),
        ("1. e4 e5 2. <> d5", "1. e4 e5 2. -- d5 *"),
        ("[Event \"?\"]\n\n•\t1. e4 e5\n•\t2. d4", "1. e4 e5 2. d4 *"),
        ("1. e4 e5\n-- Bob", "1. e4 e5 *"),
    ]);
    for (text, moves) in [
        ("1. exd6/ep", "1. exd6 *"),
        ("1. exd6 en passant Kd7", "1. exd6 Kd7 *"),
        ("1. axb8 (Q) Kd7", "1. axb8=Q+ Kd7 *"),
        ("1. axb8=D1-0", "1. axb8=Q+ 1-0"),
        (
            "1) 0-0 Kd7 2)\n♘d4 Kc7 3)\ta8=Q Kd7 4)\u{a0}b3",
            "1. O-O Kd7 2. Nd4 Kc7 3. a8=Q Kd7 4. b3 *",
        ),
    ] {
        assert_reads(&[(&format!("[FEN \"{BUSY}\"] {text}"), moves)]);
    }
    assert_reads(&[("[FEN \"8/8/8/8/8/8/p3K3/7k b - -\"] 1...a1=D2.Kf2", "1... a1=Q 2. Kf2 *")]);
}

#[test]
fn a_token_may_be_wrapped_over_a_line() {
    assert_reads(&[("1. e4 e5 1/2-\n1/2", "1. e4 e5 1/2-1/2"), ("1. e4 e5 1-\n0", "1. e4 e5 1-0")]);
    for castle in ["O-O\n-O", "0-0\n-0", "O-O-\nO"] {
        let text =
            format!("[FEN \"4k3/8/8/8/8/8/8/R3K2R b KQ -\"] Ke7 2. {castle} Ke6 3. Kb1 Ke7 *");
        assert_reads(&[(&text, "1... Ke7 2. O-O-O Ke6 3. Kb1 Ke7 *")]);
    }
}
