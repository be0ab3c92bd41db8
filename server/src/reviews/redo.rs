//! Queueing the reviews that an older method made, so that they are made again.

use std::sync::Arc;
use std::time::Duration;

use app::Result;
use rookery_library::Library;
use tokio::time::sleep;

use super::key::Key;
use super::queue::Queue;
use super::reports::{self, Trace};
use super::requests::{self, CLUB, Request};
use crate::library::LibraryTurns;

/// So few at a time that they take no room from people's requests.
const BATCH: u32 = 50;
/// Also the time that a server has to itself after it starts.
const LOOK_EVERY: Duration = Duration::from_secs(60);
/// How many of the games that reach a review's last position are tried. A review whose game is not
/// among them waits until it is opened.
const MAX_CANDIDATES: usize = 1_000;

/// Goes once through the old reviews, the latest first.
pub async fn run(queue: Arc<Queue>, turns: LibraryTurns) {
    let mut before = Some(i64::MAX);
    while let Some(row) = before {
        sleep(LOOK_EVERY).await;
        // A failure is logged, and the next round tries again.
        before = top_up(&queue, &turns, row).await.unwrap_or(before);
    }
}

/// Queues the next batch if the last is done. Returns the row to go on from, unless none is left.
async fn top_up(queue: &Queue, turns: &LibraryTurns, before: i64) -> Result<Option<i64>> {
    let read = queue.database.read(move |db| {
        Ok((requests::progress(db, CLUB)?.waiting, reports::outdated(db, before, BATCH)?))
    });
    let (waiting, outdated) = read.await?;
    let Some(last) = outdated.last().map(|trace| trace.row) else { return Ok(None) };
    if waiting > 0 {
        return Ok(Some(before));
    }
    for trace in outdated.into_iter().filter(|trace| queue.takes(trace.end.variant)) {
        if let Some(game) = turns.run(move |library| find_game(library, trace)).await? {
            queue.database.write(move |db| requests::add_redo(db, &game)).await?;
        }
    }
    queue.wake(&[]);
    Ok(Some(last))
}

fn find_game(library: &Library, trace: Trace) -> rookery_library::Result<Option<Request>> {
    let mut found = None;
    let candidates = trace.games(library)?.unwrap_or_default();
    library.outline(&candidates[..candidates.len().min(MAX_CANDIDATES)], |game| {
        if found.is_none() && Key::of(&game.line) == trace.key {
            found = Some(Request::of(&game.line));
        }
    })?;
    Ok(found)
}

#[cfg(test)]
mod tests {
    use app::play::Timestamp;
    use app::{GameId, PersonId};
    use engine::{Pool, PoolConfig};
    use rules::ByColor;
    use rules::review::{Review, Stage};

    use super::super::digest::Digest;
    use super::super::requests::Lane;
    use super::super::testing::line;
    use super::*;
    use crate::database::Database;
    use crate::database::schema::{REVIEWS_FILE, REVIEWS_MIGRATIONS};

    #[tokio::test]
    async fn an_old_review_is_queued_behind_peoples_requests_and_a_current_one_is_not() {
        let folder = tempfile::tempdir().unwrap();
        let database =
            Database::with_schema(&folder.path().join(REVIEWS_FILE), REVIEWS_MIGRATIONS).unwrap();
        let library = Library::open(folder.path()).unwrap();
        let [current, old] = ["1. Nf3 Nf6 2. Nc3 *", "1. Nc3 Nf6 2. Nf3 *"];
        for (number, pgn) in (0_u8..).zip([current, old]) {
            let game = rules::pgn::read(pgn).next().unwrap().unwrap();
            library.add_played(GameId::from_random([number; 8]), &game, &[PersonId(1)]).unwrap();
            let review = Review { engine: String::new(), stage: Stage::Final, moves: Vec::new() };
            let (line, digest) = (line(pgn), Digest(ByColor::default()));
            let save = database.write(move |db| {
                reports::save(db, Key::of(&line), line.position(), &review, &digest, Timestamp(0))?;
                db.execute("UPDATE review SET method = 1 WHERE rowid = 2", [])
            });
            save.await.unwrap();
        }
        let queue = Queue::new(database.clone(), Pool::new(PoolConfig::default()));
        let turns = LibraryTurns::new(&library, 1);
        assert_eq!(top_up(&queue, &turns, i64::MAX).await, Ok(Some(2)));
        assert_eq!(top_up(&queue, &turns, 2).await, Ok(None));

        let served = database.write(|db| {
            requests::add(db, PersonId(1), Lane::Bulk, &[Request::of(&line("1. e4 *"))])?;
            let mut served = Vec::new();
            while let Some(Request { key, .. }) = requests::next(db)? {
                requests::settle(db, key)?;
                served.push(key);
            }
            Ok(served)
        });
        assert_eq!(served.await.unwrap(), ["1. e4 *", old].map(|pgn| Key::of(&line(pgn))));
    }
}
