//! One attempt at one job.

use std::sync::Arc;

use tokio::sync::watch;

use super::PoolConfig;
use super::process::Process;
use super::scheduler::Request;
use crate::{Analysis, EngineError, locate};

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
    let process = match slot {
        Some(process) => process,
        None => {
            let program = locate(config.engine.as_deref())?;
            let process = slot.insert(Process::spawn(&program, config.timeouts)?);
            process.greet().await?;
            process
        }
    };
    let called_off = async {
        tokio::select! {
            () = request.reply.closed() => {}
            _ = orders.wait_for(|&order| order != Order::Search) => {}
        }
    };
    Ok(process.search(&request.job, called_off).await?)
}
