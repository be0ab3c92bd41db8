//! A game in the form that is stored.

use std::iter;

use rules::pgn::{Match, PgnGame};
use rules::tree::{MoveTree, NodeId};
use rules::{GameResult, Move, Position, Variant};
use rusqlite::Row;
use xxhash_rust::xxh3::xxh3_64;

use crate::material::{self, Material};
use crate::moves::{MoveCode, PositionKey};
use crate::openings::{Named, last_named};
use crate::tags::{StoredTags, usual_date};
use crate::{Error, Result};

/// A result is stored as its place here, and a variant as its place in [`VARIANTS`].
pub const RESULTS: [GameResult; 4] =
    [GameResult::Unknown, GameResult::WhiteWins, GameResult::BlackWins, GameResult::Draw];
const VARIANTS: [Variant; 4] =
    [Variant::Standard, Variant::Chess960, Variant::Crazyhouse, Variant::Bughouse];

const ZSTD_LEVEL: i32 = 3;
const DAMAGED: Error = Error::Damaged("a game");

pub fn result_code(result: GameResult) -> u8 {
    code(&RESULTS, result)
}

fn code<T: PartialEq>(values: &[T], value: T) -> u8 {
    values.iter().position(|known| *known == value).expect("every value is listed") as u8
}

/// Tags, main line and result: all there is to a bare game.
///
/// A bughouse match is listed by its record, which has both boards' moves, and read from its PGN.
pub struct Record {
    pub start: Position,
    pub moves: Vec<MoveCode>,
    pub tags: StoredTags,
    pub result: GameResult,
}

impl Record {
    /// Reads a row that begins `variant, start_fen, result, tags, moves`.
    pub fn from_row(row: &Row) -> Result<Self> {
        let (start, result) = (start_of(row)?, usize::from(row.get::<_, u8>(2)?));
        let moves = row.get_ref(4)?.as_blob().map_err(|_| DAMAGED)?.as_chunks().0;
        Ok(Self {
            start,
            moves: moves.iter().map(|&bytes| MoveCode(u16::from_le_bytes(bytes))).collect(),
            tags: StoredTags(row.get(3)?),
            result: *RESULTS.get(result).ok_or(DAMAGED)?,
        })
    }

    /// The columns that [`Self::from_row`] reads.
    pub fn to_columns(&self) -> (u8, Option<String>, u8, &[u8], Vec<u8>) {
        let start = &self.start;
        let fen = (!start.is_initial()).then(|| start.fen());
        let variant = code(&VARIANTS, start.variant());
        (variant, fen, result_code(self.result), &self.tags.0, self.packed_moves())
    }

    fn packed_moves(&self) -> Vec<u8> {
        self.moves.iter().map(|played| played.0.to_le_bytes()).collect::<Vec<_>>().into_flattened()
    }

    /// About what the game takes on the disk with its index, given the length of its packed PGN.
    pub fn stored_bytes(&self, packed_pgn: usize) -> u32 {
        (100 + self.tags.0.len() + 9 * self.moves.len() + packed_pgn) as u32
    }

    /// What follows each position, to go with the keys of [`Self::course`].
    pub fn next_moves(&self) -> impl Iterator<Item = MoveCode> {
        self.moves.iter().copied().chain([MoveCode::PASS])
    }

    /// The key of the start and of the position after each move, and the material as it changes. A
    /// match has neither: its positions depend on the other board, so they are not searched.
    pub fn course(&self) -> Result<(Vec<PositionKey>, Vec<Material>)> {
        if self.start.variant() == Variant::Bughouse {
            return Ok(Default::default());
        }
        let mut keys = Vec::with_capacity(self.moves.len() + 1);
        let mut moves = Vec::with_capacity(self.moves.len());
        keys.push(PositionKey::of(&self.start));
        self.replay(|played, after| {
            keys.push(PositionKey::of(after));
            moves.push(played);
        })?;
        Ok((keys, material::history(&self.start, moves.into_iter())))
    }

    /// What the main line plays each time that it reaches a position.
    pub fn played_in(&self, key: PositionKey) -> Result<Vec<MoveCode>> {
        let mut next = self.next_moves();
        let mut played = Vec::new();
        let mut visit = |position: &Position| {
            played.extend(next.next().filter(|_| PositionKey::of(position) == key));
        };
        visit(&self.start);
        self.replay(|_, after| visit(after)).map(|()| played)
    }

