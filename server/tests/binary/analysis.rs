//! Live analysis and saved notes.
