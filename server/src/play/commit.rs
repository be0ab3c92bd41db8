//! Storing one step of a game. What follows from the step, a rematch or what listeners write,
//! is in the same transaction, so it happens exactly once whatever crashes.

use app::Result;
use app::play::{Change, Timestamp};
use rules::clock::Moment;
use rules::{Ending, Reason};
use rusqlite::Connection;

use super::events::Ended;
use super::games::{self, Step};
use super::live::LiveGame;
use super::setup::{Begun, Starter};
use crate::database::Database;
use crate::time;

pub struct Committed {
    pub live: LiveGame,
    pub change: Change,
    pub ended: bool,
    pub rematch: Option<Begun>,
}

pub async fn commit(
    database: &Database,
    before: &LiveGame,
    mut live: LiveGame,
    now: Moment,
    starter: Starter,
) -> Result<Committed> {
    let (id, at) = (live.info().id, time::timestamp());
    let (ending, rematch) = (live.settle(at), live.take_rematch());
    let is_corrected = before.game().ending().is_some_and(|old| Some(old) != live.game().ending());
    let ending = ending.or(live.game().ending().filter(|_| is_corrected));
    // A disk fault pauses a game without storing that, so the stored duty may then be either.
    let new_duty =
        Some(live.duty(now)).filter(|&duty| duty != before.duty(now) || before.game().is_paused());
    let mut step = Step { change: live.change_since(before, now), fen: live.fen(), new_duty, at };
    let write = database.try_write(move |db| {
        if let Some(ending) = ending {
            end(db, &mut live, (ending, is_corrected), at, &starter)?;
            step.change.state = live.state(now);
        }
        games::save(db, id, &step)?;
        let rematch = rematch.map(|draft| draft.start(db, &starter)).transpose()?;
        Ok(Committed { live, change: step.change, ended: ending.is_some(), rematch })
    });
    write.await
}

/// Records a result, or with `is_corrected` another one, and lets the listeners act on it.
pub fn end(
    db: &Connection,
    live: &mut LiveGame,
    (ending, is_corrected): (Ending, bool),
    at: Timestamp,
    starter: &Starter,
) -> rusqlite::Result<()> {
    let (info, store) = (live.info(), if is_corrected { games::correct } else { games::end });
    if store(db, info.id, ending.result)? {
        let was_played = was_played(ending, live);
        let mut ended =
            Ended { info, ending, was_played, is_corrected, at, rating_changes: Vec::new() };
        starter.listeners.iter().try_for_each(|listener| listener.ending(db, &mut ended))?;
        live.set_rating_changes(ended.rating_changes);
    }
    Ok(())
}

/// A match's clocks run from the start, so one of its players can lose on time without having moved.
fn was_played(ending: Ending, live: &LiveGame) -> bool {
    let flagged = ending.loser().filter(|_| ending.reason == Reason::Timeout);
    ending != Ending::ABORTED && flagged.is_none_or(|seat| live.has_moved(seat))
}
