//! One page of a sorted list, found without sorting the rest.

use std::iter;
use std::ops::Range;

use app::library::{Filter, Order, Page, Sort};
use rules::Color;

use super::{Matches, Search, look_up};
use crate::holdings::View;
use crate::text::Names;
use crate::{Library, Result, games};

impl Library {
    /// Games that tie in the sort are in the order they were added, or its reverse.
    pub fn page(&self, filter: &Filter) -> Result<Page> {
        self.read(|db| {
            let search = Search::new(db, filter, View::Listed)?;
            let found: Vec<Matches> = search.run()?.collect::<Result<_>>()?;
            let sizes = found.iter().map(|matches| matches.mask.iter().filter(|&&is| is).count());
            let total: usize = sizes.sum();
            let mut page = Page { total: total as u32, ..Page::default() };
            if total == 0 {
                return Ok(page);
            }

            page.index = filter.page.min(page.count() - 1);
            let start = page.index as usize * Page::ROWS as usize;
            let end = total.min(start + Page::ROWS as usize);
            let ids = match filter.order {
                Order::Ascending => ranked(&found, filter.sort, start..end)?,
                Order::Descending => {
                    let ascending = ranked(&found, filter.sort, total - end..total - start)?;
                    ascending.into_iter().rev().collect()
                }
            };
            page.rows = ids.into_iter().map(|id| games::row(db, id)).collect::<Result<_>>()?;
            Ok(page)
        })
    }
}

/// The games that have these ranks in ascending order. There is at least one.
fn ranked(found: &[Matches], sort: Sort, ranks: Range<usize>) -> Result<Vec<u32>> {
    let keys = match sort {
        Sort::Added => {
            let ids = found.iter().flat_map(Matches::ids);
            return Ok(ids.skip(ranks.start).take(ranks.len()).collect());
        }
        Sort::White => return ranked_by_name(found, Color::White, ranks),
        Sort::Black => return ranked_by_name(found, Color::Black, ranks),
        Sort::Date => |matches: &Matches| matches.columns.dates(),
        Sort::Rating => |matches: &Matches| {
            Ok(matches.columns.standings()?.iter().map(|game| game.rating().into()).collect())
        },
        Sort::Length => {
            |matches: &Matches| Ok(matches.columns.plies()?.into_iter().map(u32::from).collect())
        }
    };
    let mut keyed = Vec::with_capacity(found.iter().map(|matches| matches.mask.len()).sum());
    for matches in found {
        let games = iter::zip(keys(matches)?, matches.columns.segment.ids());
        keyed.extend(matches.pick(games).map(|(key, id)| u64::from(key) << 32 | u64::from(id)));
    }
    Ok(window(&mut keyed, ranks).iter().map(|&keyed| keyed as u32).collect())
}

/// The part of `items` that sorting would put at `ranks`.
fn window<T: Ord>(items: &mut [T], ranks: Range<usize>) -> &[T] {
    items.select_nth_unstable(ranks.end - 1);
    items[..ranks.end].select_nth_unstable(ranks.start);
    items[ranks.clone()].sort_unstable();
    &items[ranks]
}

/// Each segment numbers its names alphabetically but on its own. So this finds the first and the
/// last name of the page by bisection, and compares only the games between them.
fn ranked_by_name(found: &[Matches], side: Color, ranks: Range<usize>) -> Result<Vec<u32>> {
    let rolls: Vec<Roll> =
        found.iter().map(|matches| Roll::new(matches, side)).collect::<Result<_>>()?;
    let (first, last) = (name_at(&rolls, ranks.start), name_at(&rolls, ranks.end - 1));

    let mut names: Vec<&[u8]> = Vec::new();
    for roll in &rolls {
        names.extend(roll.between(first, last).map(|name| roll.names.get(name)));
    }
    names.sort_unstable();
    names.dedup();

    let mut keyed = Vec::new();
    for (roll, matches) in iter::zip(&rolls, found) {
        let mut places = vec![None; roll.names.len()];
        for name in roll.between(first, last) {
            places[name] = names.binary_search(&roll.names.get(name)).ok().map(|at| at as u32);
        }
        if places.iter().any(Option::is_some) {
            let column = look_up(&places, matches.columns.players(side)?);
            let games = matches.pick(column.zip(matches.columns.segment.ids()));
            keyed.extend(games.filter_map(|(place, id)| Some((place?, id))));
        }
    }
    let before = games_before(&rolls, first);
    let ranks = ranks.start - before..ranks.end - before;
    Ok(window(&mut keyed, ranks).iter().map(|&(_, id)| id).collect())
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
    rolls.iter().map(|roll| usize::from(in_roll(roll))).sum()
}

/// One segment's players, with the number of games found for the names before each.
struct Roll<'a> {
    names: &'a Names,
    before: Vec<u16>,
}

impl<'a> Roll<'a> {
    fn new(matches: &'a Matches, side: Color) -> Result<Self> {
        let names = matches.columns.player_names()?;
        let mut before = vec![0; names.len() + 1];
        for (&name, &found) in iter::zip(matches.columns.players(side)?, &matches.mask) {
            before[usize::from(name) + 1] += u16::from(found);
        }
        for name in 1..before.len() {
            before[name] += before[name - 1];
        }
        Ok(Self { names, before })
    }

    /// The names from `first` to `last` that have games.
    fn between(&self, first: &[u8], last: &[u8]) -> impl Iterator<Item = usize> {
        let start = self.names.count_while(|name| name < first);
        let end = self.names.count_while(|name| name <= last);
        (start..end).filter(|&name| self.before[name] < self.before[name + 1])
    }
}
