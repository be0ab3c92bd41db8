//! How the browser reads JSON: into a [`Value`] first, and from that into its type.
//!
//! `serde_json` alone repeats its parser and its error messages in the code of every type, which
//! would be a sixth of the download. This reader knows one shape for each type and gives no reasons.

use std::{fmt, slice};

use serde::de::value::BorrowedStrDeserializer;
use serde::de::{self, DeserializeOwned, DeserializeSeed, Expected, Unexpected, Visitor};
use serde_json::{Value, map};

pub fn from_str<T: DeserializeOwned>(json: &str) -> Option<T> {
    from_value(&parse(json)?)
}

pub(crate) fn parse(json: &str) -> Option<Value> {
    serde_json::from_slice(json.as_bytes()).ok()
}

pub(crate) fn from_value<T: DeserializeOwned>(value: &Value) -> Option<T> {
    T::deserialize(Reader(value)).ok()
}

#[derive(Debug, thiserror::Error)]
#[error("the JSON is of another type")]
struct Mismatch;

type Result<T> = std::result::Result<T, Mismatch>;

/// Serde's own versions of all but `custom` would build a message first.
impl de::Error for Mismatch {
    fn custom<T: fmt::Display>(_: T) -> Self {
        Self
    }

    fn invalid_type(_: Unexpected, _: &dyn Expected) -> Self {
        Self
    }

    fn invalid_value(_: Unexpected, _: &dyn Expected) -> Self {
        Self
    }

    fn invalid_length(_: usize, _: &dyn Expected) -> Self {
        Self
    }

    fn unknown_variant(_: &str, _: &[&str]) -> Self {
        Self
    }
}

struct Reader<'de>(&'de Value);

impl<'de> Reader<'de> {
    fn unsigned(self) -> Result<u64> {
        self.0.as_u64().ok_or(Mismatch)
    }

    fn signed(self) -> Result<i64> {
        self.0.as_i64().ok_or(Mismatch)
    }

    fn float(self) -> Result<f64> {
        self.0.as_f64().ok_or(Mismatch)
    }

    fn boolean(self) -> Result<bool> {
        self.0.as_bool().ok_or(Mismatch)
    }

    fn text(self) -> Result<&'de str> {
        self.0.as_str().ok_or(Mismatch)
    }

    fn items(self) -> Result<Items<'de>> {
        Ok(Items(self.0.as_array().ok_or(Mismatch)?.iter()))
    }

    fn fields(self) -> Result<Fields<'de>> {
        Ok(Fields { rest: self.0.as_object().ok_or(Mismatch)?.iter(), value: &Value::Null })
    }

    /// `"name"`, or `{"name": contents}`.
    fn variant(self) -> Result<Variant<'de>> {
        if let Some(name) = self.0.as_str() {
            return Ok(Variant { name, contents: &Value::Null });
        }
        let mut fields = self.fields()?;
        let name = fields.advance().filter(|_| fields.rest.len() == 0).ok_or(Mismatch)?;
        Ok(Variant { name, contents: fields.value })
    }
}

/// Methods that take the value as one shape, and hand it to one method of the visitor.
macro_rules! read_as {
    ($($shape:ident => $visit:ident: $($method:ident $(($($unused:ty),*))?),*;)*) => {$($(
        fn $method<V: Visitor<'de>>(self, $($(_: $unused,)*)? visitor: V) -> Result<V::Value> {
            visitor.$visit(self.$shape()?)
        }
    )*)*};
}

impl<'de> de::Deserializer<'de> for Reader<'de> {
    type Error = Mismatch;

    read_as! {
        unsigned => visit_u64: deserialize_u8, deserialize_u16, deserialize_u32, deserialize_u64;
        signed => visit_i64: deserialize_i8, deserialize_i16, deserialize_i32, deserialize_i64;
        float => visit_f64: deserialize_f32, deserialize_f64;
        boolean => visit_bool: deserialize_bool;
        text => visit_borrowed_str:
            deserialize_char, deserialize_str, deserialize_string, deserialize_identifier;
        items => visit_seq: deserialize_seq, deserialize_bytes, deserialize_byte_buf,
            deserialize_tuple(usize), deserialize_tuple_struct(&str, usize);
        fields => visit_map: deserialize_map, deserialize_struct(&str, &[&str]);
        variant => visit_enum: deserialize_enum(&str, &[&str]);
    }

    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        match self.0 {
            Value::Null => visitor.visit_unit(),
            Value::Bool(_) => self.deserialize_bool(visitor),
            Value::Number(number) if number.is_u64() => self.deserialize_u64(visitor),
            Value::Number(number) if number.is_i64() => self.deserialize_i64(visitor),
            Value::Number(_) => self.deserialize_f64(visitor),
            Value::String(_) => self.deserialize_str(visitor),
            Value::Array(_) => self.deserialize_seq(visitor),
            Value::Object(_) => self.deserialize_map(visitor),
        }
    }

    fn deserialize_option<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        if self.0.is_null() { visitor.visit_none() } else { visitor.visit_some(self) }
    }

    fn deserialize_unit<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        if self.0.is_null() { visitor.visit_unit() } else { Err(Mismatch) }
    }

    fn deserialize_unit_struct<V: Visitor<'de>>(self, _: &str, visitor: V) -> Result<V::Value> {
        self.deserialize_unit(visitor)
    }

    fn deserialize_newtype_struct<V: Visitor<'de>>(self, _: &str, visitor: V) -> Result<V::Value> {
        visitor.visit_newtype_struct(self)
    }

    fn deserialize_ignored_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        visitor.visit_unit()
    }
}

