pub use rules::review::Score;
