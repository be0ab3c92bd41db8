//! From a position to the games that reach it and the moves they play there.
//!
//! Positions are dealt into buckets by the top bits of their keys. Most are reached by one game
//! of a segment only, and get four bytes: a few more bits of the key, and the game, which is
//! replayed to make sure. The others get their whole key and a list of games for each move.

use rusqlite::Connection;

use super::{Entry, MAX_SPAN, OFFSET_BITS, Part, Segment};
use crate::moves::{MoveCode, PositionKey};
use crate::{Result, games};

/// A bucket holds at most about this many positions.
const BUCKET_SIZE: usize = 1024;
const MAX_BUCKET_BITS: u32 = 16;

/// The games, by offset, that played one move in a position.
pub struct Continuation {
    pub next: MoveCode,
    pub games: Vec<u16>,
}

/// One game at one position.
#[derive(Clone, Copy)]
struct Visit {
    key: PositionKey,
    next: MoveCode,
    game: u16,
}

impl Segment {
    /// What was played in a position, also by games that nobody holds.
    pub fn continuations(self, db: &Connection, key: PositionKey) -> Result<Vec<Continuation>> {
        let part = Part::FirstBucket as u32 + self.bucket(key) as u32;
        let (mut found, suspects) = self.read(db, part, |bucket| self.search(bucket, key))?;
        for game in suspects {
            let record = games::record(db, self.id(game))?;
            let visits = record.keys()?.into_iter().zip(record.next_moves());
            let mut played: Vec<_> = visits.filter(|visit| visit.0 == key).collect();
            played.sort_unstable();
            played.dedup();
            found.extend(played.iter().map(|&(_, next)| Continuation { next, games: vec![game] }));
        }
        Ok(found)
    }

    fn bucket(self, key: PositionKey) -> usize {
        key.0.unbounded_shr(u64::BITS - self.bucket_bits) as usize
    }

    /// A shared position's lists, or else the games that may be alone in reaching it. `None` if
    /// the bucket is malformed.
    fn search(self, bucket: &[u8], key: PositionKey) -> Option<(Vec<Continuation>, Vec<u16>)> {
        let mut rest = bucket;
        let lone_count = u32::from_le_bytes(take(&mut rest)?) as usize;
        let lone = rest.split_off(..4 * lone_count)?;

        let mut found = Vec::new();
        while !rest.is_empty() {
            let listed = PositionKey(u64::from_le_bytes(take(&mut rest)?));
            let next = MoveCode(u16::from_le_bytes(take(&mut rest)?));
            let count = usize::from(u16::from_le_bytes(take(&mut rest)?));
            let games = rest.split_off(..2 * count)?.as_chunks().0;
            if listed == key {
                let games = games.iter().copied().map(u16::from_le_bytes).collect();
                found.push(Continuation { next, games });
            }
        }

        let mut suspects = Vec::new();
        if found.is_empty() {
            let lone = lone.as_chunks().0.iter().copied().map(u32::from_le_bytes);
            let games = lone.map(|entry| entry ^ lone_entry(key, 0));
            suspects.extend(games.filter(|&game| game < MAX_SPAN).map(|game| game as u16));
            suspects.sort_unstable();
            suspects.dedup();
        }
        let lists = found.iter().map(|found| &found.games).chain([&suspects]);
        let last = lists.map(|games| games.iter().copied().fold(0, u16::max)).max()?;
        (u32::from(last) < self.span).then_some((found, suspects))
    }
}

fn take<const N: usize>(bytes: &mut &[u8]) -> Option<[u8; N]> {
    bytes.split_off(..N)?.try_into().ok()
}

/// The key's low bits above the game's offset.
fn lone_entry(key: PositionKey, game: u16) -> u32 {
    (key.0 as u32) << OFFSET_BITS | u32::from(game)
}

pub fn bucket_bits(entries: &[Entry]) -> u32 {
    let visits: usize = entries.iter().map(|entry| entry.keys.len()).sum();
    visits.div_ceil(BUCKET_SIZE).next_power_of_two().ilog2().min(MAX_BUCKET_BITS)
}

pub fn write(db: &Connection, segment: Segment, entries: &[Entry]) -> Result<()> {
    let mut sizes = vec![0; 1 << segment.bucket_bits];
    for &key in entries.iter().flat_map(|entry| &entry.keys) {
        sizes[segment.bucket(key)] += 1;
    }
    let mut buckets: Vec<Vec<Visit>> = sizes.into_iter().map(Vec::with_capacity).collect();
    for entry in entries {
        let game = (entry.id - segment.first) as u16;
        for (&key, next) in entry.keys.iter().zip(entry.record.next_moves()) {
            buckets[segment.bucket(key)].push(Visit { key, next, game });
        }
    }
    (Part::FirstBucket as u32..)
        .zip(buckets)
        .try_for_each(|(part, visits)| segment.write(db, part, &encode(visits)))
}

fn encode(mut visits: Vec<Visit>) -> Vec<u8> {
    let mut lone = Vec::with_capacity(visits.len());
    let mut shared = Vec::new();
    visits.sort_unstable_by_key(|visit| visit.key);
    for position in visits.chunk_by_mut(|a, b| a.key == b.key) {
        let Visit { key, game, .. } = position[0];
        if position.iter().all(|visit| visit.game == game) {
            lone.push(lone_entry(key, game).to_le_bytes());
            continue;
        }
        position.sort_unstable_by_key(|visit| (visit.next, visit.game));
        for same_move in position.chunk_by(|a, b| a.next == b.next) {
            let games = || same_move.chunk_by(|a, b| a.game == b.game).map(|same| same[0].game);
            shared.extend(key.0.to_le_bytes());
            shared.extend(same_move[0].next.0.to_le_bytes());
            shared.extend((games().count() as u16).to_le_bytes());
            shared.extend(games().flat_map(u16::to_le_bytes));
        }
    }
    [&(lone.len() as u32).to_le_bytes(), lone.as_flattened(), &shared].concat()
}
