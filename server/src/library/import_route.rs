//! PGN coming in. It is streamed to disk, so its size costs no memory.

use std::sync::Arc;

use app::library::{ImportId, LibraryFault, MAX_UPLOAD_BYTES};
use app::people::AccountFault;
use app::{Error, Result};
use axum::body::Body;
use axum::extract::rejection::QueryRejection;
use axum::extract::{Query, State};
use axum::{Extension, Json};
use serde::Deserialize;

use super::imports::Order;
use super::{LibraryService, shown_name};
use crate::limits::Activity;
use crate::people::{Visitor, persons};
use crate::policy::Permission;
use crate::routes::error::{Failure, bad_request};

#[derive(Deserialize)]
pub struct Target {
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
    let file = shown_name(&file);
    let collection = collection.unwrap_or_else(|| rookery_library::collection_name(&file));
    rookery_library::valid_name(&collection).map_err(|_| Error::from(LibraryFault::BadName))?;
    let upload = library.receive(visitor.person, body, MAX_UPLOAD_BYTES).await?;
    // Its sender may have left meanwhile, and then nobody could ever delete the games.
    let joined = library.database.look_up(|db| persons::joined_at(db, visitor.person))?;
    if joined.is_none() {
        return Err(Error::from(AccountFault::SessionEnded).into());
    }
    Ok(Json(library.imports.start(visitor.person, upload, Order { file, collection, encoding })))
}
