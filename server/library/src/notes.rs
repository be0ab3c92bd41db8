//! Saving a person's analysis.
