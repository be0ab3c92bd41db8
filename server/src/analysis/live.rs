//! One running search for each person, for as long as its stream is wanted.

use std::collections::HashMap;
use std::convert::Infallible;
use std::sync::{Mutex, PoisonError};
use std::time::Duration;

use app::analysis::{AnalysisFault, EngineLine, Findings, Question};
use app::{PersonId, Result};
use engine::{Analysis, Job, Limits, Priority, Variation};
use futures::StreamExt;
use futures::stream::{self, BoxStream};
use rules::{Line, Position, Rules};
use tokio::sync::{mpsc, oneshot, watch};
use tokio::time::sleep;

use crate::limits::Activity;
use crate::play::engine_ban;
use crate::policy::Permission;
use crate::resources::Resources;
use crate::reviews::faults;

/// About half a minute of one core. The depth ends the search of a forced mate or a bare ending.
const LIMITS: Limits = Limits { nodes: 12_000_000, depth: Some(40), deadline: None };
/// The threat is found first, so it must not hold up the lines for long.
const THREAT_NODES: u64 = 50_000;
/// Early depths take a millisecond each, which nobody could read.
const UPDATE_EVERY: Duration = Duration::from_millis(150);
const SHOWN_PLIES: usize = 16;

/// Each search ends when its entry is dropped, as it is when the same person starts another.
#[derive(Default)]
pub struct Searches(Mutex<HashMap<PersonId, oneshot::Sender<Infallible>>>);

impl Searches {
    /// Dropping the stream stops the engine.
    pub fn start(
        &self,
        resources: &Resources,
        person: PersonId,
        question: Question,
    ) -> BoxStream<'static, Result<Findings>> {
        let (entry, superseded) = oneshot::channel();
        let mut running = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        running.retain(|_, entry| !entry.is_closed());
        running.insert(person, entry);

        let (resources, (out, mut items)) = (resources.clone(), mpsc::channel(1));
        tokio::spawn(async move {
            let last = tokio::select! {
                biased;
                () = out.closed() => return,
                _ = superseded => Err(AnalysisFault::Superseded.into()),
                Err(refusal) = withdrawn(&resources, person) => Err(refusal),
                last = analyse(&resources, person, &question, &out) => last,
            };
            out.send(last).await.ok();
        });
        stream::poll_fn(move |context| items.poll_recv(context)).boxed()
    }
}

/// Fails as soon as engine help is turned off for this person.
async fn withdrawn(resources: &Resources, person: PersonId) -> Result<()> {
    let mut settings = resources.policy.changes();
    while settings.changed().await.is_ok() {
        resources.policy.require(person, Permission::EngineHelp)?;
    }
    Ok(())
}

/// Sends what the engine finds on the way, and returns where it ended.
async fn analyse(
    resources: &Resources,
    person: PersonId,
    question: &Question,
    out: &mpsc::Sender<Result<Findings>>,
) -> Result<Findings> {
    resources.limits.check(Activity::EngineWork, person)?;
    resources.policy.require(person, Permission::EngineHelp)?;
    let (line, variations) = question.validate()?;
    let position = line.position().clone();
    engine_ban::refuse_running_position(&resources.database, person, &position).await?;
    let threat = if question.threat { threat(resources, &position).await } else { None };
    let findings = |analysis: &Analysis, is_final| Findings {
        engine: analysis.engine.to_string(),
        depth: analysis.variations[0].depth,
        lines: analysis.variations.iter().map(|found| engine_line(&position, found)).collect(),
        threat: threat.clone(),
        is_final,
    };

    let job = Job { variations, ..Job::new(line, Priority::LiveAnalysis, LIMITS) };
    let (progress, mut news) = watch::channel(None);
    let deepest = news.clone();
    let relay = async {
        while news.changed().await.is_ok() {
            let latest = news.borrow_and_update().as_ref().map(|found| findings(found, false));
            if let Some(latest) = latest {
                out.send(Ok(latest)).await.ok();
            }
            sleep(UPDATE_EVERY).await;
        }
    };
    let (answer, ()) = tokio::join!(resources.pool.stream(job, progress), relay);
    let answer = answer.map_err(faults::of_engine)?;
    Ok(findings(deepest.borrow().as_ref().unwrap_or(&answer), true))
}

/// What the other side would play after a pass. Whatever else is wrong, the main search reports.
async fn threat(resources: &Resources, position: &Position) -> Option<EngineLine> {
    let passed = position.after_null_move()?;
    let job =
        Job::new(Line::new(passed.clone()), Priority::LiveAnalysis, Limits::nodes(THREAT_NODES));
    Some(engine_line(&passed, &resources.pool.search(job).await.ok()?.variations[0]))
}

fn engine_line(start: &Position, found: &Variation) -> EngineLine {
    let moves = found.moves.iter().take(SHOWN_PLIES).map(|&played| start.uci(played));
    EngineLine { score: found.score.for_side(start.turn()), moves: moves.collect() }
}
