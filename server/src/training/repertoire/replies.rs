//! How often each reply is met, and the likeliest that a repertoire does not cover.

use std::collections::HashSet;

use app::Result;
use app::library::Scope;
use app::training::Gap;
use rules::{Line, Move, Rules};

use super::games::Counts;
use super::graph::{Graph, key};
use crate::training::Trainer;

/// The library and a Maia net each count for at most this many of a person's own games.
const OTHERS_WEIGHT: f64 = 10.0;
const POSITIONS_SEARCHED: usize = 60;
const GAPS_SHOWN: usize = 8;
const LEAST_CHANCE: f64 = 0.002;

/// Whom a person meets.
pub struct Opposition {
    pub counts: Counts,
    pub rating: u16,
}

impl Trainer {
    /// Each legal move's share of the replies. There are none if nothing is known of the position.
    pub(super) async fn met(
        &self,
        opposition: &Opposition,
        line: &Line,
    ) -> Result<Vec<(Move, f64)>> {
        let (position, asked) = (line.position(), line.position().clone());
        let explored = self
            .reviews
            .scans
            .run(move |library| library.explore(&asked, &Scope::default()))
            .await?;
        let predicted = self
            .resources
            .nets
            .predict(opposition.rating, line)
            .await
            .map(|found| found.chances)
            .unwrap_or_default();
        let own = opposition
            .counts
            .get(&key(position))
            .into_iter()
            .flatten()
            .map(|&(played, count)| (played, f64::from(count)));
        let per_game = (OTHERS_WEIGHT / f64::from(explored.tally.games.max(1))).min(1.0);
        let others = explored.moves.iter().filter_map(|one| {
            Some((position.judge(one.uci).ok()?, per_game * f64::from(one.tally.games)))
        });
        let all: Vec<_> = own
            .chain(others)
            .chain(
                predicted
                    .into_iter()
                    .map(|(played, chance)| (played, OTHERS_WEIGHT * f64::from(chance))),
            )
            .collect();
        let total: f64 = all.iter().map(|(_, weight)| weight).sum();
        let share = |legal: Move| {
            (
                legal,
                all.iter()
                    .filter(|(played, _)| *played == legal)
                    .map(|(_, weight)| weight / total)
                    .sum::<f64>(),
            )
        };
        Ok(position
            .legal_moves()
            .into_iter()
            .map(share)
            .filter(|&(_, share)| share > 0.0)
            .collect())
    }

    /// Looks at the likeliest positions first. The owner's alternatives are taken to be played equally.
    pub(super) async fn gaps(&self, graph: &Graph, opposition: &Opposition) -> Result<Vec<Gap>> {
        let (mut open, mut seen, mut gaps, mut searched) =
            (vec![(0, 1.0)], HashSet::new(), Vec::new(), 0);
        while let Some((at, chance)) = open.pop().filter(|_| searched < POSITIONS_SEARCHED) {
            let node = &graph.nodes[at];
            if !seen.insert(at) {
                continue;
            } else if node.position.turn() == graph.side {
                open.extend(
                    node.edges.iter().map(|edge| (edge.to, chance / node.edges.len() as f64)),
                );
            } else {
                let line = graph.line_to(at);
                searched += 1;
                for (reply, share) in self
                    .met(opposition, &line)
                    .await?
                    .into_iter()
                    .filter(|(_, share)| chance * share >= LEAST_CHANCE)
                {
                    match graph
                        .find(key(&node.position.after(reply)))
                        .filter(|&next| graph.is_question(next))
                    {
                        Some(next) => open.push((next, chance * share)),
                        None => gaps.push(Gap {
                            moves: line.uci_moves().chain([node.position.uci(reply)]).collect(),
                            percent: 100.0 * chance * share,
                        }),
                    }
                }
            }
            open.sort_by(|a, b| a.1.total_cmp(&b.1));
        }
        gaps.sort_by(|a, b| b.percent.total_cmp(&a.percent));
        gaps.truncate(GAPS_SHOWN);
        Ok(gaps)
    }
}
