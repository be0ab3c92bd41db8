//! Games back out as PGN.

use std::io::Write;

use app::library::{Excerpt, LibraryFault, LibraryId, MAX_PRINTED, StoredGame};

use crate::holdings::{self, View};
use crate::{Error, Library, Result, games, search};

/// The text gathered in one snapshot. A slow download must not hold one open, because the
/// write-ahead log grows until it ends.
const CHUNK_BYTES: usize = 256 << 10;
/// Some thousands of pages.
const MAX_PRINTED_BYTES: usize = 16 << 20;

impl Library {
    /// A game that some collection holds.
    pub fn game(&self, LibraryId(id): LibraryId) -> Result<StoredGame> {
        self.read(|db| {
            if !holdings::load(db, None, View::Held)?.contains(id) {
                return Err(Error::NoSuchGame);
            }
            Ok(StoredGame { row: games::row(db, id)?, pgn: games::pgn(db, id)? })
        })
    }

    /// Picks the games of a download. A bad selection fails here.
    pub fn begin_export(&self, games: &Excerpt) -> Result<Export> {
        let remaining = self.read(|db| search::in_order(db, games))?.into_iter();
        Ok(Export { remaining, count: 0 })
    }

    /// Each game's PGN, if they are few enough to print.
    pub fn texts(&self, games: &Excerpt) -> Result<Vec<String>> {
        self.read(|db| {
            let (ids, mut bytes) = (search::in_order(db, games)?, 0);
            let text = |&id: &u32| {
                let pgn = games::pgn(db, id)?;
                bytes += pgn.len();
                let fits = ids.len() <= MAX_PRINTED as usize && bytes <= MAX_PRINTED_BYTES;
                fits.then_some(pgn).ok_or(LibraryFault::TooManyToPrint.into())
            };
            ids.iter().map(text).collect()
        })
    }

    /// Writes the games, and says how many there were.
    pub fn export(&self, games: &Excerpt, mut out: impl Write) -> Result<u32> {
        let mut export = self.begin_export(games)?;
        while let Some(text) = export.next_chunk(self)? {
            out.write_all(text.as_bytes()).map_err(Error::Export)?;
        }
        out.flush().map_err(Error::Export)?;
        Ok(export.count)
    }
}

/// A download under way. Between chunks it holds nothing that anyone else needs.
pub struct Export {
    remaining: std::vec::IntoIter<u32>,
    count: u32,
}

impl Export {
    pub fn next_chunk(&mut self, library: &Library) -> Result<Option<String>> {
        library.read(|db| {
            let mut text = String::new();
            while text.len() < CHUNK_BYTES
                && let Some(id) = self.remaining.next()
            {
                match games::pgn(db, id) {
                    // It was erased after the export began.
                    Err(Error::NoSuchGame) => continue,
                    pgn => text.extend([pgn?.trim_end(), "\n\n"]),
                }
                self.count += 1;
            }
            Ok((!text.is_empty()).then_some(text))
        })
    }
}
