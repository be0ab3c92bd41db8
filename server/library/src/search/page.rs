//! One page of a sorted list, found without sorting the rest: count the games by key, find the
//! keys that the page begins and ends with, and sort only the games between them.

use std::iter;
use std::ops::Range;
use std::time::{Duration, Instant};

use app::library::{Excerpt, Filter, GameRow, Order, Page, Sort};
use rules::Color;
use rusqlite::Connection;

use super::{Matches, Search, resolve};
use crate::holdings::{GameSet, View};
use crate::index::{self, Columns, NameList, Reference, Segment};
use crate::query::Names;
use crate::{Library, Result, games, order};

/// Numeric keys are counted in fewer classes than this.
const MAX_CLASSES: u32 = 1 << 16;

/// How often a search that reads the games tells what it has found.
const REPORT_EVERY: Duration = Duration::from_millis(150);

impl Library {
    /// Games that tie in the sort are in the order they were added, or its reverse.
    pub fn page(&self, filter: &Filter) -> Result<Page> {
        self.page_in_steps(filter, |_| true)
    }

    /// Like [`Self::page`]. If that takes a while, `report` is given the page as it stands now and then,
    /// and can stop the search there by returning false.
    pub fn page_in_steps(
        &self,
        filter: &Filter,
        mut report: impl FnMut(&Page) -> bool,
    ) -> Result<Page> {
        self.read(|db| {
            let search = Search::new(db, filter, View::Listed)?;
            let mut segments = index::segments(db)?;
            // The games that head the usual list are looked at first.
            if filter.order == Order::Descending {
                segments.reverse();
            }
            let (mut found, mut reported) = (Vec::<Keyed>::new(), Instant::now());
            for (done, &segment) in segments.iter().enumerate() {
                if filter.reads_games() && reported.elapsed() >= REPORT_EVERY {
                    let searched = Some((100 * done / segments.len()) as u8);
                    let page = Page { searched, ..search.page_of(&found)? };
                    if !report(&page) {
                        return Ok(page);
                    }
                    reported = Instant::now();
                }
                let columns = Columns::new(db, segment);
                let games = search.games(&columns)?;
                if !games.is_empty() {
                    let at = if filter.order == Order::Descending { 0 } else { found.len() };
                    found.insert(at, Keyed::new(Matches { columns, games }, filter.sort)?);
                }
            }
            search.page_of(&found)
        })
    }
}

/// The games of an excerpt, in its order.
pub fn in_order(db: &Connection, Excerpt { selection, view }: &Excerpt) -> Result<Vec<u32>> {
    let &Filter { collection, sort, order, .. } = view;
    let filter = Filter { collection, sort, order, ..Filter::default() };
    let search =
        Search { visible: resolve(db, selection)?, ..Search::new(db, &filter, View::Held)? };
    let found = search.run()?.map(|matches| Keyed::new(matches?, sort));
    let found: Vec<_> = found.collect::<Result<_>>()?;
    search.ranked(&found, 0..total(&found))
}

fn total(found: &[Keyed]) -> usize {
    found.iter().map(|keyed| keyed.games.len()).sum()
}

impl Search<'_> {
    fn page_of(&self, found: &[Keyed]) -> Result<Page> {
        let mut page = Page { total: total(found) as u32, ..Page::default() };
        page.index = self.filter.page.min(page.count() - 1);
        let start = page.index as usize * Page::ROWS as usize;
        let ids = self.ranked(found, start..total(found).min(start + Page::ROWS as usize))?;
        let row = |id| Ok(GameRow { found: self.place(id)?, ..games::row(self.db, id)? });
        page.rows = ids.into_iter().map(row).collect::<Result<_>>()?;
        Ok(page)
    }

    /// The games that have these ranks in the filter's order.
    fn ranked(&self, found: &[Keyed], ranks: Range<usize>) -> Result<Vec<u32>> {
        let &Filter { collection, sort, order, .. } = self.filter;
        let (total, is_reversed) = (total(found), order == Order::Descending);
        let ranks = if is_reversed { total - ranks.end..total - ranks.start } else { ranks };
        let mut ids = match (sort, collection) {
            _ if ranks.is_empty() => Vec::new(),
            (Sort::Collection, Some(id)) => {
                let games = GameSet::from_iter(ranked_by_id(found, 0..total));
                order::sorted(self.db, id, games)?.drain(ranks).collect()
            }
            (Sort::Added | Sort::Collection, _) => ranked_by_id(found, ranks),
            (Sort::White | Sort::Black, _) => ranked_by_name(found, ranks),
            (Sort::Date | Sort::Rating | Sort::Length, _) => ranked_by_number(found, ranks),
        };
        if is_reversed {
            ids.reverse();
        }
        Ok(ids)
    }
}

/// The games found in one segment, and what to sort each of them by.
struct Keyed {
    segment: Segment,
    games: Vec<u16>,
    keys: Vec<u32>,
    /// What the keys refer to in a sort by name.
    names: Names,
}

