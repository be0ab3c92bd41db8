//! `#[serde(with = "…")]` adapters for the shakmaty types that have no serde of their own.

/// For any type that prints and parses itself: `"white"`, `"e4"`.
pub mod text {
    use std::fmt::Display;
    use std::str::FromStr;

    use serde::{Deserialize, Deserializer, Serializer, de};

    pub fn serialize<T: Display, S: Serializer>(value: &T, out: S) -> Result<S::Ok, S::Error> {
        out.collect_str(value)
    }

    pub fn deserialize<'de, T: FromStr<Err: Display>, D: Deserializer<'de>>(
        input: D,
    ) -> Result<T, D::Error> {
        String::deserialize(input)?.parse().map_err(de::Error::custom)
    }
}

/// `{"white": …, "black": …}`
pub mod by_color {
    use serde::{Deserialize, Deserializer, Serialize, Serializer};

    use crate::ByColor;

    #[derive(Serialize, Deserialize)]
    struct Pair<T> {
        white: T,
        black: T,
    }

    pub fn serialize<T: Serialize, S: Serializer>(
        value: &ByColor<T>,
        out: S,
    ) -> Result<S::Ok, S::Error> {
        Pair { white: &value.white, black: &value.black }.serialize(out)
    }

    pub fn deserialize<'de, T: Deserialize<'de>, D: Deserializer<'de>>(
        input: D,
    ) -> Result<ByColor<T>, D::Error> {
        Pair::deserialize(input).map(|Pair { white, black }| ByColor { white, black })
    }
}

/// `"knight"`
pub mod role {
    use serde::{Deserialize, Serialize};

    use crate::Role;

    #[derive(Serialize, Deserialize)]
    #[serde(remote = "Role", rename_all = "snake_case")]
    pub enum Name {
        Pawn,
        Knight,
        Bishop,
        Rook,
        Queen,
        King,
    }
}