    pub fn end(&self) -> Result<Position> {
        let mut end = self.start.clone();
        self.replay(|_, after| end.clone_from(after)).map(|()| end)
    }

    pub fn to_game(&self) -> Result<PgnGame> {
        let (mut tree, mut last) = (MoveTree::new(self.start.clone()), NodeId::ROOT);
        self.replay(|played, _| last = tree.append(last, played))?;
        Ok(PgnGame::new(self.tags.pairs().collect(), tree, self.result))
    }

    fn replay(&self, mut visit: impl FnMut(Option<Move>, &Position)) -> Result<()> {
        let mut position = self.start.clone();
        for &code in &self.moves {
            let played = code.in_position(&position);
            if played.is_none() && code != MoveCode::PASS {
                return Err(DAMAGED);
            }
            position.advance(played);
            visit(played, &position);
        }
        Ok(())
    }

    /// Equal for games whose start, moves, players, date and result agree, as those of duplicates do.
    /// `identity` is only a buffer.
    pub fn fingerprint(&self, identity: &mut Vec<u8>) -> i64 {
        identity.clear();
        identity.extend(PositionKey::of(&self.start).0.to_le_bytes());
        identity.push(result_code(self.result));
        let [white, black, date] = self.tags.identity();
        for text in [white, black, &usual_date(date)] {
            identity.extend((text.len() as u32).to_le_bytes());
            identity.extend(text.as_bytes());
        }
        identity.extend(self.moves.iter().flat_map(|played| played.0.to_le_bytes()));
        // The index keeps zero for "none".
        xxh3_64(identity).max(1).cast_signed()
    }
}

/// Reads a row that begins `variant, start_fen`.
pub fn start_of(row: &Row) -> Result<Position> {
    let variant = *VARIANTS.get(usize::from(row.get::<_, u8>(0)?)).ok_or(DAMAGED)?;
    match row.get::<_, Option<String>>(1)? {
        Some(fen) => Position::from_fen(&fen, variant).map_err(|_| DAMAGED),
        None => Ok(Position::initial(variant)),
    }
}

/// What an annotated game or a bughouse match stores beside its [`Record`].
pub struct Notes {
    /// Of the movetext, so that copies which differ only in their tags are one. A bare match has none.
    pub digest: Option<i64>,
    pub packed_pgn: Vec<u8>,
}

pub fn unpack_pgn(packed: &[u8]) -> Result<String> {
    zstd::decode_all(packed).ok().and_then(|text| String::from_utf8(text).ok()).ok_or(DAMAGED)
}

pub fn read_packed(packed: &[u8]) -> Result<PgnGame> {
    rules::pgn::read_exported(&unpack_pgn(packed)?).or(Err(DAMAGED))
}

/// A game with all the work done that needs no database.
pub struct NewGame {
    pub record: Record,
    pub fingerprint: i64,
    pub notes: Option<Notes>,
    pub opening: Option<Named>,
    pub keys: Vec<PositionKey>,
    pub materials: Vec<Material>,
}

impl NewGame {
    pub fn notes_digest(&self) -> Option<i64> {
        self.notes.as_ref().and_then(|notes| notes.digest)
    }

    pub fn stored_bytes(&self) -> u32 {
        self.record.stored_bytes(self.notes.as_ref().map_or(0, |notes| notes.packed_pgn.len()))
    }

    /// About the memory that it takes to store and index.
    pub fn weight(&self) -> usize {
        let notes = self.notes.as_ref().map_or(0, |notes| notes.packed_pgn.len());
        self.record.tags.0.len() + 26 * self.record.moves.len() + notes
    }
}

/// Prepares games for storing, reusing its tables from one to the next.
pub struct Preparer {
    packer: zstd::bulk::Compressor<'static>,
    scratch: Vec<u8>,
}

impl Preparer {
    pub fn new() -> Self {
        let packer = zstd::bulk::Compressor::new(ZSTD_LEVEL).expect("the level exists");
        Self { packer, scratch: Vec::new() }
    }

    pub fn prepare(&mut self, game: &PgnGame) -> NewGame {
        let mut position = game.tree.start().clone();
        let mut keys = vec![PositionKey::of(&position)];
        for node in game.tree.main_line() {
            position.advance(game.tree[node].played());
            keys.push(PositionKey::of(&position));
        }
        self.prepare_keyed(game, keys)
    }

