//! PGN that Rookery has written.

use app::{Error, Result};
use rules::pgn::{self, PgnGame};

use crate::text::t;

pub fn parse(text: &str) -> Result<PgnGame> {
    pgn::read_exported(text).map_err(|fault| Error::Storage(t().import.fault(&fault)))
}
