//! `rookery review`.
