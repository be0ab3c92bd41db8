//! Argon2id, on one thread of its own: a hash takes 19 MB, so a crowd signing in must queue.

use std::sync::mpsc::{SyncSender, sync_channel};
use std::thread;

use app::people::Password;
use app::{Error, Result};
use argon2::password_hash::phc::{self, Output, ParamsString, Salt};
use argon2::password_hash::{self};
use argon2::{Algorithm, Argon2, Block, Params, Version};
use tokio::sync::oneshot;
use unicode_normalization::UnicodeNormalization;

use super::persons::PasswordHash;
use crate::random;

const ALGORITHM: Algorithm = Algorithm::Argon2id;
const VERSION: Version = Version::V0x13;
/// Some seconds of work. More are told to come back.
const MAX_WAITING: usize = 256;
const BUSY: Error = Error::TooFast { wait_seconds: 5 };

type Job = Box<dyn FnOnce(&mut Hasher) + Send>;

#[derive(Clone)]
pub struct Passwords(SyncSender<Job>);

impl Passwords {
    pub fn start() -> Self {
        let (jobs, queue) = sync_channel::<Job>(MAX_WAITING);
        let mut hasher = Hasher::default();
        thread::spawn(move || queue.into_iter().for_each(|job| job(&mut hasher)));
        Self(jobs)
    }

    pub async fn hash(&self, password: Password) -> Result<PasswordHash> {
        self.run(move |hasher| hasher.hash(password.as_str())).await
    }

    /// With no hash to match, this fails after the same work, so that its time tells nothing.
    pub async fn verify(&self, typed: String, stored: Option<PasswordHash>) -> Result<bool> {
        self.run(move |hasher| match stored {
            Some(stored) => hasher.matches(&typed, &stored).unwrap_or(false),
            None => {
                std::hint::black_box(hasher.hash(&typed));
                false
            }
        })
        .await
    }

    async fn run<T: Send + 'static>(
        &self,
        work: impl FnOnce(&mut Hasher) -> T + Send + 'static,
    ) -> Result<T> {
        let (reply, answer) = oneshot::channel();
        self.0
            .try_send(Box::new(move |hasher| drop(reply.send(work(hasher)))))
            .map_err(|_| BUSY)?;
        answer.await.map_err(|_| Error::Unreachable)
    }
}

/// Keeps its memory from hash to hash. The crate's own calls allocate it anew each time, which
/// fragments glibc's heap to several times that size.
#[derive(Default)]
struct Hasher {
    memory: Vec<Block>,
}

impl Hasher {
    fn hash(&mut self, password: &str) -> PasswordHash {
        let mut describe = || -> password_hash::Result<_> {
            let (params, salt) = (Params::DEFAULT, Salt::new(&random::bytes::<16>())?);
            Ok(phc::PasswordHash {
                algorithm: ALGORITHM.ident(),
                version: Some(VERSION.into()),
                params: ParamsString::try_from(&params)?,
                hash: Some(self.digest(password, &salt, params)?),
                salt: Some(salt),
            })
        };
        let hash = describe().expect("the default parameters take any password in a request");
        PasswordHash(hash.to_string())
    }

    /// `None` if the stored hash is damaged.
    fn matches(&mut self, typed: &str, stored: &PasswordHash) -> Option<bool> {
        let stored = phc::PasswordHash::new(&stored.0).ok()?;
        let digest = self.digest(typed, stored.salt.as_ref()?, Params::try_from(&stored).ok()?);
        // `Output` compares in constant time.
        Some(digest.ok()? == stored.hash?)
    }

    fn digest(
        &mut self,
        password: &str,
        salt: &Salt,
        params: Params,
    ) -> password_hash::Result<Output> {
        // Keyboards differ in whether é is one character or two.
        let password: String = password.nfkc().collect();
        let mut digest = [0; Params::DEFAULT_OUTPUT_LEN];
        self.memory.resize(params.block_count(), Block::default());
        Argon2::new(ALGORITHM, VERSION, params).hash_password_into_with_memory(
            password.as_bytes(),
            salt,
            &mut digest,
            &mut self.memory,
        )?;
        Ok(Output::new(&digest)?)
    }
}

#[cfg(test)]
mod tests {
    use argon2::PasswordVerifier;

    use super::*;

    #[test]
    fn a_hash_is_standard_and_salted_and_matches_its_password_from_any_keyboard() {
        let mut hasher = Hasher::default();
        let (other, stored) = (hasher.hash("café au lait"), hasher.hash("café au lait"));
        assert!(stored.0.starts_with("$argon2id$v=19$m=19456,t=2,p=1$"), "{}", stored.0);
        assert_ne!(stored, other);
        Argon2::default().verify_password("café au lait".as_bytes(), stored.0.as_str()).unwrap();
        assert_eq!(hasher.matches("cafe\u{301} au lait", &stored), Some(true));
        assert_eq!(hasher.matches("cafe au lait", &stored), Some(false));
    }
}
