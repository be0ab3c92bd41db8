//! Bringing a segment's columns up to date with games whose tags have changed. Its positions and
//! material stay true, since their moves have not.

use app::library::LaxDate;
use rules::Color;
use rusqlite::Connection;

use super::columns::{RatedOutcome, write_list};
use super::{Columns, DAMAGED, NameList, Part, Reference, Segment, segments};
use crate::record::NewGame;
use crate::tags::Header;
use crate::{Result, names};

/// `games` are in the order of their ids.
pub fn patch(db: &Connection, games: &[(u32, NewGame)]) -> Result<()> {
    for segment in segments(db)? {
        let from = |id| games.partition_point(|(other, _)| *other < id);
        let games = &games[from(segment.ids().start)..from(segment.ids().end)];
        if !games.is_empty() {
            let headers = games.iter().map(|(_, game)| game.record.tags.header()).collect();
            Patch { db, segment, games, headers }.apply()?;
        }
    }
    Ok(())
}

struct Patch<'a> {
    db: &'a Connection,
    segment: Segment,
    games: &'a [(u32, NewGame)],
    headers: Vec<Header<'a>>,
}

impl Patch<'_> {
    fn apply(&self) -> Result<()> {
        let has_new_outcomes = self.column(Part::RatedOutcome, |game, tags| {
            RatedOutcome::new(tags.rating(), game.record.result).0.to_le_bytes()
        })?;
        let has_new_dates =
            self.column(Part::Date, |_, tags| tags.day().map_or(0, LaxDate::number).to_le_bytes())?;
        if has_new_outcomes || has_new_dates {
            let outdate = "UPDATE segment SET counted_digest = NULL WHERE first_game_id = ?";
            self.db.execute(outdate, [self.segment.first])?;
        }
        self.column(Part::Fingerprint, |game, _| game.fingerprint.to_le_bytes())?;
        self.column(Part::Size, |game, _| game.stored_bytes().to_le_bytes())?;
        let players = [
            (Reference::Player(Color::White), Part::White),
            (Reference::Player(Color::Black), Part::Black),
        ];
        self.names(NameList::Players, players, |tags| [tags.players.white, tags.players.black])?;
        let places = [(Reference::Event, Part::Event), (Reference::Site, Part::Site)];
        self.names(NameList::Places, places, |tags| [tags.event, tags.site])
    }

    fn offsets(&self) -> impl Iterator<Item = usize> {
        self.games.iter().map(|(id, _)| (id - self.segment.first) as usize)
    }

    /// Says whether it changed.
    fn column<const N: usize>(
        &self,
        part: Part,
        value: impl Fn(&NewGame, &Header) -> [u8; N],
    ) -> Result<bool> {
        let old = self.segment.read(self.db, part as u32, |bytes| Some(bytes.to_vec()))?;
        let mut new = old.clone();
        for (offset, ((_, game), tags)) in self.offsets().zip(self.games.iter().zip(&self.headers))
        {
            *new.as_chunks_mut().0.get_mut(offset).ok_or(DAMAGED)? = value(game, tags);
        }
        if new == old {
            Ok(false)
        } else {
            self.segment.write(self.db, part as u32, &new).map(|()| true)
        }
    }

    /// Makes the list afresh from the names that are still in use.
    fn names(
        &self,
        list: NameList,
        columns: [(Reference, Part); 2],
        values: for<'h> fn(&Header<'h>) -> [&'h str; 2],
    ) -> Result<()> {
        let stored = Columns::new(self.db, self.segment);
        let known = stored.names(list)?;
        let text = |place| str::from_utf8(known.get(place)).or(Err(DAMAGED));
        let mut all: Vec<_> = (0..known.len()).map(text).collect::<Result<_>>()?;
        let read = |(column, _)| {
            let places = stored.references(column, known.len())?;
            Ok(places.iter().copied().map(usize::from).collect::<Vec<_>>())
        };
        let [first, second]: [Result<_>; 2] = columns.map(read);
        let mut places = [first?, second?];

        let entries: Vec<_> =
            self.headers.iter().map(|tags| values(tags).map(names::entry)).collect();
        for (offset, pair) in self.offsets().zip(&entries) {
            for (column, entry) in places.iter_mut().zip(pair) {
                if all[column[offset]] != entry {
                    column[offset] = all.len();
                    all.push(entry);
                }
            }
        }
        if all.len() == known.len() {
            return Ok(());
        }

        let mut is_used = vec![false; all.len()];
        places.iter().flatten().for_each(|&place| is_used[place] = true);
        let mut in_order: Vec<_> = (0..all.len()).filter(|&place| is_used[place]).collect();
        // Nearly all are in order already, which this sort is quick to see.
        in_order.sort_by_key(|&place| all[place]);
        let (mut sorted, mut moved) = (Vec::new(), vec![0; all.len()]);
        for same in in_order.chunk_by(|&a, &b| all[a] == all[b]) {
            same.iter().for_each(|&place| moved[place] = sorted.len() as u16);
            sorted.push(all[same[0]]);
        }
        for (column, (_, part)) in places.iter().zip(columns) {
            let bytes: Vec<_> = column.iter().map(|&place| moved[place].to_le_bytes()).collect();
            self.segment.write(self.db, part as u32, bytes.as_flattened())?;
        }
        write_list(self.db, self.segment, list, &sorted)
    }
}
