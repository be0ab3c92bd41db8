//! What a later version must still answer. A pattern is JSON that stands for itself, except that:
//!
//! - an object may gain fields;
//! - `"<string>"`, `"<number>"` and `"<boolean>"` are any value of that type, and `"<any>"` of any;
//! - `["<some>", A, B]` is a list with an item like `A` and an item like `B`;
//! - text of several lines, which is PGN, may gain words and be wrapped anew.

use serde_json::{Value, json};

const ANY: &str = "<any>";
const SOME: &str = "<some>";
/// Reading a decimal back can change its last bit.
const ROUNDING: f64 = 1e-9;

/// The answer itself, but only the shape of the fields with these names.
pub fn exact(answer: &Value, loose: &[&str]) -> Value {
    let field = |(key, value): (&String, _)| {
        let is_loose = loose.contains(&key.as_str());
        (key.clone(), if is_loose { shape(value) } else { exact(value, loose) })
    };
    match answer {
        Value::Array(items) => items.iter().map(|item| exact(item, loose)).collect(),
        Value::Object(fields) => fields.iter().map(field).collect(),
        scalar => scalar.clone(),
    }
}

/// The answer's field names and types.
pub fn shape(answer: &Value) -> Value {
    match answer {
        Value::Null => ANY.into(),
        Value::Bool(_) => "<boolean>".into(),
        Value::Number(_) => "<number>".into(),
        Value::String(_) => "<string>".into(),
        Value::Array(items) => {
            let mut shapes = vec![json!(SOME)];
            for item in items.iter().map(shape) {
                if !shapes.contains(&item) {
                    shapes.push(item);
                }
            }
            shapes.into()
        }
        Value::Object(fields) => {
            fields.iter().map(|(key, value)| (key.clone(), shape(value))).collect()
        }
    }
}

/// Fails with the first place where they differ.
pub fn check(pattern: &Value, answer: &Value) -> Result<(), String> {
    let holds = match (pattern, answer) {
        (Value::Object(wanted), Value::Object(found)) => {
            return wanted.iter().try_for_each(|(key, wanted)| {
                let found = found.get(key).ok_or_else(|| format!("/{key} is gone"))?;
                check(wanted, found).map_err(|difference| format!("/{key}{difference}"))
            });
        }
        (Value::Array(wanted), Value::Array(found)) if pattern[0] == SOME => {
            wanted[1..].iter().all(|wanted| found.iter().any(|item| check(wanted, item).is_ok()))
        }
        (Value::Array(wanted), Value::Array(found)) if wanted.len() == found.len() => {
            return wanted.iter().zip(found).enumerate().try_for_each(|(at, (wanted, found))| {
                check(wanted, found).map_err(|difference| format!("/{at}{difference}"))
            });
        }
        (Value::String(wanted), Value::String(found)) if wanted.contains('\n') => {
            let mut words = found.split_whitespace();
            wanted.split_whitespace().all(|wanted| words.any(|word| word == wanted))
        }
        (Value::Number(_), Value::Number(_)) => {
            pattern.as_f64().zip(answer.as_f64()).is_some_and(|(a, b)| (a - b).abs() < ROUNDING)
        }
        _ => pattern == ANY || pattern == answer || *pattern == shape(answer),
    };
    if holds { Ok(()) } else { Err(format!(" was {pattern}, and is {answer}")) }
}

#[test]
fn an_answer_may_gain_fields_but_not_lose_or_retype_one() {
    let then = json!({"id": 1, "name": null, "moves": [{"cp": 3}, {"mates": 1}]});
    let with = |key: &str, value: Value| {
        let mut now = then.clone();
        now[key] = value;
        now
    };
    for (now, has_its_values, has_its_shape) in [
        (with("new", json!(true)), true, true),
        (with("id", json!(2)), false, true),
        (with("name", json!("A")), false, true),
        (with("moves", json!([{"mates": 2}, {"cp": 0}, {"cp": 9}])), false, true),
        (with("moves", json!([{"cp": 3}])), false, false),
        (with("moves", json!([])), false, false),
        (with("id", json!("1")), false, false),
        (with("id", Value::Null), false, false),
        (json!({"id": 1, "moves": then["moves"]}), false, false),
    ] {
        let verdicts = [exact(&then, &[]), shape(&then)].map(|one| check(&one, &now).is_ok());
        assert_eq!(verdicts, [has_its_values, has_its_shape], "{now}");
    }
    assert!(check(&exact(&then, &["id"]), &with("id", json!(2))).is_ok());
}

#[test]
fn pgn_may_gain_tags_but_not_lose_a_word() {
    let then = json!("[White \"A\"]\n\n1. e4 {Best} *\n");
    assert!(check(&then, &json!("[White \"A\"]\n[New \"B\"]\n\n1. e4\n{Best} *\n")).is_ok());
    assert!(check(&then, &json!("[White \"A\"]\n\n1. e4 *\n")).is_err());
}
