//! What is on the board while someone solves a task or takes a lesson.

pub mod lesson;
pub mod solving;
