//! The export format, and that nothing is lost on the way out and back in.

use std::io::Write;
use std::path::PathBuf;
use std::process::{Command, Stdio};
use std::time::Duration;

use proptest::prelude::*;
use proptest::strategy::ValueTree;
use proptest::test_runner::TestRunner;
use rookery_rules::pgn::{self, PgnGame, Tags};
use rookery_rules::review::Score;
use rookery_rules::tree::{Brush, Eval, MoveTree, Nag, NodeId, Shape};
use rookery_rules::{GameResult, Position, Rules, Square};

use crate::games::{annotated, any_start, config};
use crate::{assert_reads, game, movetext};

#[test]
fn tags_come_as_the_roster_and_then_in_ascii_order() {
    let text = r#"[WhiteElo "1500"] [white "A \"B\" C\\"] [FEN "4k3/8/8/8/8/8/8/4K2R b K -"] [ECO "A00"] Kd7 O-O 1:0"#;
    let expected = r#"[Event "?"]
[Site "?"]
[Date "????.??.??"]
[Round "?"]
[White "A \"B\" C\\"]
[Black "?"]
[Result "1-0"]
[ECO "A00"]
[FEN "4k3/8/8/8/8/8/8/4K2R b K - 0 1"]
[SetUp "1"]
[WhiteElo "1500"]

1... Kd7 2. O-O 1-0

"#;
    assert_eq!(game(text).to_pgn(), expected);
}

#[test]
fn black_gets_a_number_only_after_an_interruption() {
    assert_reads(&[(
        "1. e4! e5 2. Nf3 {a} Nc6 3. Bb5 (3. Bc4 Bc5 ({b} 3... Nf6)) {c} a6 4. Ba4 Nf6",
        "1. e4 $1 1... e5 2. Nf3 {a} 2... Nc6 3. Bb5 (3. Bc4 Bc5 ({b} 3... Nf6)) {c} 3... a6 4. Ba4 Nf6 *",
    )]);
}

#[test]
fn commands_become_values_and_unknown_ones_stay_text() {
    let game = game(
        "1. e4 {[%cal Ge2e4] Good [%clk 1:02:03.5] [%foo 1]} {[%emt\n0:00:07][%eval -0.5,20][%csl Rd4]} $14 *",
    );
    let notes = game.tree.notes(game.tree.end());
    assert_eq!(notes.after, "Good [%foo 1]");
    assert_eq!(notes.clock, Some(Duration::from_millis(3_723_500)));
    assert_eq!(notes.elapsed, Some(Duration::from_secs(7)));
    assert_eq!(notes.eval, Some(Eval { score: Score::Centipawns(-50), depth: Some(20) }));
    assert_eq!(notes.glyphs, [Nag(14)]);
    let circle = Shape::Circle { brush: Brush::Red, square: Square::D4 };
    let arrow = Shape::Arrow { brush: Brush::Green, from: Square::E2, to: Square::E4 };
    assert_eq!(notes.shapes, [circle, arrow]);
}

#[test]
fn a_command_that_would_lose_something_stays_text() {
    for command in ["[%eval 32760,18]", "[%eval good]", "[%clk soon]", "[%cal Xe2e4]", "[%eval #]"]
    {
        let game = game(format!("1. e4 {{{command}}}"));
        assert_eq!(game.tree.notes(game.tree.end()).after, command);
    }
}

#[test]
fn a_users_text_cannot_break_out_of_its_place() {
    let tags = Tags::from_iter([("White", "a\"]\n[Black \"b"), ("1 bad\"]", "c")]);
    let mut tree = MoveTree::default();
    tree.notes_mut(NodeId::ROOT).after = "} 1. e4 {\n\n% hidden".into();
    let back = game(PgnGame::new(tags, tree, GameResult::Draw).to_pgn());
    assert_eq!(back.tags.get("White"), Some("a\"] [Black \"b"));
    assert_eq!(back.tags.get("Black"), Some("?"));
    assert_eq!(back.tags.get("X1_bad__"), Some("c"));
    assert_eq!(movetext(&back), "{) 1. e4 (   % hidden} 1/2-1/2");
}

