use crate::PersonId;
use crate::play::Timestamp;
use crate::training::{
    AddedMoves, Assignment, Attempt, Homework, HomeworkId, ListedHomework, Outcome,
};

calls! {
    /// The caller's own, and for an organiser everyone's. Latest first.
    ListHomework at "homework/list", for Visitor:
    fn list() -> Vec<ListedHomework>;

    /// For its pupils and for organisers.
    GetHomework at "homework/get", for Visitor:
    fn get(homework: HomeworkId) -> Homework;

    /// Answers with the first attempt's outcome, which is the one that counts.
    AnswerHomework at "homework/answer", for Visitor:
    fn answer(homework: HomeworkId, task: usize, attempt: Attempt) -> Outcome;

    /// Adds the repertoire that it is from to the caller's.
    AdoptHomework at "homework/adopt", for Visitor:
    fn adopt(homework: HomeworkId) -> AddedMoves;

    GiveHomework at "homework/give", for Organiser:
    fn give(assignment: Assignment) -> HomeworkId;

    /// The pupils are added to those that it has.
    ChangeHomework at "homework/change", for Organiser:
    fn change(homework: HomeworkId, due_at: Timestamp, pupils: Vec<PersonId>) -> ();

    DeleteHomework at "homework/delete", for Organiser:
    fn delete(homework: HomeworkId) -> ();
}
