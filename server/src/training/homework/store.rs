//! The tables `homework` and `pupil`.

use app::PersonId;
use app::play::Timestamp;
use app::training::{Assignment, HomeworkId, ListedHomework, Outcome, Side, Task};
use rusqlite::{Connection, OptionalExtension, Result, params};

use crate::database::column::Text;
use crate::training::repertoire::graph::Link;

const LISTED: u32 = 200;

pub struct Contents {
    pub tasks: Vec<Task>,
    pub repertoire: Option<(Side, Vec<Link>)>,
}

/// A pupil, their outcomes, and when they last answered.
pub type Work = (PersonId, Vec<Option<Outcome>>, Option<Timestamp>);

pub fn create(
    db: &Connection,
    assignment: &Assignment,
    Contents { tasks, repertoire }: &Contents,
) -> Result<HomeworkId> {
    let values = params![
        Text(&assignment.title),
        assignment.due_at.0,
        tasks.len() as u32,
        Text(tasks),
        repertoire.as_ref().map(Text)
    ];
    db.execute("INSERT INTO homework VALUES (NULL, ?, ?, ?, ?, ?)", values)?;
    let id = HomeworkId(db.last_insert_rowid());
    add_pupils(db, id, tasks.len(), &assignment.pupils).map(|()| id)
}

pub fn add_pupils(
    db: &Connection,
    id: HomeworkId,
    tasks: usize,
    pupils: &[PersonId],
) -> Result<()> {
    let mut insert = db.prepare(
        "INSERT OR IGNORE INTO pupil (person_id, homework_id, outcomes) VALUES (?, ?, ?)",
    )?;
    let unanswered = Text(vec![None::<Outcome>; tasks]);
    pupils.iter().try_for_each(|pupil| insert.execute(params![pupil.0, id.0, unanswered]).map(drop))
}

pub fn set_due(db: &Connection, id: HomeworkId, due_at: Timestamp) -> Result<()> {
    db.execute("UPDATE homework SET due_at = ? WHERE id = ?", [due_at.0, id.0]).map(drop)
}

pub fn delete(db: &Connection, id: HomeworkId) -> Result<()> {
    db.execute("DELETE FROM homework WHERE id = ?", [id.0]).map(drop)
}

fn listed(
    db: &Connection,
    viewer: PersonId,
    is_organiser: bool,
    only: Option<HomeworkId>,
) -> Result<Vec<ListedHomework>> {
    let mut query = db.prepare_cached(
        "SELECT id, title, due_at, task_count, own.answered, (SELECT count(*) FROM pupil WHERE homework_id = id),
                (SELECT count(*) FROM pupil WHERE homework_id = id AND answered = task_count)
         FROM homework LEFT JOIN pupil own ON own.homework_id = id AND own.person_id = ?1
         WHERE (?2 OR own.person_id NOT NULL) AND ifnull(id = ?3, TRUE) ORDER BY id DESC LIMIT ?4",
    )?;
    let rows =
        query.query_map(params![viewer.0, is_organiser, only.map(|id| id.0), LISTED], |row| {
            let (id, Text(title), due_at, tasks, answered, pupils, finished) = row.try_into()?;
            Ok(ListedHomework {
                id: HomeworkId(id),
                title,
                due_at: Timestamp(due_at),
                tasks,
                answered,
                pupils,
                finished,
            })
        })?;
    rows.collect()
}

pub fn list(db: &Connection, viewer: PersonId, is_organiser: bool) -> Result<Vec<ListedHomework>> {
    listed(db, viewer, is_organiser, None)
}

/// `None` if it is not the viewer's to see.
pub fn load(
    db: &Connection,
    viewer: PersonId,
    is_organiser: bool,
    id: HomeworkId,
) -> Result<Option<(ListedHomework, Contents)>> {
    let Some(listed) = listed(db, viewer, is_organiser, Some(id))?.pop() else { return Ok(None) };
    let (Text(tasks), repertoire): (_, Option<Text<_>>) =
        db.query_row("SELECT tasks, repertoire FROM homework WHERE id = ?", [id.0], |row| {
            row.try_into()
        })?;
    Ok(Some((listed, Contents { tasks, repertoire: repertoire.map(|it| it.0) })))
}

/// Everyone's, or one pupil's.
pub fn work(db: &Connection, id: HomeworkId, only: Option<PersonId>) -> Result<Vec<Work>> {
    let mut query = db.prepare_cached("SELECT person_id, outcomes, answered_at FROM pupil WHERE homework_id = ? AND ifnull(person_id = ?, TRUE) ORDER BY rowid")?;
    let work = |(pupil, Text(outcomes), at): (_, _, Option<i64>)| {
        (PersonId(pupil), outcomes, at.map(Timestamp))
    };
    query
        .query_map(params![id.0, only.map(|pupil| pupil.0)], |row| row.try_into().map(work))?
        .collect()
}

/// Where both were given the same homework, the heir gets the answers that only `from` has.
pub fn merge(db: &Connection, from: PersonId, heir: PersonId) -> Result<()> {
    let mut query = db.prepare(
        "SELECT homework_id, outcomes, answered_at FROM pupil WHERE person_id = ? AND answered > 0",
    )?;
    let answered =
        query.query_map([from.0], |row| <(_, Text<Vec<Option<_>>>, _)>::try_from(row))?;
    for (id, Text(outcomes), at) in answered.collect::<Result<Vec<_>>>()? {
        for (task, outcome) in outcomes.iter().enumerate() {
            if let Some(outcome) = outcome {
                answer(db, HomeworkId(id), heir, task, outcome, Timestamp(at))?;
            }
        }
    }
    Ok(())
}

/// Returns the outcome that stands, which is the first.
pub fn answer(
    db: &Connection,
    id: HomeworkId,
    pupil: PersonId,
    task: usize,
    outcome: &Outcome,
    now: Timestamp,
) -> Result<Option<Outcome>> {
    let path = format!("$[{task}]");
    let update = "UPDATE pupil
                  SET outcomes = json_replace(outcomes, ?3, json(?4)), answered = answered + 1,
                      answered_at = max(ifnull(answered_at, 0), ?5)
                  WHERE homework_id = ?1 AND person_id = ?2 AND outcomes -> ?3 = 'null'";
    db.execute(
        update,
        params![id.0, pupil.0, path, serde_json::json!(outcome).to_string(), now.0],
    )?;
    let select = "SELECT outcomes ->> ?3 FROM pupil WHERE homework_id = ?1 AND person_id = ?2";
    db.query_row(select, params![id.0, pupil.0, path], |row| {
        row.get(0).map(|Text(outcome)| outcome)
    })
    .optional()
}
