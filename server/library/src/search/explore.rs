use std::collections::BTreeMap;
use std::mem;

use app::library::{Exploration, ExploredMove, Filter, LaxDate, Scope, Tally};
use rules::{GameResult, Position};

use super::Search;
use super::variations::Variations;
use crate::holdings::View;
use crate::index::{self, Columns, Continuation};
use crate::moves::{MoveCode, PositionKey};
use crate::record::{RESULTS, result_code};
use crate::{Library, Result, games};

const TOP_GAMES: usize = 5;

impl Library {
    /// What the games in `scope` played in `position`.
    pub fn explore(&self, position: &Position, scope: &Scope) -> Result<Exploration> {
        let (key, filter) = (PositionKey::of(position), Filter::from(scope.clone()));
        self.read(|db| {
            let mut counts = Counts::default();
            // Of the copies of a game, the one that is counted may be the one without the variations.
            let view = if scope.variations { View::Listed } else { View::Counted };
            let (search, mut variations) = (Search::new(db, &filter, view)?, Variations::default());
            for segment in index::segments(db)? {
                if search.visible.range_cardinality(segment.ids()) == 0 {
                    continue;
                }
                let mut continuations = segment.continuations(db, key)?;
                if scope.variations {
                    variations.add(&search, segment, key, &mut continuations)?;
                }
                if !continuations.is_empty() {
                    let columns = Columns::new(db, segment);
                    counts.add(&columns, &in_scope(&search, &columns)?, &continuations)?;
                }
            }
            let best = counts.best.iter().filter(|&&(_, id)| id != 0);
            Ok(Exploration {
                tally: tally(counts.games),
                moves: explored_moves(position, counts.moves),
                top_games: best.map(|&(_, id)| games::row(db, id)).collect::<Result<_>>()?,
            })
        })
    }
}

/// Whether each game of a segment is in a scope's search.
fn in_scope(search: &Search, columns: &Columns) -> Result<Vec<bool>> {
    let mut mask = vec![false; columns.segment.ids().len()];
    if search.filter.narrows() {
        search.games(columns)?.into_iter().for_each(|game| mask[usize::from(game)] = true);
    } else {
        let runs = columns.segment.runs(&search.visible);
        runs.for_each(|run| mask[run.start.into()..run.end.into()].fill(true));
    }
    Ok(mask)
}

/// A count for each of [`RESULTS`].
type ByResult = [u32; RESULTS.len()];

/// The games that played one move.
#[derive(Clone, Copy)]
struct Played {
    results: ByResult,
    rating_sum: u64,
    rated: u64,
    /// As [`LaxDate::number`], the first less one so that an unknown date wraps round to the largest.
    before_first: u32,
    last: u32,
}

impl Default for Played {
    fn default() -> Self {
        Self {
            results: ByResult::default(),
            rating_sum: 0,
            rated: 0,
            before_first: u32::MAX,
            last: 0,
        }
    }
}

impl Played {
    fn note(&mut self, rating: u16, date: u32) {
        self.rating_sum += u64::from(rating);
        self.rated += u64::from(rating > 0);
        self.before_first = self.before_first.min(date.wrapping_sub(1));
        self.last = self.last.max(date);
    }
}

#[derive(Default)]
struct Counts {
    games: ByResult,
    moves: BTreeMap<MoveCode, Played>,
    /// Rating and id, best first. No game has the id 0.
    best: [(u16, u32); TOP_GAMES],
}

impl Counts {
    fn add(&mut self, columns: &Columns, in_scope: &[bool], found: &[Continuation]) -> Result<()> {
        let (outcomes, dates) = (columns.outcomes()?, columns.dates()?);
        let mut uncounted = in_scope.to_vec();
        let mut in_segment = Lanes::default();
        for Continuation { next, games } in found {
            let mut for_move = Lanes::default();
            let mut played = self.moves.get(next).copied().unwrap_or_default();
            for &game in games.iter().filter(|&&game| in_scope[usize::from(game)]) {
                let outcome = outcomes[usize::from(game)];
                let is_new = mem::take(&mut uncounted[usize::from(game)]);
                played.note(outcome.rating(), dates[usize::from(game)]);
                for_move.count(outcome.result_code(), true);
                in_segment.count(outcome.result_code(), is_new);
                if outcome.rating() >= self.best[TOP_GAMES - 1].0 && is_new {
                    self.nominate((outcome.rating(), columns.segment.id(game)));
                }
            }
            for_move.add_to(&mut played.results);
            self.moves.insert(*next, played);
        }
        in_segment.add_to(&mut self.games);
        Ok(())
    }

    fn nominate(&mut self, game: (u16, u32)) {
        if let Some(place) = self.best.iter().position(|&other| other < game) {
            self.best[place..].rotate_right(1);
            self.best[place] = game;
        }
    }
}

/// One segment's [`ByResult`] in one register, sixteen bits to a result: the explorer's inner
/// loop counts half a million games for a popular position.
#[derive(Default, Clone, Copy)]
struct Lanes(u64);

impl Lanes {
    fn count(&mut self, result_code: usize, counts: bool) {
        self.0 += u64::from(counts) << (16 * result_code);
    }

    fn add_to(self, totals: &mut ByResult) {
        for (result_code, total) in totals.iter_mut().enumerate() {
            *total += u32::from((self.0 >> (16 * result_code)) as u16);
        }
    }
}

fn tally(counts: ByResult) -> Tally {
    let count = |result| counts[usize::from(result_code(result))];
    Tally {
        games: counts.iter().sum(),
        white: count(GameResult::WhiteWins),
        draws: count(GameResult::Draw),
        black: count(GameResult::BlackWins),
    }
}

fn explored_moves(position: &Position, counts: BTreeMap<MoveCode, Played>) -> Vec<ExploredMove> {
    let explored = counts.into_iter().filter_map(|(code, counts)| {
        let played = code.in_position(position)?;
        let (san, uci) = (position.san(played), position.uci(played));
        Some(ExploredMove {
            san,
            uci,
            tally: tally(counts.results),
            rating: (counts.rating_sum + counts.rated / 2)
                .checked_div(counts.rated)
                .map(|mean| mean as u16),
            first: LaxDate::from_number(counts.before_first.wrapping_add(1)),
            last: LaxDate::from_number(counts.last),
        })
    });
    let mut moves: Vec<_> = explored.filter(|explored| explored.tally.games > 0).collect();
    moves.sort_by(|a, b| b.tally.games.cmp(&a.tally.games).then_with(|| a.san.cmp(&b.san)));
    moves
}
