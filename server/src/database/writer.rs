//! The one thread that writes. Whatever queues up during a commit shares the next one, so a
//! thousand moves a second cost a few dozen syncs.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::mpsc;
use std::thread;

use app::Result;
use rusqlite::Connection;
use tokio::sync::oneshot;

use super::{Abort, failure};

const MAX_BATCH: usize = 512;

/// Does its work, unless the batch has already failed, and returns how to report the commit.
type Job = Box<dyn FnOnce(Result<&mut Connection>) -> Report + Send>;
type Report = Box<dyn FnOnce(Result<()>)>;

#[derive(Clone)]
pub struct Writer(mpsc::Sender<Job>);

impl Writer {
    pub fn spawn(mut db: Connection) -> Self {
        let (jobs, queue) = mpsc::channel();
        thread::spawn(move || {
            while let Ok(first) = queue.recv() {
                commit(&mut db, [first].into_iter().chain(queue.try_iter().take(MAX_BATCH)));
            }
        });
        Self(jobs)
    }

    pub async fn write<T: Send + 'static>(
        &self,
        work: impl FnOnce(&Connection) -> Result<T, Abort> + Send + 'static,
    ) -> Result<T> {
        let (reply, answer) = oneshot::channel();
        let job: Job = Box::new(move |db| {
            let outcome = db.and_then(|db| Ok(in_savepoint(db, work)?));
            // The caller may have gone; the write stands all the same.
            Box::new(move |committed| drop(reply.send(outcome.and_then(|v| committed.map(|()| v)))))
        });
        self.0.send(job).map_err(failure)?;
        answer.await.map_err(failure)?
    }
}

fn in_savepoint<T>(
    db: &mut Connection,
    work: impl FnOnce(&Connection) -> Result<T, Abort>,
) -> Result<T, Abort> {
    let savepoint = db.savepoint()?;
    // A bug in one write must not end the thread that every move needs.
    let outcome = catch_unwind(AssertUnwindSafe(|| work(&savepoint)));
    let value = outcome.map_err(|_| failure("a write panicked"))??;
    savepoint.commit()?;
    Ok(value)
}

fn commit(db: &mut Connection, batch: impl Iterator<Item = Job>) {
    let mut open = db.execute_batch("BEGIN IMMEDIATE").map_err(failure);
    let mut reports = Vec::new();
    for job in batch {
        reports.push(job(open.clone().map(|()| &mut *db)));
        // A full disk makes SQLite roll back by itself; later jobs must not then commit alone.
        if open.is_ok() && db.is_autocommit() {
            open = Err(failure("the write was rolled back"));
        }
    }
    let committed = open.and_then(|()| db.execute_batch("COMMIT").map_err(failure));
    if !db.is_autocommit()
        && let Err(cause) = db.execute_batch("ROLLBACK")
    {
        failure(cause);
    }
    for report in reports {
        report(committed.clone());
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[tokio::test]
    async fn a_failed_write_leaves_nothing_and_spares_its_batch() {
        let db = Connection::open_in_memory().unwrap();
        db.execute_batch("CREATE TABLE t (n UNIQUE)").unwrap();
        let writer = Writer::spawn(db);
        let insert = |sql: &'static str| writer.write(move |db| Ok(db.execute_batch(sql)?));
        let (first, clash, bug, last) = tokio::join!(
            biased;
            insert("INSERT INTO t VALUES (1)"),
            insert("INSERT INTO t VALUES (2); INSERT INTO t VALUES (1)"),
            writer.write::<()>(|db| {
                db.execute_batch("INSERT INTO t VALUES (4)")?;
                panic!("a bug")
            }),
            insert("INSERT INTO t VALUES (3)"),
        );
        assert_eq!(
            [first, clash, bug, last].map(|write| write.is_ok()),
            [true, false, false, true]
        );
        let rows =
            writer.write(|db| Ok(db.query_row("SELECT group_concat(n) FROM t", [], |r| r.get(0))?));
        assert_eq!(rows.await, Ok("1,3".to_owned()));
    }
}
