//! What filters and sorts need of each game, one array per field, so that a search reads only
//! the fields that it uses.

use std::cell::OnceCell;
use std::collections::HashMap;

use app::library::LaxDate;
use foldhash::fast::RandomState;
use rules::{ByColor, Color, GameResult};
use rusqlite::Connection;

use super::{Entry, Part, Segment};
use crate::record::{RESULTS, result_code};
use crate::text::{Names, fold};
use crate::{Error, Result};

/// A game's rating and result in one number, which is all that the explorer reads.
#[derive(Debug, Clone, Copy)]
pub struct Standing(u16);

impl Standing {
    fn new(rating: Option<u16>, result: GameResult) -> Self {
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

/// A segment's columns, indexed by game offset. Those that one search may use twice are kept.
pub struct Columns<'db> {
    db: &'db Connection,
    pub segment: Segment,
    players: ByColor<OnceCell<Vec<u16>>>,
    player_names: OnceCell<Names>,
    place_names: OnceCell<Names>,
}

impl<'db> Columns<'db> {
    pub fn new(db: &'db Connection, segment: Segment) -> Self {
        let (players, player_names, place_names) = Default::default();
        Self { db, segment, players, player_names, place_names }
    }

    pub fn standings(&self) -> Result<Vec<Standing>> {
        self.read(Part::Standing, |bytes| Standing(u16::from_le_bytes(bytes)))
    }

    /// As [`LaxDate::number`].
    pub fn dates(&self) -> Result<Vec<u32>> {
        self.read(Part::Date, u32::from_le_bytes)
    }

    pub fn plies(&self) -> Result<Vec<u16>> {
        self.read(Part::Plies, u16::from_le_bytes)
    }

    /// `None` for a game that was played here or has been erased.
    pub fn fingerprints(&self) -> Result<impl Iterator<Item = Option<i64>> + use<>> {
        let column = self.read(Part::Fingerprint, i64::from_le_bytes)?;
        Ok(column.into_iter().map(|fingerprint| (fingerprint != 0).then_some(fingerprint)))
    }

    /// Ids of the `opening` table, below `limit`; zero for none.
    pub fn openings(&self, limit: usize) -> Result<Vec<u16>> {
        self.references(Part::Opening, limit)
    }

    /// Indexes into [`Self::player_names`].
    pub fn players(&self, side: Color) -> Result<&[u16]> {
        let part = side.fold_wb(Part::White, Part::Black);
        let read = || self.references(part, self.player_names()?.len());
        Ok(kept(self.players.get(side), read)?)
    }

    /// Indexes into [`Self::place_names`].
    pub fn events(&self) -> Result<Vec<u16>> {
        self.references(Part::Event, self.place_names()?.len())
    }

    /// Indexes into [`Self::place_names`].
    pub fn sites(&self) -> Result<Vec<u16>> {
        self.references(Part::Site, self.place_names()?.len())
    }

    /// In alphabetical order.
    pub fn player_names(&self) -> Result<&Names> {
        kept(&self.player_names, || self.names(Part::PlayerNames))
    }

    pub fn into_player_names(mut self) -> Result<Names> {
        self.player_names.take().map_or_else(|| self.names(Part::PlayerNames), Ok)
    }

    /// Events and sites.
    pub fn place_names(&self) -> Result<&Names> {
        kept(&self.place_names, || self.names(Part::PlaceNames))
    }

    fn names(&self, part: Part) -> Result<Names> {
        self.segment.read(self.db, part as u32, Names::decode)
    }

    fn references(&self, part: Part, limit: usize) -> Result<Vec<u16>> {
        let column = self.read(part, u16::from_le_bytes)?;
        let largest = column.iter().copied().fold(0, u16::max);
        (usize::from(largest) < limit).then_some(column).ok_or(Error::Damaged("the search index"))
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

    let standings = games().map(|(game, tags)| Standing::new(tags.rating(), game.record.result));
    column.write(Part::Standing, standings.map(|standing| standing.0.to_le_bytes()))?;
    let dates = headers.iter().map(|tags| tags.day().map_or(0, LaxDate::number));
    column.write(Part::Date, dates.map(u32::to_le_bytes))?;
    let plies = entries.iter().map(|game| game.record.moves.len().try_into().unwrap_or(u16::MAX));
    column.write(Part::Plies, plies.map(u16::to_le_bytes))?;
    let openings = entries.iter().map(|game| game.opening.map_or(0, |id| id.0));
    column.write(Part::Opening, openings.map(u16::to_le_bytes))?;
    let fingerprints = entries.iter().map(|game| game.fingerprint.unwrap_or(0));
    column.write(Part::Fingerprint, fingerprints.map(i64::to_le_bytes))?;

    let players = headers.iter().map(|tags| [tags.players.white, tags.players.black]);
    column.write_names([Part::White, Part::Black], Part::PlayerNames, players)?;
    let places = headers.iter().map(|tags| [tags.event, tags.site]);
    column.write_names([Part::Event, Part::Site], Part::PlaceNames, places)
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
        list: Part,
        values: impl Iterator<Item = [&'a str; 2]>,
    ) -> Result<()> {
        let mut spellings = HashMap::with_hasher(RandomState::default());
        let mut folded = Vec::new();
        let mut number = |spelling| {
            *spellings.entry(spelling).or_insert_with(|| {
                folded.push(fold(spelling));
                folded.len() - 1
            })
        };
        let numbers: Vec<[usize; 2]> = values.map(|pair| pair.map(&mut number)).collect();

        let mut in_order: Vec<(&String, usize)> = folded.iter().zip(0..).collect();
        in_order.sort_unstable();
        let (mut sorted, mut places) = (Vec::new(), vec![0; folded.len()]);
        for same in in_order.chunk_by(|a, b| a.0 == b.0) {
            same.iter().for_each(|&(_, number)| places[number] = sorted.len() as u16);
            sorted.push(same[0].0);
        }
        for (side, part) in columns.into_iter().enumerate() {
            self.write(part, numbers.iter().map(|pair| places[pair[side]].to_le_bytes()))?;
        }
        self.segment.write(self.db, list as u32, &Names::from_iter(sorted).encode())
    }
}
