//! The encodings that a file may be said to have.

use std::borrow::Cow;
use std::str::FromStr;

use app::library::LibraryFault;
use oem_cp::code_table::{DECODING_TABLE_CP437, DECODING_TABLE_CP850, DECODING_TABLE_CP852};

/// The code pages of DOS programs, which browsers do not have.
static DOS: [(&str, &[char; 128]); 3] = [
    ("cp437", &DECODING_TABLE_CP437),
    ("cp850", &DECODING_TABLE_CP850),
    ("cp852", &DECODING_TABLE_CP852),
];

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Encoding {
    Web(&'static encoding_rs::Encoding),
    Dos(&'static (&'static str, &'static [char; 128])),
}

impl Encoding {
    pub fn name(self) -> &'static str {
        match self {
            Self::Web(encoding) => encoding.name(),
            Self::Dos((name, _)) => name,
        }
    }

    pub(super) fn decode(self, bytes: &[u8]) -> Cow<'_, str> {
        match self {
            Self::Web(encoding) => encoding.decode_without_bom_handling(bytes).0,
            Self::Dos((_, table)) => oem_cp::decode_string_complete_table(bytes, table).into(),
        }
    }

    /// One in which not even ASCII is itself, so that it must apply to the whole file.
    pub(super) fn for_whole_file(self) -> Option<&'static encoding_rs::Encoding> {
        match self {
            Self::Web(encoding) if !encoding.is_ascii_compatible() => Some(encoding),
            _ => None,
        }
    }

    pub(super) fn is_multi_byte(self) -> bool {
        let Self::Web(encoding) = self else { return false };
        encoding.is_ascii_compatible()
            && !encoding.is_single_byte()
            && encoding != encoding_rs::UTF_8
    }
}

impl FromStr for Encoding {
    type Err = LibraryFault;

    /// Takes any label that browsers know, such as `gbk` or `latin2`.
    fn from_str(label: &str) -> Result<Self, LibraryFault> {
        let web = encoding_rs::Encoding::for_label_no_replacement(label.as_bytes()).map(Self::Web);
        let dos = || DOS.iter().find(|(name, _)| name.eq_ignore_ascii_case(label)).map(Self::Dos);
        web.or_else(dos).ok_or(LibraryFault::UnknownEncoding)
    }
}
