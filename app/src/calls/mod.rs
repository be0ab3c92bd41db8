//! The server functions, by area. Each is `POST /api/ENDPOINT` with its arguments as a JSON object.

pub mod analysis;
pub mod club;
pub mod library;
pub mod people;
pub mod play;
mod protocol;
pub mod review;
pub mod standing;

use leptos::server_fn::codec::JsonEncoding;
use leptos::server_fn::error::{FromServerFnError, ServerFnErrorErr};

pub use protocol::Api;

use crate::Error;

impl FromServerFnError for Error {
    type Encoder = JsonEncoding;

    fn from_server_fn_error(error: ServerFnErrorErr) -> Self {
        match error {
            ServerFnErrorErr::Request(_) => Self::Unreachable,
            // An answer that a browser cannot read was cut short, or is a proxy's error page.
            ServerFnErrorErr::Deserialization(_) if cfg!(feature = "csr") => Self::Unreachable,
            other => Self::BadRequest(other.to_string()),
        }
    }
}

/// A service, and the person who is calling it.
#[cfg(feature = "ssr")]
fn service<S: ?Sized + Send + Sync + 'static>() -> (std::sync::Arc<S>, crate::PersonId) {
    (leptos::prelude::expect_context(), leptos::prelude::expect_context())
}
