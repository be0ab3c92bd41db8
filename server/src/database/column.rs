//! Wire types as SQLite text, in the spelling that their JSON has.

use rusqlite::ToSql;
use rusqlite::types::{Assign, FromSql, FromSqlError, FromSqlResult, ValueRef};
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::Value;

/// A type whose JSON is a string is stored as that string; any other as JSON.
pub struct Text<T>(pub T);

impl<T: Serialize> ToSql for Text<T> {
    fn to_sql(&self, parameter: Assign) -> rusqlite::Result<()> {
        match serde_json::to_value(&self.0) {
            Ok(Value::String(text)) => text.to_sql(parameter),
            Ok(value) => value.to_string().to_sql(parameter),
            Err(cause) => Err(rusqlite::Error::ToSqlConversionFailure(cause.into())),
        }
    }
}

impl<T: DeserializeOwned> FromSql for Text<T> {
    fn column_result(value: ValueRef<'_>) -> FromSqlResult<Self> {
        let text = value.as_str()?;
        let parsed = serde_json::from_value(text.into()).or_else(|_| serde_json::from_str(text));
        parsed.map(Self).map_err(FromSqlError::other)
    }
}
