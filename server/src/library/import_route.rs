//! PGN coming in. It is streamed to disk, so its size costs no memory.

use std::sync::Arc;
use std::time::Duration;

use app::library::{ImportId, LibraryFault, MAX_UPLOAD_BYTES};
use app::people::AccountFault;
use app::{Error, Result};
use axum::body::{Body, HttpBody};
use axum::extract::rejection::QueryRejection;
use axum::extract::{Query, State};
use axum::{Extension, Json};
use futures::StreamExt;
use serde::Deserialize;
use tokio::time::timeout;

use super::LibraryService;
use super::imports::Order;
use super::upload::Upload;
use crate::limits::Activity;
use crate::people::{Visitor, persons};
use crate::policy::Permission;
use crate::routes::error::{Failure, bad_request};

const MAX_FILE_NAME_CHARS: usize = 255;
const STALLED: Duration = Duration::from_secs(60);
const TOO_LARGE: Error = Error::TooLarge { limit: MAX_UPLOAD_BYTES };

#[derive(Deserialize)]
pub struct Target {
    /// Only ever shown, never used as a path.
    file: String,
    collection: Option<String>,
    encoding: Option<String>,
}

pub async fn import(
    State(library): State<Arc<LibraryService>>,
    Extension(visitor): Extension<Visitor>,
    target: Result<Query<Target>, QueryRejection>,
    body: Body,
) -> Result<Json<ImportId>, Failure> {
    library.limits.check(Activity::Import, visitor.person)?;
    library.policy.require(visitor.person, Permission::Import)?;
    let Query(Target { file, collection, encoding }) = target.map_err(bad_request)?;
    let encoding = encoding.map(|label| label.parse()).transpose().map_err(Error::Library)?;
    let file: String = file.chars().filter(|c| !c.is_control()).take(MAX_FILE_NAME_CHARS).collect();
    let collection = collection.unwrap_or_else(|| rookery_library::collection_name(&file));
    rookery_library::valid_name(&collection).map_err(|_| Error::from(LibraryFault::BadName))?;
    if body.size_hint().lower() > MAX_UPLOAD_BYTES {
        return Err(TOO_LARGE.into());
    }
    let imports = &library.imports;
    let mut upload = imports.spool(visitor.person, body.size_hint().lower())?;
    receive(body, &mut upload).await?;
    // Its sender may have left meanwhile, and then nobody could ever delete the games.
    let joined = library.database.look_up(|db| persons::joined_at(db, visitor.person))?;
    if joined.is_none() {
        return Err(Error::from(AccountFault::SessionEnded).into());
    }
    Ok(Json(imports.start(visitor.person, upload, Order { file, collection, encoding })))
}

async fn receive(body: Body, upload: &mut Upload) -> Result<()> {
    let (mut chunks, mut size) = (body.into_data_stream(), 0);
    while let Some(chunk) =
        timeout(STALLED, chunks.next()).await.map_err(|_| bad_request("the upload stalled"))?
    {
        let chunk = chunk.map_err(bad_request)?;
        size += chunk.len() as u64;
        if size > MAX_UPLOAD_BYTES {
            return Err(TOO_LARGE);
        }
        upload.append(&chunk).await?;
    }
    upload.flush().await
}
