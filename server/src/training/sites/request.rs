//! What the fetches from both sites have in common. All of it blocks.

use std::io::Read;

use app::training::{Site, TrainingFault};
use app::{Error, Result};
use serde::{Deserialize, Serialize};

use crate::outside;

/// A month of chess.com's busiest players is some tens of megabytes.
const MAX_BYTES: u64 = 128 << 20;

/// How far an account's games have been fetched. This JSON is stored.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Cursor {
    /// lichess: from when games are wanted, and when the first began that was seen unfinished.
    pub since: Option<i64>,
    pub unfinished: Option<i64>,
    /// chess.com: the latest month that was fetched, which may have grown since.
    pub month: Option<String>,
    pub etag: Option<String>,
}

pub struct Page {
    pub games: Vec<String>,
    /// Once these games are in the library.
    pub cursor: Cursor,
    pub is_last: bool,
    /// It was cut short after these games.
    pub failure: Option<Error>,
}

#[derive(Clone)]
pub struct Asked {
    pub site: Site,
    pub name: String,
}

impl Asked {
    pub fn new(site: Site, name: &str) -> Result<Self> {
        let name = name.trim().trim_start_matches('@');
        let is_valid = (2..=30).contains(&name.len())
            && name.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"_-".contains(&byte));
        if is_valid {
            Ok(Self { site, name: name.to_owned() })
        } else {
            Err(TrainingFault::BadUserName.into())
        }
    }

    pub fn collection(&self) -> String {
        format!("{} {}", self.site.name(), self.name.to_ascii_lowercase())
    }

    pub fn failed(&self) -> Error {
        TrainingFault::SiteFailed(self.site).into()
    }

    /// The body and its ETag, or `None` if it has not changed. No redirect is followed, so no other host is reached.
    pub fn get(
        &self,
        url: &str,
        accept: &str,
        etag: Option<&str>,
    ) -> Result<Option<(impl Read + use<>, Option<String>)>> {
        let request = outside::agent(0).get(url).header("Accept", accept);
        let answer = match etag
            .into_iter()
            .fold(request, |request, etag| request.header("If-None-Match", etag))
            .call()
        {
            Ok(answer) if answer.status() == 304 => return Ok(None),
            Ok(answer) if answer.status() == 200 => answer,
            Err(ureq::Error::StatusCode(404 | 410)) => {
                return Err(TrainingFault::NoSuchUser(self.site).into());
            }
            Err(ureq::Error::StatusCode(429)) => {
                return Err(TrainingFault::SiteBusy(self.site).into());
            }
            _ => return Err(self.failed()),
        };
        let etag =
            answer.headers().get("ETag").and_then(|etag| etag.to_str().ok()).map(str::to_owned);
        Ok(Some((answer.into_body().into_with_config().limit(MAX_BYTES).reader(), etag)))
    }
}
