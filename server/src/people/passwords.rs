//! Argon2id, on one thread of its own: a hash takes 19 MB, so a crowd signing in must queue.

use std::sync::mpsc::{SyncSender, sync_channel};
use std::thread;

use app::people::Password;
use app::{Error, Result};
use argon2::{Argon2, PasswordHasher, PasswordVerifier};
use tokio::sync::oneshot;
use unicode_normalization::UnicodeNormalization;

use crate::random;
use crate::store::people::PasswordHash;

/// Some seconds of work. More are told to come back.
const MAX_WAITING: usize = 256;
const BUSY: Error = Error::TooFast { wait_seconds: 5 };

#[derive(Clone)]
pub struct Passwords(SyncSender<Box<dyn FnOnce() + Send>>);

impl Passwords {
    pub fn start() -> Self {
        let (jobs, queue) = sync_channel::<Box<dyn FnOnce() + Send>>(MAX_WAITING);
        thread::spawn(move || queue.into_iter().for_each(|job| job()));
        Self(jobs)
    }

    pub async fn hash(&self, password: Password) -> Result<PasswordHash> {
        self.run(move || hash(password.as_str())).await
    }

    /// With no hash to match, this fails after the same work, so that its time tells nothing.
    pub async fn verify(&self, typed: String, stored: Option<PasswordHash>) -> Result<bool> {
        self.run(move || match stored {
            Some(stored) => matches(&typed, &stored),
            None => {
                std::hint::black_box(hash(&typed));
                false
            }
        })
        .await
    }

    async fn run<T: Send + 'static>(&self, work: impl FnOnce() -> T + Send + 'static) -> Result<T> {
        let (reply, answer) = oneshot::channel();
        self.0.try_send(Box::new(move || drop(reply.send(work())))).map_err(|_| BUSY)?;
        answer.await.map_err(|_| Error::Unreachable)
    }
}

fn hash(password: &str) -> PasswordHash {
    let hash = Argon2::default()
        .hash_password_with_salt(&normal(password), &random::bytes::<16>())
        .expect("the default parameters take any password that fits in a request");
    PasswordHash(hash.to_string())
}

fn matches(typed: &str, stored: &PasswordHash) -> bool {
    Argon2::default().verify_password(&normal(typed), stored.0.as_str()).is_ok()
}

/// Keyboards differ in whether é is one character or two.
fn normal(password: &str) -> Vec<u8> {
    password.nfkc().collect::<String>().into_bytes()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_hash_is_salted_and_matches_its_password_from_any_keyboard() {
        let stored = hash("café au lait");
        assert!(stored.0.starts_with("$argon2id$v=19$m=19456,t=2,p=1$"), "{}", stored.0);
        assert_ne!(stored, hash("café au lait"));
        assert!(matches("cafe\u{301} au lait", &stored));
        assert!(!matches("cafe au lait", &stored));
    }
}
