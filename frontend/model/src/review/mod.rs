//! The charts of a review.
