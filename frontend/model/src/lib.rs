//! What the pages compute, as plain values and functions. Components only wire signals to these.

pub mod clock;
pub mod geometry;
pub mod gesture;
pub mod live;
pub mod pieces;
pub mod replay;
pub mod scene;
pub mod setup;
pub mod shapes;
pub mod sheet;
