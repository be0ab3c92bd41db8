//! From a position to the games that reach it and the moves they play there.
//!
//! Positions are dealt into buckets by the top bits of their keys. Most are reached by one game
//! of a segment only, and get four bytes: a few more bits of the key, and the game, which is
//! replayed to make sure. The others get their whole key and a list of games for each move, and
//! the popular ones their [`Counts`] too.

use rusqlite::Connection;

use super::{Counts, Entry, Facts, MAX_SPAN, OFFSET_BITS, Part, Segment, take};
use crate::holdings::GameSet;
use crate::moves::{MoveCode, PositionKey};
use crate::{Result, games};

/// A bucket holds at most about this many positions.
const BUCKET_SIZE: usize = 1024;
const MAX_BUCKET_BITS: u32 = 16;
/// A position that a segment's games reach this often has its counts stored.
const POPULAR: usize = 32;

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

/// What a segment knows of a position.
#[derive(Default)]
pub struct Reach {
    pub continuations: Vec<Continuation>,
    /// Of the games that had to be read to find them.
    pub facts: Vec<(u16, Facts)>,
}

impl Segment {
    /// What was played in a position, also by games that nobody holds.
    pub fn reach(self, db: &Connection, key: PositionKey) -> Result<Reach> {
        self.reach_unless_stored(db, key, None)
    }

    /// Adds the position's stored counts, if there are any and they are of exactly the `visible`
    /// games. Otherwise the caller is left to count what this returns.
    pub fn count_or_reach(
        self,
        db: &Connection,
        key: PositionKey,
        visible: &GameSet,
        counts: &mut Counts,
    ) -> Result<Reach> {
        let applies = self.counted_digest == Some(self.digest(visible));
        self.reach_unless_stored(db, key, applies.then_some(counts))
    }

    fn reach_unless_stored(
        self,
        db: &Connection,
        key: PositionKey,
        counts: Option<&mut Counts>,
    ) -> Result<Reach> {
        let part = Part::FirstBucket as u32 + self.bucket(key) as u32;
        let (continuations, suspects) = self.read(db, part, |bytes| {
            let bucket = Bucket::decode(bytes)?;
            match (bucket.stored_counts(key)?, counts) {
                (Some(stored), Some(counts)) => {
                    counts.add_encoded(stored).map(|()| Default::default())
                }
                _ => self.search(&bucket, key),
            }
        })?;
        let mut reach = Reach { continuations, facts: Vec::new() };
        for game in suspects {
            let record = games::record(db, self.id(game))?;
            let mut played = record.played_in(key)?;
            played.sort_unstable();
            played.dedup();
            reach
                .continuations
                .extend(played.iter().map(|&next| Continuation { next, games: vec![game] }));
            reach.facts.push((game, Facts::of(&record)));
        }
        Ok(reach)
    }

    fn bucket(self, key: PositionKey) -> usize {
        key.0.unbounded_shr(u64::BITS - self.bucket_bits) as usize
    }

    /// A shared position's lists, or else the games that may be alone in reaching it. `None` if
    /// the bucket is malformed.
    fn search(self, bucket: &Bucket, key: PositionKey) -> Option<(Vec<Continuation>, Vec<u16>)> {
        let (mut rest, mut found) = (bucket.shared, Vec::new());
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
            let lone = bucket.lone.as_chunks().0.iter().copied().map(u32::from_le_bytes);
            let games = lone.map(|entry| entry ^ lone_entry(key, 0));
            // Nearly every bucket has none, and this pass is done with vector instructions.
            if games.clone().fold(false, |any, game| any | (game < MAX_SPAN)) {
                suspects.extend(games.filter(|&game| game < MAX_SPAN).map(|game| game as u16));
                suspects.sort_unstable();
                suspects.dedup();
            }
        }
        let lists = found.iter().map(|found| &found.games).chain([&suspects]);
        let last = lists.map(|games| games.iter().copied().fold(0, u16::max)).max()?;
        (u32::from(last) < self.span).then_some((found, suspects))
    }
}

