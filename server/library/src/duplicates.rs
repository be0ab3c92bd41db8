//! Which stored games a new one is a copy of.
//!
//! Games with one fingerprint are a *family*. Those of them whose tags do not contradict each other
//! are *twins*: copies of one game. A row stands for a new game only if it says exactly the same.
//!
//! Fingerprints are random, so an SQL index of them would have most of its pages rewritten by
//! every batch. The segments hold them instead, and a batch picks out its own in one pass.

use std::collections::{BTreeMap, HashMap, VecDeque};

use foldhash::fast::RandomState;
use rules::pgn::TagDate;
use rusqlite::{Connection, OptionalExtension};
use xxhash_rust::xxh3::{xxh3_64, xxh3_64_with_seed};

use crate::holdings::GameSet;
use crate::index::{self, Columns};
use crate::record::{NewGame, Record};
use crate::tags::usual_date;
use crate::twins::{self, Twin};
use crate::{Result, games};

/// A new game is held against this many of its family's latest games, and one game has at most
/// this many twins. Past either it counts as another game, so a huge family is not quadratic.
const MAX_COMPARED: usize = 64;
const MAX_TWINS: usize = 256;

/// What became of an imported game.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Novelty {
    New,
    Duplicate,
    /// A duplicate with annotations that the library did not have.
    NewAnnotations,
    /// A duplicate with tags that the library did not have.
    NewTags,
}

/// What a copy says beside its moves.
struct Claims {
    /// The tags whose values are known, each in one spelling.
    tags: BTreeMap<String, String>,
    /// Equal for copies that are exported alike.
    wording: (u64, Option<i64>),
}

impl Claims {
    fn of(record: &Record, notes_digest: Option<i64>) -> Self {
        // An export writes these from the game itself, and the others as `?` if they are missing.
        const DERIVED: [&str; 3] = ["Result", "FEN", "SetUp"];
        const ROSTER: [&str; 6] = ["Event", "Site", "Date", "Round", "White", "Black"];
        let (variant, fen) = (record.start.variant(), record.start.fen());
        let named_variant = (variant != rules::Variant::Standard).then(|| variant.pgn_name());
        let own = record.tags.pairs().filter(|(name, _)| {
            !DERIVED.contains(name) && (*name != "Variant" || named_variant.is_none())
        });
        let derived =
            [("FEN", fen.as_str())].into_iter().chain(named_variant.map(|it| ("Variant", it)));
        let (mut tags, mut digest) = (BTreeMap::new(), 0_u64);
        for (name, written) in own.chain(derived) {
            let value = written.trim();
            let is_known = !value.chars().all(|c| matches!(c, '?' | '.'));
            if is_known || !ROSTER.contains(&name) {
                let seed = xxh3_64(name.as_bytes());
                digest = digest.wrapping_add(xxh3_64_with_seed(written.as_bytes(), seed));
            }
            if is_known && name.ends_with("Date") {
                tags.insert(name.to_owned(), usual_date(value).into_owned());
                // Two games of one day may differ in nothing else.
                if TagDate::read(value).is_some_and(|date| date.has_time) {
                    tags.insert(format!("{name}/time"), time_of_day(value));
                }
            } else if is_known && value != "-" {
                tags.insert(name.to_owned(), value.to_owned());
            }
        }
        Self { tags, wording: (digest, notes_digest) }
    }

    fn twin(&self, game: u32, original: u32) -> Twin {
        let tag_names = self.tags.keys().flat_map(|name| [name, " "]).collect();
        Twin { game, original, notes_digest: self.wording.1, tag_names }
    }
}

/// The `10:00` or `10:00:30` of a date, however the rest is spelled.
fn time_of_day(date: &str) -> String {
    let mut words = date.split(|c: char| !c.is_ascii_digit() && c != ':');
    let Some(time) = words.find(|word| word.contains(':')) else { return date.to_owned() };
    let half = if date.to_lowercase().contains("pm") { " pm" } else { "" };
    time.trim_start_matches('0').trim_end_matches(":00").to_owned() + half
}

/// The copies of one game, and all that they say together.
struct Copies {
    tags: BTreeMap<String, String>,
    twins: Vec<Twin>,
}

#[derive(Default)]
pub struct Family {
    rows: HashMap<(u64, Option<i64>), Vec<u32>, RandomState>,
    all: GameSet,
    latest: VecDeque<Copies>,
}

impl Family {
    /// `ids` are in rising order.
    fn load(db: &Connection, ids: &[u32]) -> Result<Self> {
        let mut family = Self::default();
        let mut select = db.prepare_cached("SELECT original_id FROM twin WHERE game_id = ?")?;
        for &id in ids {
            let original = select.query_row([id], |row| row.get(0)).optional()?.unwrap_or(id);
            let place =
                family.latest.iter().position(|copies| copies.twins[0].original == original);
            family.insert(id, Self::claims(db, id)?, place, original);
        }
        Ok(family)
    }

    /// Finds the twins among stored games afresh. Games played here are never copies.
    pub fn relate(db: &Connection, ids: &[u32]) -> Result<Vec<Twin>> {
        let (mut family, mut twins) = (Self::default(), Vec::new());
        for &id in ids {
            let claims = Self::claims(db, id)?;
            let is_played = games::is_played(db, id)?;
            let place = family.place_of(&claims).filter(|_| !is_played);
            twins.extend(family.add(id, claims, place));
        }
        Ok(twins)
    }

    fn claims(db: &Connection, id: u32) -> Result<Claims> {
        Ok(Claims::of(&games::record(db, id)?, games::notes_digest(db, id)?))
    }

