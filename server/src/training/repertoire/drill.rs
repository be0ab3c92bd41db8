//! Choosing a line to drill, and scheduling its positions.

use std::collections::HashSet;
use std::sync::Arc;

use app::calls::repertoire::{AnswerDrill, GetDrillLine};
use app::training::{DrillFocus, DrillLine, DrillStep, MAX_LINE_PLIES, Side, TrainingFault};
use app::{PersonId, Result};
use rules::{Line, Rules};

use super::games::LATEST;
use super::graph::{Edge, key};
use super::replies::Opposition;
use super::store::Book;
use super::{Study, play};
use crate::limits::Activity;
use crate::time;
use crate::training::{Trainer, cards};

/// So that a reply which has never been met still comes up.
const LEAST_SHARE: f64 = 0.02;
const WORST: usize = 5;

impl Trainer {
    pub(super) async fn drill_line(
        self: Arc<Self>,
        caller: PersonId,
        GetDrillLine { side: Side(side), focus, moves }: GetDrillLine,
    ) -> Result<DrillLine> {
        let _turn = self.admit(caller).await?;
        let (book, mut line) = (Book(caller, side), play(&moves)?);
        let study = self.study(book, &self.insights.own_games(caller, LATEST).await?).await?;
        let (graph, due) = (&study.graph, study.due(None));
        let chapter = match &focus {
            DrillFocus::Chapter(name) => Some(
                graph
                    .chapters
                    .iter()
                    .position(|other| other == name)
                    .ok_or(TrainingFault::NotFound)?,
            ),
            _ => None,
        };
        let wanted = self.wanted(book, &study, &focus, chapter).await?;
        if wanted.is_empty() && moves.is_empty() {
            return Ok(DrillLine { due, ..DrillLine::default() });
        }
        let (leads, opposition) =
            (graph.leading_to(&wanted), self.opposition(caller, &study).await?);
        let mut steps: Vec<_> =
            moves.iter().map(|&uci| DrillStep { uci, others: Vec::new() }).collect();
        let (mut at, mut seen) =
            (graph.find(key(line.position())).ok_or(TrainingFault::NotFound)?, HashSet::new());
        let (mut skipped, mut end, mut name) = (None, steps.len(), None);
        while steps.len() < MAX_LINE_PLIES && seen.insert(at) {
            let node = &graph.nodes[at];
            let is_in_chapter =
                |edge: &Edge| chapter.is_none_or(|chapter| edge.chapters.contains(&chapter));
            let worth = |edge: &Edge| (leads.contains(&edge.to), is_in_chapter(edge));
            let Some(best) = node
                .edges
                .iter()
                .map(worth)
                .max()
                .filter(|&best| best != (false, false) || !moves.is_empty())
            else {
                break;
            };
            let edge = self
                .draw(
                    node.edges.iter().filter(|edge| worth(edge) == best).collect(),
                    &line,
                    &opposition,
                    node.position.turn() != side,
                )
                .await?;
            let others = node
                .edges
                .iter()
                .filter(|other| other.played != edge.played && graph.is_question(at));
            if graph.is_question(at) {
                skipped = skipped
                    .or((wanted.contains(&at) || !study.is_settled(at)).then_some(steps.len()));
                (end, name) = (
                    steps.len() + 1,
                    chapter.filter(|_| is_in_chapter(edge)).or(edge.chapters.first().copied()),
                );
            }
            steps.push(DrillStep {
                uci: node.position.uci(edge.played),
                others: others.map(|other| node.position.uci(other.played)).collect(),
            });
            line.push(edge.played);
            at = edge.to;
        }
        steps.truncate(end);
        let skipped = if moves.is_empty() { skipped.unwrap_or(0) } else { moves.len() };
        Ok(DrillLine {
            steps,
            skipped,
            chapter: name.map(|name| graph.chapters[name].clone()).unwrap_or_default(),
            due,
        })
    }

    /// The positions that a line should pass through. What is due comes before what is new.
    async fn wanted(
        &self,
        book: Book,
        study: &Study,
        focus: &DrillFocus,
        chapter: Option<usize>,
    ) -> Result<HashSet<usize>> {
        let (graph, all) = (&study.graph, || study.graph.questions(chapter));
        if *focus == DrillFocus::Worst {
            let (lapses, deficits) = (
                self.database().read(move |db| cards::troubles(db, book.0, &book.cards())).await?,
                study.games.deficits(graph),
            );
            let badness = |node: usize| {
                lapses.get(&book.card(graph.nodes[node].key)).unwrap_or(&0)
                    + deficits.get(&node).unwrap_or(&0).max(&0)
            };
            let mut worst: Vec<_> = all().filter(|&node| badness(node) > 0).collect();
            worst.sort_by_cached_key(|&node| -badness(node));
            return Ok(worst.into_iter().take(WORST).collect());
        }
        let tests: [&dyn Fn(usize) -> bool; 3] =
            [&|node| study.is_due(node), &|node| !study.is_known(node), &|_| chapter.is_some()];
        Ok(tests
            .into_iter()
            .map(|test| all().filter(|&node| test(node)).collect::<HashSet<_>>())
            .find(|set| !set.is_empty())
            .unwrap_or_default())
    }

    /// One of the edges, of which there are some. A reply is drawn by how often it is met.
    async fn draw<'a>(
        &self,
        edges: Vec<&'a Edge>,
        line: &Line,
        opposition: &Opposition,
        is_reply: bool,
    ) -> Result<&'a Edge> {
        let met = if is_reply && edges.len() > 1 {
            self.met(opposition, line).await?
        } else {
            Vec::new()
        };
        let weight = |edge: &Edge| {
            met.iter()
                .find(|(reply, _)| *reply == edge.played)
                .map_or(0.0, |(_, share)| *share)
                .max(LEAST_SHARE)
        };
        let mut lot = fastrand::f64() * edges.iter().map(|edge| weight(edge)).sum::<f64>();
        let drawn = edges.iter().find(|edge| {
            lot -= weight(edge);
            lot < 0.0
        });
        Ok(drawn.unwrap_or(&edges[0]))
    }

    pub(super) async fn answer_drill(
        self: Arc<Self>,
        caller: PersonId,
        AnswerDrill { side: Side(side), moves, played, hinted }: AnswerDrill,
    ) -> Result<()> {
        self.resources.limits.check(Activity::Training, caller)?;
        let (book, position) = (Book(caller, side), play(&moves)?.position().clone());
        let write = self.database().try_write(move |db| {
            let (known, card, now) =
                (book.moves_at(db, key(&position))?, book.card(key(&position)), time::timestamp());
            if known.is_empty() || position.turn() != side {
                return Err(app::Error::from(TrainingFault::NotFound).into());
            }
            let is_right = played
                .and_then(|uci| position.judge(uci).ok())
                .is_some_and(|legal| known.contains(&position.uci(legal)));
            if !is_right {
                cards::make_due(db, caller, &card, now)?;
            }
            cards::rate(db, caller, &card, cards::grade(is_right, hinted), now)?;
            Ok(())
        });
        write.await
    }
}