/// The three sections of a bucket's blob. The first two follow their lengths.
struct Bucket<'a> {
    /// Each position's key, the length of its [`Counts`], and those.
    counts: &'a [u8],
    lone: &'a [u8],
    shared: &'a [u8],
}

impl<'a> Bucket<'a> {
    fn decode(mut bytes: &'a [u8]) -> Option<Self> {
        Some(Self { counts: take_sized(&mut bytes)?, lone: take_sized(&mut bytes)?, shared: bytes })
    }

    fn encode(&self) -> Vec<u8> {
        [&size(self.counts), self.counts, &size(self.lone), self.lone, self.shared].concat()
    }

    /// The outer `None` if the bucket is malformed.
    fn stored_counts(&self, key: PositionKey) -> Option<Option<&'a [u8]>> {
        let mut rest = self.counts;
        while !rest.is_empty() {
            let (listed, counts) = (u64::from_le_bytes(take(&mut rest)?), take_sized(&mut rest)?);
            if listed == key.0 {
                return Some(Some(counts));
            }
        }
        Some(None)
    }
}

fn size(bytes: &[u8]) -> [u8; 4] {
    (bytes.len() as u32).to_le_bytes()
}

fn take_sized<'a>(bytes: &mut &'a [u8]) -> Option<&'a [u8]> {
    let size = u32::from_le_bytes(take(bytes)?);
    bytes.split_off(..size as usize)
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

/// The segment's buckets, in order. Their stored counts are of the `counted` games.
pub fn encode(segment: Segment, entries: &[Entry], counted: &GameSet) -> Vec<Vec<u8>> {
    let mut facts = vec![None; segment.ids().len()];
    // Dealing in two rounds keeps the piles of each few enough for the processor's caches.
    let inner_bits = segment.bucket_bits / 2;
    let group_count = 1 << (segment.bucket_bits - inner_bits);
    let share = visit_count(entries) / group_count;
    let mut groups: Vec<_> =
        (0..group_count).map(|_| Vec::with_capacity(share + share / 4)).collect();
    for entry in entries {
        let game = (entry.id - segment.first) as u16;
        facts[usize::from(game)] = counted.contains(entry.id).then(|| Facts::of(&entry.record));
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
            encoded.push(encode_bucket(segment, bucket, &facts));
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

fn encode_bucket(segment: Segment, visits: &mut Vec<Visit>, facts: &[Option<Facts>]) -> Vec<u8> {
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

    let (mut shared, mut counts) = (Vec::new(), Vec::new());
    visits.sort_unstable_by_key(|visit| visit.key);
    for position in visits.chunk_by_mut(|a, b| a.key.0 == b.key.0) {
        let Visit { key, game, .. } = position[0];
        if position.iter().all(|visit| visit.game == game) {
            lone.push(lone_entry(key, game).to_le_bytes());
            continue;
        }
        position
            .sort_unstable_by_key(|visit| u32::from(visit.next.0) << 16 | u32::from(visit.game));
        let mut popular = Vec::new();
        for same_move in position.chunk_by(|a, b| a.next == b.next) {
            let games = || same_move.chunk_by(|a, b| a.game == b.game).map(|same| same[0].game);
            shared.extend(key.0.to_le_bytes());
            shared.extend(same_move[0].next.0.to_le_bytes());
            shared.extend((games().count() as u16).to_le_bytes());
            shared.extend(games().flat_map(u16::to_le_bytes));
            if position.len() >= POPULAR {
                popular.push(Continuation { next: same_move[0].next, games: games().collect() });
            }
        }
        if !popular.is_empty() {
            let mut own = Counts::default();
            own.add(segment, &popular, |game| facts[usize::from(game)]);
            let own = own.encode();
            counts.extend([&key.0.to_le_bytes()[..], &size(&own), &own].concat());
        }
    }
    Bucket { counts: &counts, lone: lone.as_flattened(), shared: &shared }.encode()
}
