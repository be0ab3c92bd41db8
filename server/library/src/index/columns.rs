//! What filters and sorts need of each game, one array per field, so that a search reads only
//! the fields that it uses.

use std::cell::OnceCell;
use std::collections::HashMap;

use app::library::LaxDate;
use foldhash::fast::RandomState;
use rules::{Color, GameResult};
use rusqlite::Connection;

use super::{DAMAGED, Entry, Part, Segment};
use crate::query::{Found, Initials, Names, Query, initials};
use crate::record::{RESULTS, result_code};
use crate::{Result, names};

/// A game's rating and result in one number, which is all that the explorer reads.
#[derive(Debug, Clone, Copy)]
pub struct RatedOutcome(pub(super) u16);

impl RatedOutcome {
    pub(super) fn new(rating: Option<u16>, result: GameResult) -> Self {
        Self(rating.unwrap_or(0) << 2 | u16::from(result_code(result)))
    }

    /// Zero if it is unknown.
    pub fn rating(self) -> u16 {
        self.0 >> 2
    }

    /// An index into [`RESULTS`].
    pub fn result_code(self) -> usize {
        usize::from(self.0) % RESULTS.len()
    }
}

/// One of a segment's two sorted lists of folded names.
#[derive(Debug, Clone, Copy)]
pub enum NameList {
    Players,
    /// Events and sites.
    Places,
}

impl NameList {
    /// Where its text and its initials are.
    const fn parts(self) -> (Part, Part) {
        match self {
            Self::Players => (Part::PlayerNames, Part::PlayerInitials),
            Self::Places => (Part::PlaceNames, Part::PlaceInitials),
        }
    }
}

/// A column whose values are places in a list.
#[derive(Debug, Clone, Copy)]
pub enum Reference {
    /// Into [`NameList::Players`].
    Player(Color),
    /// Into [`NameList::Places`].
    Event,
    Site,
    /// Ids of the `opening` table; zero for none.
    Opening,
}

/// A segment's columns, indexed by game offset. Those that one search may use twice are kept.
pub struct Columns<'db> {
    db: &'db Connection,
    pub segment: Segment,
    outcomes: OnceCell<Vec<RatedOutcome>>,
    /// Each with its largest value.
    references: [OnceCell<(Vec<u16>, u16)>; 5],
    names: [OnceCell<Names>; 2],
    initials: [OnceCell<Vec<Initials>>; 2],
}

impl<'db> Columns<'db> {
    pub fn new(db: &'db Connection, segment: Segment) -> Self {
        let (outcomes, references, names, initials) = Default::default();
        Self { db, segment, outcomes, references, names, initials }
    }

    pub fn outcomes(&self) -> Result<&[RatedOutcome]> {
        let read =
            || self.read(Part::RatedOutcome, |bytes| RatedOutcome(u16::from_le_bytes(bytes)));
        Ok(kept(&self.outcomes, read)?)
    }

    /// As [`LaxDate::number`].
    pub fn dates(&self) -> Result<Vec<u32>> {
        self.read(Part::Date, u32::from_le_bytes)
    }

    pub fn plies(&self) -> Result<Vec<u16>> {
        self.read(Part::Plies, u16::from_le_bytes)
    }

    /// What each game takes on the disk.
    pub fn sizes(&self) -> Result<Vec<u32>> {
        self.read(Part::Size, u32::from_le_bytes)
    }

    /// `None` for a game that has been erased.
    pub fn fingerprints(&self) -> Result<impl Iterator<Item = Option<i64>> + use<>> {
        let column = self.read(Part::Fingerprint, i64::from_le_bytes)?;
        Ok(column.into_iter().map(|fingerprint| (fingerprint != 0).then_some(fingerprint)))
    }

    /// A column whose values are all below `list_len`.
    pub fn references(&self, column: Reference, list_len: usize) -> Result<&[u16]> {
        let (place, part) = match column {
            Reference::Player(Color::White) => (0, Part::White),
            Reference::Player(Color::Black) => (1, Part::Black),
            Reference::Event => (2, Part::Event),
            Reference::Site => (3, Part::Site),
            Reference::Opening => (4, Part::Opening),
        };
        let (values, largest) = kept(&self.references[place], || {
            let values = self.read(part, u16::from_le_bytes)?;
            let largest = values.iter().copied().fold(0, u16::max);
            Ok((values, largest))
        })?;
        (usize::from(*largest) < list_len).then_some(&values[..]).ok_or(DAMAGED)
    }

    /// White's and Black's [`Self::references`].
    pub fn players(&self, list_len: usize) -> Result<[&[u16]; 2]> {
        let side = |side| self.references(Reference::Player(side), list_len);
        Ok([side(Color::White)?, side(Color::Black)?])
    }

    pub fn names(&self, list: NameList) -> Result<&Names> {
        kept(&self.names[list as usize], || self.read_names(list))
    }

    pub fn into_names(mut self, list: NameList) -> Result<Names> {
        self.names[list as usize].take().map_or_else(|| self.read_names(list), Ok)
    }