proptest! {
    #![proptest_config(config(30))]

    #[test]
    fn hashes_follow_the_main_line_alone(original in annotated(any_start(), 0.03)) {
        let hash: pgn::PositionHash = |position| position.board().occupied().0;
        let raw = pgn::split(&original.to_pgn()).next().unwrap();
        let line = std::iter::once(NodeId::ROOT).chain(original.tree.main_line());
        let replayed: Vec<_> = line.map(|node| hash(&original.tree.position_at(node))).collect();
        prop_assert_eq!(raw.parse_hashing(Some(hash)).unwrap().1, replayed);
    }
}

proptest! {
    #![proptest_config(config(300))]

    #[test]
    fn export_then_import_loses_nothing(original in annotated(any_start(), 0.03)) {
        let text = original.to_pgn();
        let back = game(&text);
        prop_assert_eq!(back.to_pgn(), text.as_str());
        prop_assert!(back.tree == original.tree, "{text}");
        prop_assert_eq!(back.tree.start().variant(), original.tree.start().variant());
        prop_assert_eq!((back.result, back.warnings), (original.result, vec![]));
        for (name, value) in original.tags.iter() {
            prop_assert_eq!(back.tags.get(name), Some(value));
        }
        for line in text.lines().skip_while(|line| !line.is_empty()) {
            prop_assert!(line.len() <= 79 && !line.starts_with('%') && !line.ends_with(' '), "{line}");
        }
    }
}

/// Runs pgn-extract, and returns its output and its complaints.
fn pgn_extract(input: String) -> (Vec<u8>, String) {
    let path = std::env::var_os("PATH").unwrap_or_default();
    let program = std::env::split_paths(&path)
        .chain([PathBuf::from("/usr/games")])
        .map(|folder| folder.join("pgn-extract"))
        .find(|file| file.is_file())
        .expect("this test needs pgn-extract on PATH or in /usr/games: apt install pgn-extract");
    let mut child = Command::new(program)
        .args(["-s", "--quiet", "-w100000"])
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .expect("pgn-extract starts");
    let mut stdin = child.stdin.take().expect("its input is a pipe");
    let writer = std::thread::spawn(move || stdin.write_all(input.as_bytes()));
    let output = child.wait_with_output().expect("pgn-extract ends");
    writer.join().expect("the writer does not panic").expect("pgn-extract takes all its input");
    (output.stdout, String::from_utf8_lossy(&output.stderr).into_owned())
}

#[test]
fn pgn_extract_reads_the_same_games_without_complaint() {
    let mut runner = TestRunner::new(config(1));
    let strategy = annotated(Just(Position::default()), 0.0);
    let mut games: Vec<_> =
        (0..100).map(|_| strategy.new_tree(&mut runner).unwrap().current()).collect();
    for game in &mut games {
        // pgn-extract checks the result against a mate, and joins paragraphs.
        game.result = GameResult::Unknown;
        for id in game.tree.ids() {
            let notes = game.tree.notes_mut(id);
            notes.before = notes.before.replace("\n\n", " ");
            notes.after = notes.after.replace("\n\n", " ");
        }
    }
    games.push(game("[FEN \"1r2k1r1/pppppppp/8/8/8/8/PPPPPPPP/1R2K1R1 w KQkq -\"] O-O O-O-O"));
    games.push(game("[FEN \"4k3/1P6/8/8/3pP3/8/8/4K3 b - e3 0 9\"] de b8Q (-- Kd7) 1-0"));

    let (output, complaints) = pgn_extract(games.iter().map(PgnGame::to_pgn).collect());
    assert_eq!(complaints, "");
    let back: Vec<_> = pgn::read(str::from_utf8(&output).unwrap()).map(Result::unwrap).collect();
    assert_eq!(back.len(), games.len());
    for (back, game) in back.iter().zip(&games) {
        assert_eq!(back.to_pgn(), game.to_pgn());
    }
}
