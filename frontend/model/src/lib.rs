//! What the pages compute, as plain values and functions. Components only wire signals to these.

pub mod analysis;
pub mod book;
pub mod clock;
pub mod geometry;
pub mod gesture;
pub mod glyphs;
pub mod live;
pub mod music;
pub mod neighbours;
pub mod picked;
pub mod picture;
pub mod pieces;
pub mod ratings;
pub mod replay;
pub mod review;
pub mod scene;
pub mod score_sheet;
pub mod settings;
pub mod setup;
pub mod shapes;
pub mod sheet;
pub mod table;
pub mod tag_form;
pub mod tournament;
pub mod training;
pub mod wall;