struct Items<'de>(slice::Iter<'de, Value>);

impl<'de> de::SeqAccess<'de> for Items<'de> {
    type Error = Mismatch;

    fn next_element_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<Option<S::Value>> {
        self.0.next().map(|item| seed.deserialize(Reader(item))).transpose()
    }
}

struct Fields<'de> {
    rest: map::Iter<'de>,
    /// Belongs to the name that was read last.
    value: &'de Value,
}

impl<'de> Fields<'de> {
    fn advance(&mut self) -> Option<&'de str> {
        let (name, value) = self.rest.next()?;
        self.value = value;
        Some(name)
    }
}

impl<'de> de::MapAccess<'de> for Fields<'de> {
    type Error = Mismatch;

    fn next_key_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<Option<S::Value>> {
        self.advance().map(|name| seed.deserialize(BorrowedStrDeserializer::new(name))).transpose()
    }

    fn next_value_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<S::Value> {
        seed.deserialize(Reader(self.value))
    }
}

struct Variant<'de> {
    name: &'de str,
    contents: &'de Value,
}

impl<'de> de::EnumAccess<'de> for Variant<'de> {
    type Error = Mismatch;
    type Variant = Reader<'de>;

    fn variant_seed<S: DeserializeSeed<'de>>(self, seed: S) -> Result<(S::Value, Reader<'de>)> {
        let name = BorrowedStrDeserializer::<Mismatch>::new(self.name);
        Ok((seed.deserialize(name)?, Reader(self.contents)))
    }
}

impl<'de> de::VariantAccess<'de> for Reader<'de> {
    type Error = Mismatch;

    read_as! {
        items => visit_seq: tuple_variant(usize);
        fields => visit_map: struct_variant(&[&str]);
    }

    fn unit_variant(self) -> Result<()> {
        Ok(())
    }

    fn newtype_variant_seed<S: DeserializeSeed<'de>>(self, seed: S) -> Result<S::Value> {
        seed.deserialize(self)
    }
}

#[cfg(test)]
mod tests {
    use rules::game::Refusal;
    use rules::{Illegal, Role, UciMove};
    use serde::{Deserialize, Serialize};

    use super::from_str;
    use crate::Error;
    use crate::ratings::Category;

    #[derive(Debug, PartialEq, Serialize, Deserialize)]
    enum Shape {
        Unit,
        Numbers(u64, i16, f64),
        Text { plain: String, parsed: UciMove, absent: Option<bool> },
        Nested(Vec<Option<Shape>>, [u8; 2], ()),
        Untagged(Category),
        Tagged(Error),
    }

    #[test]
    fn every_shape_that_serde_writes_is_read_back() {
        let shapes = vec![
            Shape::Numbers(u64::MAX, -7, 0.25),
            Shape::Text {
                plain: "\"马\"\n".into(),
                parsed: "e7e8q".parse().unwrap(),
                absent: None,
            },
            Shape::Nested(vec![None, Some(Shape::Unit)], [0, 255], ()),
            Shape::Untagged(Category::Variant(rules::Variant::Crazyhouse)),
            Shape::Tagged(Error::NoSuchGame),
            Shape::Tagged(Error::TooFast { wait_seconds: 3 }),
            Shape::Tagged(Refusal::Illegal(Illegal::Geometry(Role::Knight)).into()),
        ];
        assert_eq!(from_str(&serde_json::to_string(&shapes).unwrap()), Some(shapes));
    }

    #[test]
    fn odd_and_wrong_input_is_judged_as_serde_json_judges_it() {
        for json in [
            r#"{"Text": {"parsed": "e2e4", "plain": "", "added later": [{}]}}"#,
            r#"{"Tagged": {"error": "no_such_game", "message": "there is no such game"}}"#,
            r#"{"Numbers": [1, 2, 3]}"#,
            r#"{"Numbers": [-1, 2, 3]}"#,
            r#"{"Numbers": [1, 40000, 3]}"#,
            r#"{"Numbers": [1, 2]}"#,
            r#"{"Text": {"parsed": "e2e9", "plain": ""}}"#,
            r#"{"Text": {"parsed": "e2e4"}}"#,
            r#"{"Unit": null, "Numbers": [1, 2, 3]}"#,
            r#""Numbers""#,
            r#""Unknown""#,
            r#"{"Numbers": [1, 2"#,
            "<h1>502 Bad Gateway</h1>",
        ] {
            assert_eq!(from_str::<Shape>(json), serde_json::from_str(json).ok(), "{json}");
        }
    }
}
