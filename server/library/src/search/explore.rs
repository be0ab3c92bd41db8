use app::library::{Exploration, ExploredMove, Filter, Scope, Tally};
use rules::{GameResult, Position};

use super::Search;
use super::variations::Variations;
use crate::holdings::View;
use crate::index::{self, ByResult, Columns, Counts, Facts, Reach, Segment};
use crate::moves::PositionKey;
use crate::record::result_code;
use crate::{Library, Result, games};

impl Library {
    /// What the games in `scope` played in `position`.
    pub fn explore(&self, position: &Position, scope: &Scope) -> Result<Exploration> {
        let (key, filter) = (PositionKey::of(position), Filter::from(scope.clone()));
        let is_plain = !filter.narrows() && !scope.variations;
        self.read(|db| {
            let mut counts = Counts::default();
            // Of the copies of a game, the one that is counted may be the one without the variations.
            let view = if scope.variations { View::Listed } else { View::Counted };
            let (search, mut variations) = (Search::new(db, &filter, view)?, Variations::default());
            for segment in index::segments(db)? {
                if search.visible.range_cardinality(segment.ids()) == 0 {
                    continue;
                }
                let mut reach = if is_plain {
                    segment.count_or_reach(db, key, &search.visible, &mut counts)?
                } else {
                    segment.reach(db, key)?
                };
                if scope.variations {
                    variations.add(&search, segment, key, &mut reach.continuations)?;
                }
                count(&search, segment, &reach, &mut counts)?;
            }
            Ok(Exploration {
                tally: tally(counts.games),
                moves: explored_moves(position, &counts),
                top_games: counts
                    .top_games()
                    .map(|id| games::row(db, id))
                    .collect::<Result<_>>()?,
            })
        })
    }
}

fn count(search: &Search, segment: Segment, reach: &Reach, counts: &mut Counts) -> Result<()> {
    let Reach { continuations, facts } = reach;
    if continuations.is_empty() {
        return Ok(());
    }
    let columns = Columns::new(search.db, segment);
    let in_scope = in_scope(search, &columns)?;
    let read = |game: u16| facts.iter().find(|known| known.0 == game).map(|known| known.1);
    if continuations.iter().flat_map(|found| &found.games).all(|&game| read(game).is_some()) {
        counts
            .add(segment, continuations, |game| read(game).filter(|_| in_scope[usize::from(game)]));
    } else {
        let (outcomes, dates) = (columns.outcomes()?, columns.dates()?);
        counts.add(segment, continuations, |game| {
            let game = usize::from(game);
            in_scope[game].then(|| Facts { outcome: outcomes[game], date: dates[game] })
        });
    }
    Ok(())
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

fn tally(counts: ByResult) -> Tally {
    let count = |result| counts[usize::from(result_code(result))];
    Tally {
        games: counts.iter().sum(),
        white: count(GameResult::WhiteWins),
        draws: count(GameResult::Draw),
        black: count(GameResult::BlackWins),
    }
}

fn explored_moves(position: &Position, counts: &Counts) -> Vec<ExploredMove> {
    let explored = counts.moves.iter().filter_map(|(code, played)| {
        let legal = code.in_position(position)?;
        Some(ExploredMove {
            san: position.san(legal),
            uci: position.uci(legal),
            tally: tally(played.results),
            rating: played.mean_rating(),
            first: played.first(),
            last: played.last(),
        })
    });
    let mut moves: Vec<_> = explored.filter(|explored| explored.tally.games > 0).collect();
    moves.sort_by(|a, b| b.tally.games.cmp(&a.tally.games).then_with(|| a.san.cmp(&b.san)));
    moves
}
