//! Calls about standing.
