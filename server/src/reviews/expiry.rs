//! Erasing the reviews of games that have left the library.
//!
//! A review belongs to no one copy of its game, so the library is asked whether any game still
//! reaches the position that it ends in. A mistake can only keep a review too long.

use std::time::Duration;

use app::Result;
use app::play::Timestamp;
use tokio::time::sleep;

use super::reports;
use crate::database::Database;
use crate::library::LibraryTurns;
use crate::time;

const DAY_MILLIS: i64 = 86_400_000;
/// How long a sighting of a game is trusted.
const TRUSTED_MILLIS: i64 = 7 * DAY_MILLIS;
/// How long a review outlives the last one: time to undo a deletion, or to import a file again.
const KEPT_MILLIS: i64 = 30 * DAY_MILLIS;
const SWEEP_EVERY: Duration = Duration::from_secs(24 * 3600);
/// The searches of one turn at the library.
const CHUNK: usize = 50;

pub async fn run(database: Database, turns: LibraryTurns) {
    loop {
        // A failure is logged, and the next round tries again.
        drop(sweep(&database, &turns, time::timestamp()).await);
        sleep(SWEEP_EVERY).await;
    }
}

async fn sweep(database: &Database, turns: &LibraryTurns, now: Timestamp) -> Result<()> {
    let (stale, expired) = (Timestamp(now.0 - TRUSTED_MILLIS), Timestamp(now.0 - KEPT_MILLIS));
    let mut doubtful = database.read(move |db| reports::held_before(db, stale)).await?;
    while !doubtful.is_empty() {
        let chunk = doubtful.split_off(doubtful.len().saturating_sub(CHUNK));
        let search = turns.run(move |library| {
            let mut found = Vec::new();
            for trace in chunk {
                // What cannot be looked for is kept, and does not hold up the rest.
                let is_held = trace.games(library)?.is_none_or(|games| !games.is_empty());
                found.push((trace.key, is_held));
            }
            Ok(found)
        });
        let found = search.await?;
        let write = database.write(move |db| {
            found.into_iter().try_for_each(|(key, held)| match held {
                true => reports::note_held(db, key, now),
                false => reports::erase_if_held_before(db, key, expired),
            })
        });
        write.await?;
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use app::{GameId, PersonId};
    use rookery_library::Library;
    use rules::ByColor;
    use rules::review::{Review, Stage};

    use super::super::digest::Digest;
    use super::super::key::Key;
    use super::super::testing::line;
    use super::*;
    use crate::database::schema::{REVIEWS_FILE, REVIEWS_MIGRATIONS};

    /// Their last positions have an en passant capture, pieces in hand and odd castling rights.
    const GAMES: [&str; 3] = [
        "1. e4 e6 2. e5 d5 *",
        "[Variant \"Crazyhouse\"]\n\n1. e4 d5 2. exd5 c6 3. dxc6 e5 4. cxb7 e4 5. bxa8=Q *",
        "[Variant \"Chess960\"]\n[FEN \"rk5r/8/8/8/8/8/4P3/RK5R w HAha - 0 1\"]\n\n1. e4 *",
    ];

    #[tokio::test]
    async fn a_review_is_erased_a_month_after_its_game_was_last_held() {
        let folder = tempfile::tempdir().unwrap();
        let database =
            Database::with_schema(&folder.path().join(REVIEWS_FILE), REVIEWS_MIGRATIONS).unwrap();
        let (library, owner) = (Library::open(folder.path()).unwrap(), PersonId(1));
        for (number, pgn) in (0_u8..).zip(GAMES) {
            let game = rules::pgn::read(pgn).next().unwrap().unwrap();
            library.add_played(GameId::from_random([number; 8]), &game, &[owner]).unwrap();
            let review = Review { engine: String::new(), stage: Stage::Final, moves: Vec::new() };
            let (line, digest) = (line(pgn), Digest(ByColor::default()));
            let save = database.write(move |db| {
                reports::save(db, Key::of(&line), line.position(), &review, &digest, Timestamp(0))
            });
            save.await.unwrap();
        }
        let turns = LibraryTurns::new(&library, 1);
        let kept_on = async |day: i64| {
            sweep(&database, &turns, Timestamp(day * DAY_MILLIS)).await.unwrap();
            database.read(|db| reports::held_before(db, Timestamp(i64::MAX))).await.unwrap().len()
        };
        assert_eq!(kept_on(100).await, GAMES.len());
        library.hand_over(owner, None).unwrap();
        assert_eq!(kept_on(129).await, GAMES.len());
        assert_eq!(kept_on(131).await, 0);
    }
}
