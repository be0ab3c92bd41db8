use std::fmt;

use serde::{Deserialize, Serialize};

use crate::Role;

/// A set of piece letters, named after one language that uses it.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Language {
    English,
    /// Also Danish, Norwegian, Swedish, Croatian, Serbian and Slovene.
    German,
    /// Also Italian and Catalan.
    Spanish,
    French,
    Portuguese,
    Dutch,
    Polish,
    /// Also Slovak.
    Czech,
    Hungarian,
    Romanian,
    Finnish,
    Icelandic,
    /// Also Ukrainian.
    Russian,
}

impl Language {
    /// English is last, to be compared with Dutch over the letter `P`.
    pub(crate) const ALL: [Self; 13] = [
        Self::German,
        Self::Spanish,
        Self::French,
        Self::Portuguese,
        Self::Dutch,
        Self::Polish,
        Self::Czech,
        Self::Hungarian,
        Self::Romanian,
        Self::Finnish,
        Self::Icelandic,
        Self::Russian,
        Self::English,
    ];

    /// The letters for king, queen, rook, bishop and knight, perhaps several times over.
    const fn letters(self) -> &'static str {
        match self {
            Self::English => "KQRBN",
            Self::German => "KDTLS",
            Self::Spanish => "RDTAC",
            Self::French => "RDTFC",
            Self::Portuguese => "RDTBC",
            Self::Dutch => "KDTLP",
            Self::Polish => "KHWGS",
            Self::Czech => "KDVSJ",
            Self::Hungarian => "KVBFH",
            Self::Romanian => "RDTNC",
            Self::Finnish => "KDTLR",
            Self::Icelandic => "KDHBR",
            // The king takes two letters, and Latin look-alikes stand in for Cyrillic ones.
            Self::Russian => "♔ФЛСК♔ФТCK",
        }
    }

    /// The piece that a capital letter stands for.
    pub(super) fn role(self, letter: char) -> Option<Role> {
        const ROLES: [Role; 5] = [Role::King, Role::Queen, Role::Rook, Role::Bishop, Role::Knight];
        self.letters().chars().position(|known| known == letter).map(|index| ROLES[index % 5])
    }
}

impl fmt::Display for Language {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Debug::fmt(self, out)
    }
}

/// Whether capitals tell pieces from files.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Case {
    Significant,
    Ignored,
}

/// One way to understand the letters in moves.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Letters {
    pub language: Language,
    pub case: Case,
    /// Whether `P` names a pawn, which in Dutch is a knight.
    pub pawn_letter: bool,
}

impl Letters {
    pub const STANDARD: Self =
        Self { language: Language::English, case: Case::Significant, pawn_letter: false };
}
