//! Games back out as PGN.

use std::io::Write;

use app::library::{LibraryId, Selection, StoredGame};

use crate::holdings::{self, View};
use crate::{Error, Library, Result, games, search};

/// The text gathered in one snapshot. A slow download must not hold one open, because the
/// write-ahead log grows until it ends.
const CHUNK_BYTES: usize = 256 << 10;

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

    /// Writes the games in the order they were added, and says how many there were. A bad
    /// selection fails before anything is written.
    pub fn export(&self, selection: &Selection, mut out: impl Write) -> Result<u32> {
        let mut ids = self.read(|db| search::resolve(db, selection))?.into_iter();
        let mut exported = 0;
        while ids.len() > 0 {
            let mut text = String::new();
            self.read(|db| {
                while text.len() < CHUNK_BYTES
                    && let Some(id) = ids.next()
                {
                    match games::pgn(db, id) {
                        // It was erased after the export began.
                        Err(Error::NoSuchGame) => continue,
                        pgn => text.extend([pgn?.trim_end(), "\n\n"]),
                    }
                    exported += 1;
                }
                Ok(())
            })?;
            out.write_all(text.as_bytes()).map_err(Error::Export)?;
        }
        out.flush().map_err(Error::Export)?;
        Ok(exported)
    }
}
