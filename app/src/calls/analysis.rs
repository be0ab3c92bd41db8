//! Calls about analysis.
