//! Storing one step of a game. What follows from the step, new ratings or a rematch, is in the
//! same transaction, so it happens exactly once whatever crashes.

use app::Result;
use app::play::{Change, RatingChange};
use rules::clock::Moment;
use rules::{Ending, Reason};

use super::setup::Begun;
use super::table::Table;
use crate::store::Store;
use crate::store::games::{self, Step};
use crate::{standing, time};

pub struct Committed {
    pub table: Table,
    pub change: Change,
    pub ended: bool,
    pub rematch: Option<Begun>,
}

pub async fn commit(
    store: &Store,
    before: &Table,
    mut table: Table,
    now: Moment,
    has_stockfish: bool,
) -> Result<Committed> {
    let (id, at) = (table.info().id, time::timestamp());
    let (ending, rematch) = (table.settle(at), table.take_rematch());
    // A disk fault pauses a game without storing that, so the stored duty may then be either.
    let new_duty =
        Some(table.duty(now)).filter(|&duty| duty != before.duty(now) || before.game().is_paused());
    let mut step = Step { change: table.change_since(before, now), fen: table.fen(), new_duty, at };
    let write = store.try_write(move |db| {
        if let Some(ending) = ending
            && games::end(db, id, ending.result)?
            && table.info().rated
            && counts(ending, &table)
        {
            let changes = standing::settle(db, table.info(), ending, at)?.into_iter();
            table.set_rating_changes(
                changes.map(|(seat, points)| RatingChange { seat, points }).collect(),
            );
            step.change.state = table.state(now);
        }
        games::save(db, id, &step)?;
        let rematch = rematch.map(|draft| draft.start(db, has_stockfish)).transpose()?;
        Ok(Committed { table, change: step.change, ended: ending.is_some(), rematch })
    });
    write.await
}

/// Whether an ending may change ratings. A match's clocks run from the start, so one of its players
/// can lose on time without having played.
fn counts(ending: Ending, table: &Table) -> bool {
    let flagged = ending.loser().filter(|_| ending.reason == Reason::Timeout);
    ending != Ending::ABORTED && flagged.is_none_or(|seat| table.has_moved(seat))
}
