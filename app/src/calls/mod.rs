//! The server functions, by area. Each is `POST /api/ENDPOINT` with its arguments as a JSON object.

/// Declares calls. Each gets a Leptos server function for the browser, and a struct of its arguments
/// by which the server finds its handler. `for` names its [`Access`].
macro_rules! calls {
    ($(
        $(#[doc = $doc:tt])*
        $name:ident at $endpoint:tt, for $access:ident:
        fn $function:ident($($(#[server($option:ident)])? $argument:ident: $type:ty),*) -> $answer:ty
        $(, max_body = $max_body:expr)?;
    )*) => {$(
        $(#[doc = $doc])*
        #[leptos::server(name = $name, endpoint = $endpoint, protocol = $crate::calls::Api)]
        pub async fn $function(
            $($(#[server($option)])? $argument: $type),*
        ) -> Result<$answer, $crate::Error> {
            $crate::calls::Handler::run($name { $($argument),* }).await
        }

        impl $crate::calls::Call for $name {
            type Answer = $answer;
            const ACCESS: $crate::calls::Access = $crate::calls::Access::$access;
            $(const MAX_BODY: usize = $max_body;)?
        }
    )*};
}

pub mod add_ons;
pub mod analysis;
pub mod club;
#[cfg(feature = "ssr")]
mod handler;
pub mod homework;
pub mod insights;
pub mod library;
pub mod organiser;
pub mod people;
pub mod play;
mod protocol;
pub mod puzzles;
pub mod ratings;
pub mod repertoire;
pub mod review;
pub mod tournament;
pub mod training;

use leptos::server_fn::ServerFn;
use leptos::server_fn::codec::JsonEncoding;
use leptos::server_fn::error::{FromServerFnError, ServerFnErrorErr};

#[cfg(feature = "ssr")]
pub use handler::Handler;
pub use protocol::Api;

use crate::Error;

/// Files go through their own streaming route, so an ordinary call never comes near this.
const MAX_BODY: usize = 256 * 1024;

/// Who may use a route.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Access {
    /// Even a stranger to a private club.
    Anyone,
    /// Whoever the club lets in. Nobody is made a guest for it.
    Reader,
    /// Whoever the club lets in, as a person: a browser that is nobody yet becomes a guest.
    Visitor,
    /// A visitor who has that role.
    Organiser,
}

/// The arguments of a call.
pub trait Call: ServerFn + Send + Sync + 'static {
    type Answer: Send;
    const ACCESS: Access;
    const MAX_BODY: usize = MAX_BODY;
}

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