    /// Like [`Self::prepare`], given the keys of the start and of the main line's positions.
    pub fn prepare_keyed(&mut self, game: &PgnGame, keys: Vec<PositionKey>) -> NewGame {
        if let Some(played) = &game.bughouse {
            return self.prepare_match(game, played);
        }
        let tree = &game.tree;
        let mut moves = Vec::with_capacity(keys.len());
        moves.extend(tree.main_line().map(|node| MoveCode::new(tree[node].played())));
        assert_eq!(keys.len(), moves.len() + 1, "every position has a key");
        // A null move ends the opening.
        let real_moves = moves.iter().take_while(|&&played| played != MoveCode::PASS);
        let reached = real_moves.zip(&keys[1..]).map(|(_, &key)| key);
        let opening = last_named(tree.start().variant(), iter::once(keys[0]).chain(reached));
        let tags = StoredTags::new(&game.tags);
        let record = Record { start: tree.start().clone(), moves, tags, result: game.result };
        self.finish(game, record, opening, keys)
    }

    /// Lists and searches know one name a side, so each team gets one.
    fn prepare_match(&mut self, game: &PgnGame, played: &Match) -> NewGame {
        let mut tags = game.tags.clone();
        for (side, seats) in [("White", ["WhiteA", "BlackB"]), ("Black", ["BlackA", "WhiteB"])] {
            tags.set(side, &seats.map(|seat| game.tags.get(seat).unwrap_or("?")).join(" & "));
        }
        let steps = played.timeline().steps().iter();
        let record = Record {
            start: game.tree.start().clone(),
            moves: steps.map(|step| MoveCode::new(Some(step.played))).collect(),
            tags: StoredTags::new(&tags),
            result: game.result,
        };
        self.finish(game, record, None, Vec::new())
    }

    fn finish(
        &mut self,
        game: &PgnGame,
        record: Record,
        opening: Option<Named>,
        keys: Vec<PositionKey>,
    ) -> NewGame {
        let fingerprint = record.fingerprint(&mut self.scratch);
        let notes = (game.bughouse.is_some() || game.is_annotated()).then(|| self.notes(game));
        let moves = game.tree.main_line().map(|node| game.tree[node].played());
        let materials =
            if keys.is_empty() { Vec::new() } else { material::history(&record.start, moves) };
        NewGame { record, fingerprint, notes, opening, keys, materials }
    }

    fn notes(&mut self, game: &PgnGame) -> Notes {
        let pgn = &*game.to_pgn();
        let movetext = pgn.split_once("\n\n").map_or(pgn, |(_, movetext)| movetext);
        // Line breaks and spacing are the writer's choice, and may change with it.
        let words = &mut self.scratch;
        words.resize(movetext.len(), 0);
        let len = movetext.bytes().fold(0, |len, byte| {
            words[len] = byte;
            len + usize::from(!byte.is_ascii_whitespace())
        });
        let mut packed_pgn = self.packer.compress(pgn.as_bytes()).expect("any bytes can be packed");
        packed_pgn.shrink_to_fit();
        Notes {
            digest: game.is_annotated().then(|| xxh3_64(&words[..len]).cast_signed()),
            packed_pgn,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Libraries on disk hold these values, and only the key can be derived again. They rest on
    /// shakmaty's packing and order of pockets, and on how the writer spells annotations.
    #[test]
    fn what_tells_stored_games_apart_never_changes() {
        let text = r#"
[White "Réti"]
[Black "Tal"]
[Date "1960.03.15"]
[Variant "Crazyhouse"]
[FEN "r3k3/1P6/8/3pP3/8/8/8/Q~3K2R[Nq] w Kq d6 0 1"]

1. O-O! {Safe} Q@h5 2. bxa8=N 1-0
"#;
        let read = rules::pgn::read(text).next().unwrap().unwrap();
        let game = Preparer::new().prepare(&read);
        assert_eq!(game.keys[0], PositionKey(12_061_559_832_122_020_704));
        assert_eq!(game.record.moves, [0x01c4, 0xd9e7, 0x2e31].map(MoveCode));
        assert_eq!(game.fingerprint, -1_817_766_445_441_611_884);
        assert_eq!(game.notes_digest(), Some(-7_176_310_605_650_509_748));
    }
}
