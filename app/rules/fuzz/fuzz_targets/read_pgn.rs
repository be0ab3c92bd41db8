//! Any text must read without a panic, the same in any chunks, and export without loss.
#![no_main]

use libfuzzer_sys::fuzz_target;
use rookery_rules::pgn::{self, PgnGame, Splitter};
use rookery_rules::tree::{MoveTree, NodeId};
use rookery_rules::{Move, Position, Variant, notation};

fuzz_target!(|bytes: &[u8]| {
    let text = String::from_utf8_lossy(bytes);
    let whole: Vec<_> = pgn::split(&text).collect();
    let chars: Vec<char> = text.chars().collect();
    let mut splitter = Splitter::new();
    let mut chunked: Vec<_> = chars
        .chunks(1 + bytes.len() % 23)
        .flat_map(|chunk| splitter.feed(&String::from_iter(chunk)))
        .collect();
    chunked.extend(splitter.finish());
    assert_eq!(whole, chunked);

    for raw in whole {
        if let Some(game) = raw.parse().map_or_else(|e| e.legal_part.map(|game| *game), Some) {
            let second = export_and_read(&game);
            assert_eq!(second.result, game.result);
            assert_eq!(second.tree.start(), game.tree.start());
            assert_eq!(moves(&second.tree), moves(&game.tree));
            let timelines = [&second, &game].map(|it| it.bughouse.as_ref().map(|it| it.timeline()));
            assert_eq!(timelines[0], timelines[1]);
            // The first export may change what braces cannot hold. Later ones change nothing.
            let third = export_and_read(&second);
            assert_eq!(export_and_read(&third).to_pgn(), third.to_pgn());
        }
    }

    let position = Position::from_fen(&text, Variant::Standard).unwrap_or_default();
    let _ = notation::read_move(&position, text.lines().last().unwrap_or_default());
});

fn export_and_read(game: &PgnGame) -> PgnGame {
    let text = game.to_pgn();
    match &pgn::read(&text).collect::<Vec<_>>()[..] {
        [Ok(game)] => game.clone(),
        other => panic!("{text}\nwas read as {other:?}"),
    }
}

/// Every move with its number of replies, in an order that only the tree's shape decides.
fn moves(tree: &MoveTree) -> Vec<(Option<Move>, usize)> {
    let (mut stack, mut moves) = (vec![NodeId::ROOT], Vec::new());
    while let Some(id) = stack.pop() {
        moves.push((tree[id].played(), tree.children(id).count()));
        stack.extend(tree.children(id));
    }
    moves
}