    fn place_of(&self, claims: &Claims) -> Option<usize> {
        self.latest.iter().position(|Copies { tags, twins }| {
            let agrees =
                |(name, value)| tags.get::<String>(name).is_none_or(|known| known == value);
            twins.len() < MAX_TWINS && claims.tags.iter().all(agrees)
        })
    }

    /// Returns the rows that the table of twins then needs.
    fn add(&mut self, id: u32, claims: Claims, place: Option<usize>) -> Vec<Twin> {
        let Some(place) = place else {
            self.insert(id, claims, None, id);
            return Vec::new();
        };
        let first = self.latest[place].twins[0].clone();
        let new = claims.twin(id, first.original);
        self.insert(id, claims, Some(place), first.original);
        vec![first, new]
    }

    fn insert(&mut self, id: u32, claims: Claims, place: Option<usize>, original: u32) {
        self.rows.entry(claims.wording).or_default().push(id);
        self.all.insert(id);
        let twin = claims.twin(id, original);
        if let Some(copies) = place.map(|place| &mut self.latest[place]) {
            copies.tags.extend(claims.tags);
            copies.twins.push(twin);
            return;
        }
        if self.latest.len() == MAX_COMPARED {
            self.latest.pop_front();
        }
        self.latest.push_back(Copies { tags: claims.tags, twins: vec![twin] });
    }

    /// A row that nobody holds comes back only to an empty family. Being older, it could otherwise
    /// hide what someone has imported since.
    fn row_for(&self, claims: &Claims, held: &GameSet) -> Option<(u32, Novelty)> {
        let rows = self.rows.get(&claims.wording)?;
        match rows.iter().find(|&&id| held.contains(id)) {
            Some(&id) => Some((id, Novelty::Duplicate)),
            None => self.all.is_disjoint(held).then_some((rows[0], Novelty::New)),
        }
    }

    fn novelty(&self, new: &Twin, place: Option<usize>, held: &GameSet) -> Novelty {
        let twins = place.map_or(&[][..], |place| &self.latest[place].twins);
        let present = || twins.iter().filter(|twin| held.contains(twin.game));
        if present().next().is_none() {
            Novelty::New
        } else if present().any(|twin| twin.covers(new)) {
            Novelty::Duplicate
        } else if present().any(|twin| twin.has_notes_of(new)) {
            Novelty::NewTags
        } else {
            Novelty::NewAnnotations
        }
    }
}

/// Finds the twins afresh in the families of these fingerprints, and says whether there are or were any.
pub fn relate_again(db: &Connection, fingerprints: impl Iterator<Item = i64>) -> Result<bool> {
    let mut families: HashMap<_, _, RandomState> =
        fingerprints.map(|it| (it, Vec::new())).collect();
    for segment in index::segments(db)? {
        for (id, fingerprint) in segment.ids().zip(Columns::new(db, segment).fingerprints()?) {
            fingerprint
                .and_then(|it| families.get_mut(&it))
                .into_iter()
                .for_each(|ids| ids.push(id));
        }
    }
    let mut unrelate = db.prepare_cached("DELETE FROM twin WHERE game_id = ?")?;
    let mut has_twins = false;
    for ids in families.values() {
        for &id in ids {
            has_twins |= unrelate.execute([id])? > 0;
        }
        if ids.len() > 1 {
            twins::insert(db, &Family::relate(db, ids)?)?;
            has_twins = true;
        }
    }
    Ok(has_twins)
}

/// Where a new game goes.
pub enum Placement {
    /// A stored row says exactly the same.
    Stored(u32),
    /// It needs a row, and these rows in the table of twins.
    Fresh(Vec<Twin>),
}

enum Relatives {
    /// The game is the only one with its fingerprint, as is usual.
    None,
    Unread(Vec<u32>),
    Read(Box<Family>),
}

/// The families of a batch of new games. True only within one write transaction.
pub struct Duplicates(HashMap<i64, Relatives, RandomState>);

impl Duplicates {
    pub fn find(db: &Connection, games: &[NewGame]) -> Result<Self> {
        let mut families = HashMap::with_capacity_and_hasher(games.len(), RandomState::default());
        for game in games {
            let relatives = families.entry(game.fingerprint);
            relatives
                .and_modify(|it| *it = Relatives::Unread(Vec::new()))
                .or_insert(Relatives::None);
        }
        for segment in index::segments(db)? {
            for (id, fingerprint) in segment.ids().zip(Columns::new(db, segment).fingerprints()?) {
                match fingerprint.and_then(|fingerprint| families.get_mut(&fingerprint)) {
                    Some(Relatives::Unread(ids)) => ids.push(id),
                    Some(alone) => *alone = Relatives::Unread(vec![id]),
                    None => {}
                }
            }
        }
        Ok(Self(families))
    }

    /// Places a game of the batch, which gets `next_id` if it needs a row. `held` are the games that
    /// somebody holds: any other counts as gone.
    pub fn place(
        &mut self,
        db: &Connection,
        game: &NewGame,
        next_id: u32,
        held: &GameSet,
    ) -> Result<(Placement, Novelty)> {
        let mut relatives = self.0.get_mut(&game.fingerprint);
        if let Some(relatives) = &mut relatives
            && let Relatives::Unread(ids) = relatives
        {
            **relatives = Relatives::Read(Box::new(Family::load(db, ids)?));
        }
        let Some(Relatives::Read(family)) = relatives else {
            return Ok((Placement::Fresh(Vec::new()), Novelty::New));
        };
        let claims = Claims::of(&game.record, game.notes_digest());
        if let Some((id, novelty)) = family.row_for(&claims, held) {
            return Ok((Placement::Stored(id), novelty));
        }
        let place = family.place_of(&claims);
        let novelty = family.novelty(&claims.twin(next_id, next_id), place, held);
        Ok((Placement::Fresh(family.add(next_id, claims, place)), novelty))
    }
}
