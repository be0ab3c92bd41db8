//! Random secrets. Only their hashes are stored, so a copy of the data signs nobody in.

use app::play::Timestamp;
use sha2::{Digest, Sha256};

use super::persons::TokenHash;
use crate::{random, time};

const TOKEN_BYTES: usize = 24;
/// 32 signs, so that a byte picks one evenly; without those that are misread on paper.
const SIGNS: &[u8; 32] = b"0123456789abcdefghjkmnpqrstvwxyz";

/// For a cookie or a link.
pub fn token() -> String {
    hex::encode(random::bytes::<TOKEN_BYTES>())
}

/// Whether [`token`] could have made this text.
pub fn is_token(text: &str) -> bool {
    hex::decode_to_slice(text, &mut [0; TOKEN_BYTES]).is_ok()
}

/// 60 bits that someone can read out and type: `7kq2-xw9d-m4tb`.
pub fn code() -> String {
    let sign = |byte: u8| char::from(SIGNS[usize::from(byte) % SIGNS.len()]);
    [(); 3].map(|()| String::from_iter(random::bytes::<4>().map(sign))).join("-")
}

/// When a secret that is made now stops working.
pub fn expiry(minutes: u32) -> Timestamp {
    Timestamp(time::timestamp().0 + i64::from(minutes) * 60_000)
}

pub fn hash(token: &str) -> TokenHash {
    Sha256::digest(token).into()
}

/// The hash of a code, however its case and dashes were typed.
pub fn hash_code(typed: &str) -> TokenHash {
    hash(&typed.to_ascii_lowercase().replace(|c: char| !c.is_ascii_alphanumeric(), ""))
}
