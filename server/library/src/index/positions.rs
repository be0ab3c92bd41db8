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

/// One game at one position. A segment has millions, so they go without padding.
#[derive(Clone, Copy)]
#[repr(C, packed(4))]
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
            let mut played = games::record(db, self.id(game))?.played_in(key)?;
            played.sort_unstable();
            played.dedup();
            found.extend(played.iter().map(|&next| Continuation { next, games: vec![game] }));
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

fn visit_count(entries: &[Entry]) -> usize {
    entries.iter().map(|entry| entry.keys.len()).sum()
}

pub fn bucket_bits(entries: &[Entry]) -> u32 {
    visit_count(entries).div_ceil(BUCKET_SIZE).next_power_of_two().ilog2().min(MAX_BUCKET_BITS)
}

/// The segment's buckets, in order.
pub fn encode(segment: Segment, entries: &[Entry]) -> Vec<Vec<u8>> {
    // Dealing in two rounds keeps the piles of each few enough for the processor's caches.
    let inner_bits = segment.bucket_bits / 2;
    let group_count = 1 << (segment.bucket_bits - inner_bits);
    let share = visit_count(entries) / group_count;
    let mut groups: Vec<_> =
        (0..group_count).map(|_| Vec::with_capacity(share + share / 4)).collect();
    for entry in entries {
        let game = (entry.id - segment.first) as u16;
        for (&key, next) in entry.keys.iter().zip(entry.record.next_moves()) {
            groups[segment.bucket(key) >> inner_bits].push(Visit { key, next, game });
        }
    }

    let mut encoded = Vec::with_capacity(1 << segment.bucket_bits);
    let mut buckets = vec![Vec::new(); 1 << inner_bits];
    for group in groups {
        for visit in group {
            buckets[segment.bucket(visit.key) % (1 << inner_bits)].push(visit);
        }
        for bucket in &mut buckets {
            encoded.push(encode_bucket(bucket));
            bucket.clear();
        }
    }
    encoded
}

pub fn write(db: &Connection, segment: Segment, buckets: &[Vec<u8>]) -> Result<()> {
    (Part::FirstBucket as u32..)
        .zip(buckets)
        .try_for_each(|(part, bucket)| segment.write(db, part, bucket))
}

fn encode_bucket(visits: &mut Vec<Visit>) -> Vec<u8> {
    let mut lone = Vec::with_capacity(visits.len());
    // Most visits are told apart by the low bits of their keys, and need no sorting.
    let mut tally = [0_u8; 16 * BUCKET_SIZE];
    let slot = |visit: &Visit| visit.key.0 as usize % (16 * BUCKET_SIZE);
    for visit in &*visits {
        tally[slot(visit)] = tally[slot(visit)].saturating_add(1);
    }
    visits.retain(|visit| {
        let is_alone = tally[slot(visit)] == 1;
        if is_alone {
            lone.push(lone_entry(visit.key, visit.game).to_le_bytes());
        }
        !is_alone
    });

    let mut shared = Vec::new();
    visits.sort_unstable_by_key(|visit| visit.key);
    for position in visits.chunk_by_mut(|a, b| a.key.0 == b.key.0) {
        let Visit { key, game, .. } = position[0];
        if position.iter().all(|visit| visit.game == game) {
            lone.push(lone_entry(key, game).to_le_bytes());
            continue;
        }
        position
            .sort_unstable_by_key(|visit| u32::from(visit.next.0) << 16 | u32::from(visit.game));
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
