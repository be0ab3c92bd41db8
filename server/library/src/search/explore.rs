use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::mem;

use app::library::{Exploration, ExploredMove, Filter, Scope, Tally};
use rules::{GameResult, Position};

use super::{Matches, Search};
use crate::holdings::View;
use crate::index::Continuation;
use crate::moves::{MoveCode, PositionKey};
use crate::record::{RESULTS, result_code};
use crate::{Library, Result, games};

const TOP_GAMES: usize = 5;

impl Library {
    /// What the main lines of the games in `scope` played in `position`.
    pub fn explore(&self, position: &Position, scope: &Scope) -> Result<Exploration> {
        let (key, filter) = (PositionKey::of(position), Filter::from(scope.clone()));
        self.read(|db| {
            let mut counts = Counts::default();
            for matches in Search::new(db, &filter, View::Counted)?.run()? {
                let matches = matches?;
                let continuations =
                    matches.columns.segment.continuations(db, key, &matches.mask)?;
                if !continuations.is_empty() {
                    counts.add(&matches, &continuations)?;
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

/// A count for each of [`RESULTS`].
type ByResult = [u32; RESULTS.len()];

#[derive(Default)]
struct Counts {
    games: ByResult,
    moves: BTreeMap<MoveCode, ByResult>,
    /// Rating and id, best first. No game has the id 0.
    best: [(u16, u32); TOP_GAMES],
}

impl Counts {
    fn add(&mut self, matches: &Matches, continuations: &[Continuation]) -> Result<()> {
        let standings = matches.columns.standings()?;
        let mut seen = vec![false; matches.mask.len()];
        for Continuation { next, games } in continuations {
            let for_move = self.moves.entry(*next).or_default();
            for game in games.iter().copied().map(usize::from).filter(|&game| matches.mask[game]) {
                let standing = standings[game];
                for_move[standing.result_code()] += 1;
                if mem::replace(&mut seen[game], true) {
                    continue;
                }
                self.games[standing.result_code()] += 1;
                let rank = (standing.rating(), matches.columns.segment.first + game as u32);
                if rank > self.best[TOP_GAMES - 1] {
                    self.best[TOP_GAMES - 1] = rank;
                    self.best.sort_unstable_by_key(|&rank| Reverse(rank));
                }
            }
        }
        Ok(())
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

fn explored_moves(position: &Position, counts: BTreeMap<MoveCode, ByResult>) -> Vec<ExploredMove> {
    let explored = counts.into_iter().filter_map(|(code, counts)| {
        let played = code.in_position(position)?;
        let (san, uci) = (position.san(played), position.uci(played));
        Some(ExploredMove { san, uci, tally: tally(counts) })
    });
    let mut moves: Vec<_> = explored.filter(|explored| explored.tally.games > 0).collect();
    moves.sort_by(|a, b| b.tally.games.cmp(&a.tally.games).then_with(|| a.san.cmp(&b.san)));
    moves
}