    /// Which of the query's words each name of the list has.
    pub fn find(&self, list: NameList, query: &Query) -> Result<Vec<Found>> {
        let read_initials = || {
            self.segment.read(self.db, list.parts().1 as u32, |bytes| {
                Some(bytes.as_chunks().0.iter().copied().map(Initials::from_le_bytes).collect())
            })
        };
        let initials = || kept(&self.initials[list as usize], read_initials).map(Vec::as_slice);
        query.find_in_stored(|| self.names(list), initials)
    }

    fn read_names(&self, list: NameList) -> Result<Names> {
        self.segment.read(self.db, list.parts().0 as u32, Names::decode)
    }

    fn read<const N: usize, T>(&self, part: Part, value: impl Fn([u8; N]) -> T) -> Result<Vec<T>> {
        self.segment.read(self.db, part as u32, |bytes| {
            let whole = bytes.len() == N * self.segment.span as usize;
            whole.then(|| bytes.as_chunks().0.iter().copied().map(value).collect())
        })
    }
}

fn kept<T>(cell: &OnceCell<T>, read: impl FnOnce() -> Result<T>) -> Result<&T> {
    match cell.get() {
        Some(value) => Ok(value),
        None => read().map(|value| cell.get_or_init(|| value)),
    }
}

pub fn write(db: &Connection, segment: Segment, entries: &[Entry]) -> Result<()> {
    let headers: Vec<_> = entries.iter().map(|entry| entry.record.tags.header()).collect();
    let games = || entries.iter().zip(&headers);
    let column = Writer { db, segment, entries };

    let outcomes = games().map(|(game, tags)| RatedOutcome::new(tags.rating(), game.record.result));
    column.write(Part::RatedOutcome, outcomes.map(|outcome| outcome.0.to_le_bytes()))?;
    let dates = headers.iter().map(|tags| tags.day().map_or(0, LaxDate::number));
    column.write(Part::Date, dates.map(u32::to_le_bytes))?;
    let plies = entries.iter().map(|game| game.record.moves.len().try_into().unwrap_or(u16::MAX));
    column.write(Part::Plies, plies.map(u16::to_le_bytes))?;
    let openings = entries.iter().map(|game| game.opening.map_or(0, |id| id.0));
    column.write(Part::Opening, openings.map(u16::to_le_bytes))?;
    column.write(Part::Fingerprint, entries.iter().map(|game| game.fingerprint.to_le_bytes()))?;
    column.write(Part::Size, entries.iter().map(|game| game.bytes.to_le_bytes()))?;

    let players = headers.iter().map(|tags| [tags.players.white, tags.players.black]);
    column.write_names([Part::White, Part::Black], NameList::Players, players)?;
    let places = headers.iter().map(|tags| [tags.event, tags.site]);
    column.write_names([Part::Event, Part::Site], NameList::Places, places)
}

struct Writer<'a> {
    db: &'a Connection,
    segment: Segment,
    entries: &'a [Entry],
}

impl Writer<'_> {
    /// Writes a value for each entry, and zeros for the erased games between them.
    fn write<const N: usize>(
        &self,
        part: Part,
        values: impl Iterator<Item = [u8; N]>,
    ) -> Result<()> {
        let mut column = vec![[0; N]; self.segment.span as usize];
        for (entry, value) in self.entries.iter().zip(values) {
            column[(entry.id - self.segment.first) as usize] = value;
        }
        self.segment.write(self.db, part as u32, column.as_flattened())
    }

    /// Writes two columns that refer to one sorted list of folded names.
    fn write_names<'a>(
        &self,
        columns: [Part; 2],
        list: NameList,
        values: impl Iterator<Item = [&'a str; 2]>,
    ) -> Result<()> {
        let mut spellings =
            HashMap::with_capacity_and_hasher(self.entries.len() / 2, RandomState::default());
        let mut folded = Vec::new();
        let mut number = |spelling| {
            *spellings.entry(spelling).or_insert_with(|| {
                folded.push(names::entry(spelling));
                folded.len() - 1
            })
        };
        let numbers: Vec<[usize; 2]> = values.map(|pair| pair.map(&mut number)).collect();

        let mut in_order: Vec<(&String, usize)> = folded.iter().zip(0..).collect();
        in_order.sort_unstable();
        let (mut sorted, mut places) = (Vec::<&str>::new(), vec![0; folded.len()]);
        for same in in_order.chunk_by(|a, b| a.0 == b.0) {
            same.iter().for_each(|&(_, number)| places[number] = sorted.len() as u16);
            sorted.push(same[0].0);
        }
        for (side, part) in columns.into_iter().enumerate() {
            self.write(part, numbers.iter().map(|pair| places[pair[side]].to_le_bytes()))?;
        }
        write_list(self.db, self.segment, list, &sorted)
    }
}

pub(super) fn write_list(
    db: &Connection,
    segment: Segment,
    list: NameList,
    sorted: &[&str],
) -> Result<()> {
    let (text, letters) = list.parts();
    let bits: Vec<_> = sorted.iter().map(|name| initials(name).to_le_bytes()).collect();
    segment.write(db, letters as u32, bits.as_flattened())?;
    segment.write(db, text as u32, &Names::from_iter(sorted).encode())
}
