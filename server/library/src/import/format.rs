//! What kind of file this is, by its first bytes.

use std::io::{self, Read};

use app::library::{OtherFile, UnpackCause};
use infer::MatcherType;

/// Enough to tell a Word document from other zips.
const HEAD_BYTES: u64 = 8 << 10;
const CHESSBASE: &str = "cbh cbv cbg cbz cbf cba cbp cbt cbc cbj cbone 2cbh 2cbg 2cbz ctg";
const SCID: &str = "si3 si4 si5 sg3 sg4 sg5 sn3 sn4 sn5";

pub enum Format {
    Text,
    Gzip,
    Zstd,
    Bzip2,
    Zip,
    /// Not text, unless it is said to be UTF-16.
    Binary,
    Refused(UnpackCause),
}

impl Format {
    /// Also returns the bytes that it had to read, and the error that may have come after them.
    pub fn detect(name: &str, reader: &mut dyn Read) -> (Self, Vec<u8>, io::Result<()>) {
        let mut head = Vec::new();
        let outcome = reader.take(HEAD_BYTES).read_to_end(&mut head).map(drop);
        (Self::of(name, &head), head, outcome)
    }

    fn of(name: &str, head: &[u8]) -> Self {
        let other = |kind| Self::Refused(UnpackCause::NotPgn(kind));
        let is_control = |byte: &&u8| matches!(byte, 1..=8 | 14..=31);
        let controls = head.iter().filter(is_control).count();
        let is_marked = encoding_rs::Encoding::for_bom(head).is_some();
        let is_binary =
            !is_marked && controls > 3 + head.iter().filter(|&&it| it != 0).count() / 30;
        let extension =
            name.rsplit_once('.').map(|(_, it)| it.to_ascii_lowercase()).unwrap_or_default();
        let is_of = |endings: &str| {
            (is_binary || head.contains(&0)) && endings.split(' ').any(|it| it == extension)
        };
        match infer::get(head).map(|kind| (kind.extension(), kind.matcher_type())) {
            Some(("gz", _)) => Self::Gzip,
            Some(("zst", _)) => Self::Zstd,
            Some(("bz2", _)) => Self::Bzip2,
            Some(("zip", _)) => Self::Zip,
            Some((kind @ ("xz" | "7z" | "rar" | "tar"), _)) => {
                Self::Refused(UnpackCause::Unsupported(kind.into()))
            }
            _ if is_of(CHESSBASE) => other(OtherFile::ChessBase),
            _ if is_of(SCID) => other(OtherFile::Scid),
            Some((kind @ ("pdf" | "rtf"), _) | (kind, MatcherType::Doc)) => {
                other(OtherFile::Known(kind.to_uppercase()))
            }
            // Some signatures are two letters, which a text may begin with too.
            Some((kind, _)) if is_binary || head.contains(&0) && !is_marked => {
                other(OtherFile::Known(kind.to_uppercase()))
            }
            _ if is_binary => Self::Binary,
            _ => Self::Text,
        }
    }
}

/// Not a folder, nor one of the hidden files that macOS adds.
pub fn is_document(member: &str) -> bool {
    member.rsplit(['/', '\\']).next().is_some_and(|name| !name.is_empty() && !name.starts_with('.'))
}

pub fn has_games_extension(name: &str) -> bool {
    let name = name.to_ascii_lowercase();
    [".pgn", ".bpgn", ".epd", ".fen", ".gz", ".zst", ".bz2", ".zip"]
        .iter()
        .any(|ending| name.ends_with(ending))
}