impl Keyed {
    fn new(Matches { columns, games }: Matches, sort: Sort) -> Result<Self> {
        fn pick<T: Copy>(column: &[T], games: &[u16], key: impl Fn(T) -> u32) -> Vec<u32> {
            games.iter().map(|&game| key(column[usize::from(game)])).collect()
        }
        let by_name = |side| -> Result<_> {
            let names = columns.names(NameList::Players)?;
            Ok(pick(columns.references(Reference::Player(side), names.len())?, &games, u32::from))
        };
        let keys = match sort {
            Sort::Added | Sort::Collection => Vec::new(),
            Sort::Date => pick(&columns.dates()?, &games, u32::from),
            Sort::White => by_name(Color::White)?,
            Sort::Black => by_name(Color::Black)?,
            Sort::Rating => pick(columns.outcomes()?, &games, |game| game.rating().into()),
            Sort::Length => pick(&columns.plies()?, &games, u32::from),
        };
        let segment = columns.segment;
        let names = match sort {
            Sort::White | Sort::Black => columns.into_names(NameList::Players)?,
            _ => Names::new(),
        };
        Ok(Self { segment, games, keys, names })
    }

    /// The key and id of each game whose key is in the range.
    fn within(&self, keys: Range<u32>) -> impl Iterator<Item = (u32, u32)> {
        // One comparison, and so one branch that is nearly always not taken.
        let is_within = move |key: u32| key.wrapping_sub(keys.start) < keys.end - keys.start;
        let games = iter::zip(&self.keys, &self.games).filter(move |(key, _)| is_within(**key));
        games.map(|(&key, &game)| (key, self.segment.id(game)))
    }
}

/// Like the other `ranked_by` functions, gives the games that have these ranks in ascending
/// order. There is at least one.
fn ranked_by_id(found: &[Keyed], ranks: Range<usize>) -> Vec<u32> {
    let ids = found.iter().flat_map(|keyed| keyed.games.iter().map(|&game| keyed.segment.id(game)));
    ids.skip(ranks.start).take(ranks.len()).collect()
}

fn ranked_by_number(found: &[Keyed], ranks: Range<usize>) -> Vec<u32> {
    let keys = || found.iter().flat_map(|keyed| &keyed.keys);
    let all_bits = keys().fold(0, |bits, key| bits | key);
    let shift = u32::BITS - (all_bits / MAX_CLASSES).leading_zeros();
    let mut before = vec![0; (all_bits >> shift) as usize + 2];
    keys().for_each(|key| before[(key >> shift) as usize + 1] += 1);
    accumulate(&mut before);

    let class_at = |rank| before.partition_point(|&games| games as usize <= rank) - 1;
    let (first, last) = (class_at(ranks.start), class_at(ranks.end - 1));
    let wanted = (first as u32) << shift..(last as u32 + 1) << shift;
    let mut near = Vec::new();
    found.iter().flat_map(|keyed| keyed.within(wanted.clone())).for_each(|game| near.push(game));
    window(near, before[first] as usize, ranks)
}

/// Each segment numbers its names alphabetically but on its own, so the first and the last name
/// of the page are found by bisection.
fn ranked_by_name(found: &[Keyed], ranks: Range<usize>) -> Vec<u32> {
    let rolls: Vec<Roll> = found.iter().map(Roll::new).collect();
    let (first, last) = (name_at(&rolls, ranks.start), name_at(&rolls, ranks.end - 1));
    let mut near = Vec::new();
    for keyed @ Keyed { names, .. } in found {
        let start = names.count_while(|name| name < first) as u32;
        let end = names.count_while(|name| name <= last) as u32;
        if start < end {
            keyed
                .within(start..end)
                .for_each(|(name, id)| near.push((names.get(name as usize), id)));
        }
    }
    window(near, games_before(&rolls, first), ranks)
}

/// The ids at `ranks`, given some keys and ids and the number of games that precede them.
fn window<K: Ord>(mut games: Vec<(K, u32)>, before: usize, ranks: Range<usize>) -> Vec<u32> {
    let (start, end) = (ranks.start - before, ranks.end - before);
    games.select_nth_unstable(end - 1);
    games[..end].select_nth_unstable(start);
    games[start..end].sort_unstable();
    games[start..end].iter().map(|&(_, id)| id).collect()
}

/// Turns counts into running totals.
fn accumulate(counts: &mut [u32]) {
    counts.iter_mut().fold(0, |total, count| {
        *count += total;
        *count
    });
}

/// The name of the game that has this rank: the last one with no more games before it.
fn name_at<'a>(rolls: &[Roll<'a>], rank: usize) -> &'a [u8] {
    let (mut best, mut too_late): (&[u8], Option<&[u8]>) = (b"", None);
    for roll in rolls {
        let mut open = roll.names.count_while(|name| name <= best)
            ..roll.names.count_while(|name| too_late.is_none_or(|late| name < late));
        while !open.is_empty() {
            let middle = open.start.midpoint(open.end);
            let name = roll.names.get(middle);
            if games_before(rolls, name) <= rank {
                (best, open.start) = (name, middle + 1);
            } else {
                (too_late, open.end) = (Some(name), middle);
            }
        }
    }
    best
}

fn games_before(rolls: &[Roll], name: &[u8]) -> usize {
    let in_roll = |roll: &Roll| roll.before[roll.names.count_while(|other| other < name)];
    rolls.iter().map(|roll| in_roll(roll) as usize).sum()
}

/// One segment's players, with the number of games found for the names before each.
struct Roll<'a> {
    names: &'a Names,
    before: Vec<u32>,
}

impl<'a> Roll<'a> {
    fn new(Keyed { keys, names, .. }: &'a Keyed) -> Self {
        let mut before = vec![0; names.len() + 1];
        keys.iter().for_each(|&name| before[name as usize + 1] += 1);
        accumulate(&mut before);
        Self { names, before }
    }
}
