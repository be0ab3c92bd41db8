//! The analysis board and the position editor.

pub mod editor;
pub mod heat;
pub mod lines;
