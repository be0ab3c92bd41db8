//! The moves of variations, which no index has. A collection's games are read for them.

use app::library::{LibraryFault, MAX_WITH_VARIATIONS};
use rules::tree::{MoveTree, NodeId};
use rusqlite::Row;

use super::Search;
use crate::index::{Continuation, Segment};
use crate::moves::{MoveCode, PositionKey};
use crate::record::{read_packed, unpack_pgn};
use crate::{Result, games};

/// Of PGN. It takes about a second to read.
const MAX_BYTES: usize = 16 << 20;

/// How much has been read for one position.
#[derive(Default)]
pub struct Variations {
    games: u32,
    bytes: usize,
}

impl Variations {
    /// Adds what the variations of a segment's games play in a position to what their main lines do.
    pub fn add(
        &mut self,
        search: &Search,
        segment: Segment,
        key: PositionKey,
        found: &mut Vec<Continuation>,
    ) -> Result<()> {
        let (mut games, mut moves) =
            (segment.runs(&search.visible).flatten().collect(), Vec::new());
        games::retain(search.db, segment, &mut games, "pgn", |row: &Row| {
            let Ok(packed) = row.get_ref(0)?.as_blob() else { return Ok(false) };
            (self.games, self.bytes) = (self.games + 1, self.bytes + unpack_pgn(packed)?.len());
            if search.filter.collection.is_none()
                || self.games > MAX_WITH_VARIATIONS
                || self.bytes > MAX_BYTES
            {
                return Err(LibraryFault::TooManyVariations.into());
            }
            let game = read_packed(packed)?;
            moves.push(if game.bughouse.is_some() {
                Vec::new()
            } else {
                played_in(&game.tree, key)
            });
            Ok(true)
        })?;
        for (game, moves) in games.into_iter().zip(moves) {
            for next in moves {
                if !found.iter().any(|known| known.next == next && known.games.contains(&game)) {
                    found.push(Continuation { next, games: vec![game] });
                }
            }
        }
        Ok(())
    }
}

/// As in the index, a line that ends in the position passes there.
fn played_in(tree: &MoveTree, key: PositionKey) -> Vec<MoveCode> {
    let (mut open, mut played) = (vec![(NodeId::ROOT, tree.start().clone())], Vec::new());
    while let Some((node, position)) = open.pop() {
        if PositionKey::of(&position) == key {
            played.extend(tree.children(node).map(|child| MoveCode::new(tree[child].played())));
            played.extend(tree[node].next().is_none().then_some(MoveCode::PASS));
        }
        open.extend(tree.children(node).map(|child| {
            let mut after = position.clone();
            after.advance(tree[child].played());
            (child, after)
        }));
    }
    played
}
