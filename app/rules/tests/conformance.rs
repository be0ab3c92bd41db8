//! The rules and the reader against other people's data, read in place: `./run conformance DIR`.

use std::fs;
use std::path::{Path, PathBuf};

use rookery_rules::clock::Moment;
use rookery_rules::game::{Action, Discipline, Game, GameBoard, Seat, Status};
use rookery_rules::pgn::{self, Cause};
use rookery_rules::{Position, Rules, Variant};

fn outside(path: &str) -> PathBuf {
    Path::new(&std::env::var("ROOKERY_OUTSIDE_DATA").expect("set by ./run conformance")).join(path)
}

fn game_from(position: Position) -> Game {
    Game::new(
        vec![GameBoard::new(position, None)],
        Discipline::Casual,
        &Status::default(),
        Moment::default(),
    )
}

/// Every move but the last is spelt as a browser sends it and judged as the server judges it.
fn perft(game: &Game, depth: u32) -> usize {
    let board = &game.boards()[0];
    let position = board.line().position();
    let legal = position.legal_moves();
    if depth == 1 || legal.is_empty() {
        return legal.len();
    }
    // Perft knows no draws, so it plays on where a game would stop.
    if game.ending().is_some() {
        return perft(&game_from(position.clone()), depth);
    }
    let counts = legal.into_iter().map(|played| {
        let (mut next, action) = (game.clone(), Action::plain_move(position.uci(played)));
        let seat = Seat::first_board(board.turn());
        assert_eq!(next.act(seat, board.revision(), action, Moment::default()), Ok(()));
        perft(&next, depth - 1)
    });
    counts.sum()
}

fn hold_suite(name: &str, variant: Variant, most_nodes: usize) {
    let suite =
        fs::read_to_string(outside(&format!("perft/{name}.perft"))).expect("the suite is there");
    let (mut fen, mut checked) = ("", 0);
    for line in suite.lines() {
        match line.split_once(' ') {
            Some(("epd", rest)) => fen = rest,
            Some(("perft", rest)) => {
                let (depth, nodes) = rest.split_once(' ').expect("a depth and a count");
                let (depth, nodes) =
                    (depth.parse().expect("a depth"), nodes.trim().parse().expect("a count"));
                if nodes <= most_nodes {
                    let start = Position::from_fen(fen, variant).expect("a position");
                    assert_eq!(perft(&game_from(start), depth), nodes, "{fen} at depth {depth}");
                    checked += 1;
                }
            }
            _ => {}
        }
    }
    assert!(checked > 0, "{name} has no counts");
}

#[test]
#[ignore = "needs outside data"]
fn tricky_positions_have_their_move_counts() {
    // Several of them castle as in Chess960, which changes nothing for the others.
    hold_suite("tricky", Variant::Chess960, usize::MAX);
}

#[test]
#[ignore = "needs outside data"]
fn variants_have_their_shallower_move_counts() {
    hold_suite("chess960", Variant::Chess960, 30_000);
    hold_suite("crazyhouse", Variant::Crazyhouse, 3_000_000);
}

#[test]
#[ignore = "needs outside data"]
fn public_files_read_and_survive_export_or_are_refused_by_variant() {
    let folders = fs::read_dir(outside("pgn/public")).unwrap().flatten();
    let files = folders
        .flat_map(|folder| fs::read_dir(folder.path()).unwrap())
        .flatten()
        .map(|file| file.path());
    let files: Vec<_> = files
        .filter(|path| path.extension().is_some_and(|end| end == "pgn" || end == "bpgn"))
        .collect();
    assert!(!files.is_empty());
    for path in files {
        let readings: Vec<_> =
            pgn::read(&String::from_utf8_lossy(&fs::read(&path).unwrap())).collect();
        assert!(!readings.is_empty(), "{}", path.display());
        for reading in readings {
            match reading {
                Ok(game) => {
                    let again = pgn::read(&game.to_pgn()).next().unwrap().unwrap();
                    assert!(
                        again.tree == game.tree
                            && again.bughouse == game.bughouse
                            && again.result == game.result,
                        "{}",
                        path.display()
                    );
                }
                Err(error) => assert_eq!(
                    error.cause,
                    Cause::UnsupportedVariant,
                    "{}: {error}",
                    path.display()
                ),
            }
        }
    }
}
