//! Looking for words in the games' comments.

use app::library::{LibraryFault, Place};
use rules::tree::{MoveTree, NodeId};
use rusqlite::Row;

use crate::Result;
use crate::names::{identity, is_unspaced};
use crate::query::MAX_QUERY_WORDS;
use crate::record::unpack_pgn;

/// Each must begin a word of one comment, whatever its case and accents. Text in double quotes is
/// one phrase.
pub struct Words(Vec<String>);

impl Words {
    /// `None` if the text has no word and so excludes nothing.
    pub fn parse(text: &str) -> Result<Option<Self>> {
        let mut words: Vec<_> =
            match text.trim().strip_prefix('"').and_then(|rest| rest.strip_suffix('"')) {
                Some(phrase) => vec![folded(phrase)],
                None => text.split_whitespace().take(MAX_QUERY_WORDS + 1).map(folded).collect(),
            };
        if words.len() > MAX_QUERY_WORDS {
            return Err(LibraryFault::SearchTooLong.into());
        }
        words.retain(|word| !word.is_empty());
        Ok((!words.is_empty()).then_some(Self(words)))
    }

    /// Reads a row that begins with `pgn`. As it is stored, braces after the tags are comments.
    pub fn are_in_row(&self, row: &Row) -> Result<bool> {
        let Ok(packed) = row.get_ref(0)?.as_blob() else { return Ok(false) };
        let pgn = unpack_pgn(packed)?;
        let movetext = pgn.split_once("\n\n").map_or("", |(_, movetext)| movetext);
        let mut comments = movetext.split('}').filter_map(|part| part.split_once('{'));
        Ok(comments.any(|(_, comment)| self.are_in(comment)))
    }

    /// The first such comment of the main line, or else one in a variation.
    pub fn place(&self, tree: &MoveTree) -> Option<Place> {
        let has_them = |&node: &NodeId| {
            self.are_in(&tree.notes(node).after) || self.are_in(&tree.notes(node).before)
        };
        let main: Vec<_> = [NodeId::ROOT].into_iter().chain(tree.main_line()).collect();
        if let Some(ply) = main.iter().position(has_them) {
            return Some(Place { ply: ply as u32, fen: None });
        }
        let node = tree.ids().find(has_them)?;
        let ply = tree.path_to(node).iter().zip(&main[1..]).take_while(|(a, b)| a == b).count();
        Some(Place { ply: ply as u32, fen: Some(tree.position_at(node).fen()) })
    }

    fn are_in(&self, comment: &str) -> bool {
        // Clocks and other commands are not prose.
        let mut parts = comment.split("[%");
        let first = parts.next();
        let prose = first
            .into_iter()
            .chain(parts.map(|part| part.split_once(']').map_or(part, |(_, rest)| rest)));
        let text: String = prose.map(folded).collect();
        self.0.iter().all(|word| text.contains(word))
    }
}

/// Like a name's [`identity`], at any length.
fn folded(text: &str) -> String {
    text.split_inclusive(|c: char| c.is_whitespace() || is_unspaced(c)).map(identity).collect()
}
