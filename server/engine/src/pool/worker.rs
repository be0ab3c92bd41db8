//! One attempt at one job.

use std::sync::Arc;

use tokio::sync::watch;

use super::PoolConfig;
use super::process::{Ended, Process};
use super::request::Request;
use crate::uci::Findings;
use crate::{Analysis, EngineError, Fault};

/// How many processes may fail on one job before it is given up.
const MAX_FAULTS: u8 = 3;

/// What the scheduler wants of a worker.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Order {
    Search,
    /// Hand back the job and the process.
    Yield,
    /// Hand back the process without waiting for it, to be closed.
    Quit,
}

/// What goes back to the scheduler.
#[derive(Default)]
pub struct Returned {
    pub process: Option<Process>,
    pub unfinished: Option<Request>,
}

/// Runs the job on `process`, or on a new one, and answers the caller unless it must run again.
pub async fn serve(
    mut request: Request,
    mut process: Option<Process>,
    mut orders: watch::Receiver<Order>,
    config: Arc<PoolConfig>,
) -> Returned {
    let outcome = tokio::select! {
        outcome = attempt(&mut request, &mut process, orders.clone(), &config) => outcome,
        _ = orders.wait_for(|&order| order == Order::Quit) => Err(EngineError::ShutDown),
    };
    let outcome = match outcome {
        Err(EngineError::Failed(fault @ (Fault::NeverReady(_) | Fault::LacksOption { .. }))) => {
            if let Some(unfit) = process.take() {
                unfit.close().await;
            }
            Err(EngineError::Unfit(fault))
        }
        other => other,
    };
    if let Err(EngineError::Failed(fault)) = &outcome {
        tracing::warn!("Replacing a Stockfish process: {fault}");
        request.faults += 1;
        if let Some(faulty) = process.take() {
            faulty.close().await;
        }
        if request.faults < MAX_FAULTS {
            return Returned { process, unfinished: Some(request) };
        }
    }
    let Some(answer) = outcome.transpose() else {
        return Returned { process, unfinished: Some(request) };
    };
    // The caller may have gone, which is no fault.
    request.reply.send(answer).ok();
    Returned { process, unfinished: None }
}

/// `None` if the search was called off, by the scheduler or by the caller.
async fn attempt(
    request: &mut Request,
    slot: &mut Option<Process>,
    mut orders: watch::Receiver<Order>,
    config: &PoolConfig,
) -> Result<Option<Analysis>, EngineError> {
    // A process that died while it was idle is not this job's fault.
    slot.take_if(Process::has_exited);
    let Request { job, reply, progress, .. } = request;
    if let Some(other) = slot.take_if(|process| process.program != job.program()) {
        other.close().await;
    }
    let process = match slot {
        Some(process) => process,
        None => {
            let file = config.locate(job.program())?;
            let process = slot.insert(Process::spawn(job.program(), &file, config.timeouts)?);
            process.greet().await?;
            process
        }
    };
    let called_off = async {
        tokio::select! {
            () = reply.closed() => {}
            _ = orders.wait_for(|&order| order != Order::Search) => {}
        }
    };
    let on_news = |findings: &Findings| {
        if let Some(progress) = progress.as_ref()
            && let Some(found) = findings.at_whole_depth(job)
        {
            // A search that starts again goes through depths that have been shown already.
            let depth = |analysis: &Analysis| analysis.variations[0].depth;
            if progress.borrow().as_ref().is_none_or(|shown| depth(shown) < depth(&found)) {
                progress.send_replace(Some(found));
            }
        }
    };
    match process.search(job, called_off, on_news).await? {
        Ended::Answered(analysis) => Ok(Some(analysis)),
        Ended::CalledOff { nodes } => {
            // All its turns draw on one budget, or a search among others would never end.
            // Only a stream keeps what they found. Any other job needs its whole budget again.
            if progress.is_some() {
                job.limits.nodes = job.limits.nodes.saturating_sub(nodes);
            }
            Ok(None)
        }
    }
}
