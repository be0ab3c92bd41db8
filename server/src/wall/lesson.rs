//! Show to everyone. It is kept in memory only: after a restart the organiser's page shows it again.

use std::cmp::Reverse;
use std::collections::HashMap;
use std::sync::Arc;
use std::time::{Duration, Instant};

use app::calls::organiser::{AnswerQuestion, Ask, Show};
use app::organiser::OrganiserFault;
use app::wall::{Asking, Lesson, MAX_SHAPES, Place, Question, ShownBoard};
use app::{Person, PersonId, Result};
use axum::Extension;
use axum::extract::State;
use axum::extract::ws::WebSocketUpgrade;
use axum::response::Response;
use futures::{Stream, StreamExt, stream};
use rules::game::Refusal;
use rules::{Move, Position};
use tokio::time::timeout;

use super::Wall;
use crate::limits::Activity;
use crate::people::{Visitor, persons};
use crate::policy::Permission;
use crate::random;
use crate::routes::Routes;
use crate::routes::error::bad_request;
use crate::sockets::feed;

/// The organiser's page shows its board again every few seconds, or once a minute from a hidden tab.
const ABANDONED: Duration = Duration::from_secs(150);
/// How often the organiser's page is told the number of followers.
const RECOUNT: Duration = Duration::from_secs(1);

pub struct Showing {
    teacher: Person,
    board: ShownBoard,
    position: Position,
    shown_at: Instant,
    /// The question's number and stage.
    question: Option<(u32, Asking)>,
    answers: HashMap<PersonId, Move>,
}

pub fn calls() -> Routes<Wall> {
    Routes::new().call(Wall::show).call(Wall::ask).call(Wall::answer)
}

impl Wall {
    async fn show(self: Arc<Self>, caller: PersonId, Show { board }: Show) -> Result<()> {
        let Some(board) = board else {
            self.showing.send_replace(None);
            self.resources.notifier.set_lesson(false);
            return Ok(());
        };
        if board.marks.len() > MAX_SHAPES {
            return Err(bad_request(format!("a board has at most {MAX_SHAPES} marks")));
        }
        let position = Position::from_fen(&board.fen, board.variant)?;
        let teacher = self.resources.database.look_up(|db| persons::get(db, caller))?;
        let board = ShownBoard { fen: position.fen(), ..board };
        self.showing.send_if_modified(|showing| {
            let is_news =
                showing.as_ref().is_none_or(|old| old.board != board || old.teacher != teacher);
            let same = showing.take().filter(|old| old.position == position);
            let (question, answers) =
                same.map(|old| (old.question, old.answers)).unwrap_or_default();
            *showing = Some(Showing {
                teacher,
                board,
                position,
                shown_at: Instant::now(),
                question,
                answers,
            });
            is_news
        });
        self.resources.notifier.set_lesson(true);
        Ok(())
    }

    async fn ask(self: Arc<Self>, _: PersonId, Ask { stage }: Ask) -> Result<()> {
        let is_shown = self.showing.send_if_modified(|showing| {
            let Some(showing) = showing else { return false };
            showing.question = match (stage, showing.question) {
                (Some(Asking::Open), None | Some((_, Asking::Revealed))) => {
                    showing.answers.clear();
                    // Unlike a count, it is not used again after a restart.
                    Some((u32::from_le_bytes(random::bytes()), Asking::Open))
                }
                (stage, question) => question.map(|(number, _)| number).zip(stage),
            };
            true
        });
        if is_shown { Ok(()) } else { Err(OrganiserFault::QuestionClosed.into()) }
    }

    async fn answer(
        self: Arc<Self>,
        caller: PersonId,
        AnswerQuestion { question, uci }: AnswerQuestion,
    ) -> Result<()> {
        self.resources.limits.check(Activity::Challenge, caller)?;
        let mut outcome = Err(OrganiserFault::QuestionClosed.into());
        self.showing.send_if_modified(|showing| {
            if let Some(showing) = showing
                .as_mut()
                .filter(|showing| showing.question == Some((question, Asking::Open)))
            {
                let legal = showing.position.judge(uci).map_err(|why| Refusal::from(why).into());
                outcome = legal.map(|legal| _ = showing.answers.insert(caller, legal));
            }
            outcome.is_ok()
        });
        outcome
    }

    pub(super) fn end_abandoned_lesson(&self) {
        if self.showing.send_if_modified(|showing| {
            showing.take_if(|it| it.shown_at.elapsed() > ABANDONED).is_some()
        }) {
            self.resources.notifier.set_lesson(false);
        }
    }

    /// As one person sees it, or the wall.
    pub(super) fn lesson(&self, viewer: Option<PersonId>, sees_answers: bool) -> Option<Lesson> {
        let showing = self.showing.borrow();
        let Showing { teacher, board, position, question, answers, .. } = showing.as_ref()?;
        let question = question.map(|(number, stage)| {
            let mut counts = HashMap::<Move, u32>::new();
            if sees_answers || stage == Asking::Revealed {
                answers.values().for_each(|&answer| *counts.entry(answer).or_default() += 1);
            }
            let mut tally: Vec<_> =
                counts.into_iter().map(|(answer, count)| (position.san(answer), count)).collect();
            tally.sort_by_cached_key(|(san, count)| (Reverse(*count), san.clone()));
            let own = viewer.and_then(|viewer| answers.get(&viewer)).map(|&own| position.uci(own));
            Question { number, stage, answers: answers.len() as u32, tally, own }
        });
        let followers = if sees_answers || viewer.is_none() {
            self.followers.holders().len() as u32
        } else {
            0
        };
        Some(Lesson { teacher: teacher.clone(), board: board.clone(), followers, question })
    }

    async fn lessons(
        self: Arc<Self>,
        viewer: PersonId,
        place: Place,
    ) -> impl Stream<Item = Result<Option<Lesson>>> {
        let turn =
            if place == Place::Follower { Some(self.followers.wait(viewer).await) } else { None };
        stream::unfold(
            (self.showing.subscribe(), self, turn, None),
            move |(mut showing, wall, turn, last)| async move {
                let now = loop {
                    showing.mark_unchanged();
                    let now = match place {
                        Place::Follower => Ok(wall.lesson(Some(viewer), false)),
                        Place::Teacher => wall
                            .resources
                            .policy
                            .require(viewer, Permission::Organise)
                            .map(|()| wall.lesson(Some(viewer), true)),
                    };
                    if last.as_ref() != Some(&now) {
                        break now;
                    }
                    let wait = if place == Place::Teacher { RECOUNT } else { Duration::MAX };
                    timeout(wait, showing.changed()).await.unwrap_or(Ok(())).ok()?;
                };
                Some((now.clone(), (showing, wall, turn, Some(now))))
            },
        )
    }
}

pub async fn follow(
    State(wall): State<Arc<Wall>>,
    Extension(visitor): Extension<Visitor>,
    upgrade: WebSocketUpgrade,
) -> Response {
    let viewer = visitor.person;
    feed::serve(upgrade, visitor, move |place| {
        stream::once(Arc::clone(&wall).lessons(viewer, place)).flatten().boxed()
    })
}
