//! Calls about review.
