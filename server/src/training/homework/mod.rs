//! Tasks that an organiser gives to chosen people, and how each of them did.

mod material;
pub mod store;

use std::sync::Arc;

use app::calls::homework::{
    AdoptHomework, AnswerHomework, ChangeHomework, DeleteHomework, GetHomework, GiveHomework,
    ListHomework,
};
use app::club::{ClubFault, News};
use app::organiser::Deed;
use app::training::{
    AddedMoves, Homework, HomeworkId, ListedHomework, MAX_PUPILS, Marks, Outcome, Side,
    TrainingFault,
};
use app::{PersonId, Result};

use super::Trainer;
use super::repertoire::store::Book;
use crate::limits::Activity;
use crate::people::{log, persons};
use crate::routes::Routes;
use crate::{policy, time};
use store::Contents;

pub fn routes(routes: Routes<Trainer>) -> Routes<Trainer> {
    routes
        .call(Trainer::list_homework)
        .call(Trainer::homework)
        .call(Trainer::answer_homework)
        .call(Trainer::adopt_homework)
        .call(Trainer::give_homework)
        .call(Trainer::change_homework)
        .call(Trainer::delete_homework)
}

impl Trainer {
    fn is_organiser(&self, person: PersonId) -> Result<bool> {
        Ok(self.resources.database.look_up(|db| policy::standing(db, person))?.is_organiser)
    }

    /// `had` is how many the homework has already.
    fn check_pupils(&self, had: usize, pupils: &[PersonId]) -> Result<()> {
        if !(1..=MAX_PUPILS).contains(&(had + pupils.len())) {
            return Err(TrainingFault::BadPupils.into());
        }
        for &pupil in pupils {
            self.resources
                .database
                .look_up(|db| persons::joined_at(db, pupil))?
                .ok_or(ClubFault::NoSuchPerson)?;
        }
        Ok(())
    }

    async fn load_homework(
        &self,
        viewer: PersonId,
        id: HomeworkId,
    ) -> Result<(ListedHomework, Contents)> {
        let is_organiser = self.is_organiser(viewer)?;
        Ok(self
            .database()
            .read(move |db| store::load(db, viewer, is_organiser, id))
            .await?
            .ok_or(TrainingFault::NotFound)?)
    }

    async fn list_homework(
        self: Arc<Self>,
        caller: PersonId,
        _: ListHomework,
    ) -> Result<Vec<ListedHomework>> {
        let is_organiser = self.is_organiser(caller)?;
        self.database().read(move |db| store::list(db, caller, is_organiser)).await
    }

    async fn homework(
        self: Arc<Self>,
        caller: PersonId,
        GetHomework { homework: id }: GetHomework,
    ) -> Result<Homework> {
        let (ListedHomework { title, due_at, .. }, Contents { tasks, repertoire }) =
            self.load_homework(caller, id).await?;
        let only = (!self.is_organiser(caller)?).then_some(caller);
        let work = self.database().read(move |db| store::work(db, id, only)).await?;
        let marks = self.resources.database.read(move |db| {
            let marks = |(pupil, outcomes, at)| {
                Ok(Marks { pupil: persons::get(db, pupil)?, outcomes, is_late: at > Some(due_at) })
            };
            work.into_iter().map(marks).collect()
        });
        Ok(Homework {
            id,
            title,
            due_at,
            tasks,
            marks: marks.await?,
            repertoire: repertoire.map(|(side, _)| side),
        })
    }

    async fn answer_homework(
        self: Arc<Self>,
        caller: PersonId,
        AnswerHomework { homework: id, task, attempt }: AnswerHomework,
    ) -> Result<Outcome> {
        self.resources.limits.check(Activity::Training, caller)?;
        let outcome = self
            .load_homework(caller, id)
            .await?
            .1
            .tasks
            .get(task)
            .ok_or(TrainingFault::NotFound)?
            .outcome(&attempt);
        Ok(self
            .database()
            .write(move |db| store::answer(db, id, caller, task, &outcome, time::timestamp()))
            .await?
            .ok_or(TrainingFault::NotFound)?)
    }

    async fn adopt_homework(
        self: Arc<Self>,
        caller: PersonId,
        AdoptHomework { homework: id }: AdoptHomework,
    ) -> Result<AddedMoves> {
        self.resources.limits.check(Activity::Import, caller)?;
        let (Side(side), links) =
            self.load_homework(caller, id).await?.1.repertoire.ok_or(TrainingFault::NoMoves)?;
        Ok(AddedMoves {
            added: self.add_links(Book(caller, side), links).await?,
            unconnected: Vec::new(),
        })
    }

    async fn give_homework(
        self: Arc<Self>,
        caller: PersonId,
        GiveHomework { assignment }: GiveHomework,
    ) -> Result<HomeworkId> {
        let (pupils, deed) =
            (assignment.pupils.clone(), Deed::GaveHomework(assignment.title.to_string()));
        self.check_pupils(0, &pupils)?;
        let contents = self.contents(caller, assignment.material.clone()).await?.check()?;
        self.mark_trainees(pupils.clone()).await?;
        let id = self.database().write(move |db| store::create(db, &assignment, &contents)).await?;
        self.resources.notifier.tell(pupils, News::Inbox);
        self.resources
            .database
            .write(move |db| log::note(db, Some(caller), None, &deed))
            .await
            .map(|()| id)
    }

    async fn change_homework(
        self: Arc<Self>,
        caller: PersonId,
        ChangeHomework { homework: id, due_at, mut pupils }: ChangeHomework,
    ) -> Result<()> {
        let listed = self.load_homework(caller, id).await?.0;
        let had: Vec<_> = self
            .database()
            .read(move |db| store::work(db, id, None))
            .await?
            .into_iter()
            .map(|work| work.0)
            .collect();
        pupils.retain(|pupil| !had.contains(pupil));
        self.check_pupils(had.len(), &pupils)?;
        self.mark_trainees(pupils.clone()).await?;
        let (everyone, deed) =
            ([&had[..], &pupils].concat(), Deed::ChangedHomework(listed.title.to_string()));
        let change = move |db: &_| {
            store::set_due(db, id, due_at)
                .and_then(|()| store::add_pupils(db, id, listed.tasks as usize, &pupils))
        };
        self.database().write(change).await?;
        self.resources.notifier.tell(everyone, News::Inbox);
        self.resources.database.write(move |db| log::note(db, Some(caller), None, &deed)).await
    }

    async fn delete_homework(
        self: Arc<Self>,
        caller: PersonId,
        DeleteHomework { homework: id }: DeleteHomework,
    ) -> Result<()> {
        let deed = Deed::DeletedHomework(self.load_homework(caller, id).await?.0.title.to_string());
        self.database().write(move |db| store::delete(db, id)).await?;
        self.resources.database.write(move |db| log::note(db, Some(caller), None, &deed)).await
    }
}
