//! The rating graph.
