//! The choices that the settings offer.

use serde::{Deserialize, Serialize};

/// An enum whose variants have a name in storage and in the style sheets.
macro_rules! named {
    ($(#[$doc:meta])* $name:ident { $first:ident = $first_key:literal $(, $variant:ident = $key:literal)* }) => {
        $(#[$doc])*
        #[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
        pub enum $name {
            #[default]
            #[serde(rename = $first_key)]
            $first,
            $(#[serde(rename = $key)] $variant,)*
        }

        impl $name {
            pub const ALL: &[Self] = &[Self::$first $(, Self::$variant)*];

            pub const fn key(self) -> &'static str {
                match self {
                    Self::$first => $first_key,
                    $(Self::$variant => $key,)*
                }
            }
        }
    };
}

named!(
    /// `public/boot.js` reads this from storage, and decides the page's language.
    Language { Browser = "browser", English = "en", Chinese = "zh" }
);
named!(Theme { System = "system", Light = "light", Dark = "dark" });
named!(BoardTheme {
    Walnut = "walnut",
    Club = "club",
    Harbour = "harbour",
    Heather = "heather",
    Retro = "retro",
    Contrast = "contrast"
});
named!(PieceSet { Staunton = "staunton", Bold = "bold" });
named!(
    /// How two people share one screen.
    Sharing { Fixed = "fixed", AutoFlip = "auto-flip", FaceToFace = "face-to-face" }
);
