//! One review's searches, pass by pass, shared among the engines.

use std::time::{Duration, Instant};

use engine::{EngineError, Job, Limits, Pool, Priority, Series};
use futures::StreamExt;
use futures::stream::FuturesUnordered;
use rules::review::{Review, Stage};

use crate::lanes::Lanes;
use crate::memory::Memory;
use crate::pace::Pace;
use crate::plan::{Pass, Search};
use crate::study::Study;

/// The least time between two partial results within a pass.
const REPORT_EVERY: Duration = Duration::from_millis(200);

pub struct Run<'a, Urgency, Progress> {
    pub pool: &'a Pool,
    pub study: Study<'a>,
    pub memory: &'a mut Memory,
    pub priority: Urgency,
    pub progress: Progress,
    pub pace: Pace,
    pub series: Series,
}

impl<Urgency: Fn() -> Priority, Progress: FnMut(Review)> Run<'_, Urgency, Progress> {
    pub async fn finish(mut self) -> Result<Review, EngineError> {
        let mut share_done = 0;
        for (pass, share) in Pass::ALL {
            if pass == Pass::Explaining {
                self.report(pass, share_done);
                self.study.open_cases().await;
            }
            self.search(pass, share_done, share).await?;
            share_done += share;
        }
        self.study.remember(self.memory);
        Ok(self.study.review(Stage::Final))
    }

    /// The pass is `share` percent of the work, of which `share_done` came before it.
    async fn search(
        &mut self,
        pass: Pass,
        share_done: usize,
        share: usize,
    ) -> Result<(), EngineError> {
        let (positions, engines) = (pass.positions(&self.study), self.pool.processes().get());
        let mut lanes = Lanes::new(&positions, engines);
        let mut free: Vec<_> = (0..engines).collect();
        let mut searches = FuturesUnordered::new();
        let (mut done, mut reported) = (0, Instant::now());
        loop {
            let priority = (self.priority)();
            let spared = usize::from(priority == Priority::Background && engines > 1);
            while free.len() > spared
                && let Some(&lane) = free.last()
                && let Some(at) = lanes.next(lane)
            {
                let Some(Search { line, nodes, variations, topic }) =
                    pass.search(&self.study, &self.pace, at, lanes.waiting())
                else {
                    done += 1;
                    continue;
                };
                free.pop();
                let job = Job::new(line, priority, Limits::nodes(nodes));
                let search = self.pool.search(Job { series: self.series, variations, ..job });
                let began = Instant::now();
                self.pace.begin(nodes);
                searches
                    .push(async move { (lane, at, nodes, topic, search.await, began.elapsed()) });
            }
            let Some((lane, at, nodes, topic, analysis, took)) = searches.next().await else {
                break;
            };
            let analysis = analysis?;
            self.pace.record(nodes, took);
            self.study.meet(&analysis.engine, self.memory);
            free.push(lane);
            match topic {
                Some(topic) => {
                    self.study.answer(at, topic, &analysis);
                    lanes.put_back(lane, at);
                }
                None if pass.seeks_runner_up() => self.study.record_runner_up(at, &analysis),
                None => self.study.record(at, nodes, &analysis),
            }
            done += usize::from(topic.is_none());
            if reported.elapsed() >= REPORT_EVERY {
                self.report(pass, share_done + share * done / positions.len());
                reported = Instant::now();
            }
        }
        if pass == Pass::Quick {
            self.report(pass, share_done + share);
        }
        Ok(())
    }

    fn report(&mut self, pass: Pass, percent: usize) {
        let percent = percent.min(99) as u8;
        (self.progress)(self.study.review(match pass {
            Pass::Explaining => Stage::Explaining { percent },
            _ if self.study.is_sketched() => Stage::Refining { percent },
            _ => Stage::Sketching { percent },
        }));
    }
}
