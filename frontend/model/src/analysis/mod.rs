//! The analysis board and the position editor.

pub mod editor;
pub mod explorer;
pub mod guess;
pub mod heat;
pub mod lines;
