//! What the review panel, insights and training compute.

pub mod arrows;
pub mod drill;
pub mod graph;
pub mod moves;
pub mod trend;
