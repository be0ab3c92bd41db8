//! The review queue, insights and training.
