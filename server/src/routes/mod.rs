//! What a feature uses to say which calls, streams and sockets it answers.

mod calls;
pub mod downloads;
pub mod error;

use std::sync::Arc;

use app::calls::{Access, Call, Handler};
use app::{PersonId, Result};
use axum::Extension;
use axum::extract::{DefaultBodyLimit, Request, State};
use axum::routing::{MethodRouter, post};

pub struct Route<Feature> {
    pub path: &'static str,
    pub access: Access,
    pub handler: MethodRouter<Arc<Feature>>,
}

pub struct Routes<Feature>(pub Vec<Route<Feature>>);

impl<Feature: Send + Sync + 'static> Routes<Feature> {
    pub const fn new() -> Self {
        Self(Vec::new())
    }

    /// A call that is declared for visitors or organisers. Its handler is told which person asks.
    pub fn call<C: Call, Work>(self, handle: fn(Arc<Feature>, PersonId, C) -> Work) -> Self
    where
        Work: Future<Output = Result<C::Answer>> + Send + 'static,
    {
        const {
            assert!(
                matches!(C::ACCESS, Access::Visitor | Access::Organiser),
                "only a visitor is a person"
            )
        };
        self.answer(handle)
    }

    /// A call that acts on the caller, as the session's layer has put it into the request.
    pub fn call_on<Caller, C: Call, Work>(self, handle: fn(Caller, C) -> Work) -> Self
    where
        Caller: Clone + Send + Sync + 'static,
        Work: Future<Output = Result<C::Answer>> + Send + 'static,
    {
        self.answer(move |_, caller, call| handle(caller, call))
    }

    /// Whatever is not a call: a download, an upload or a socket.
    pub fn stream(
        mut self,
        path: &'static str,
        access: Access,
        handler: MethodRouter<Arc<Feature>>,
    ) -> Self {
        self.0.push(Route { path, access, handler });
        self
    }

    fn answer<Caller, C: Call, Work>(
        self,
        handle: impl Fn(Arc<Feature>, Caller, C) -> Work + Copy + Send + Sync + 'static,
    ) -> Self
    where
        Caller: Clone + Send + Sync + 'static,
        Work: Future<Output = Result<C::Answer>> + Send + 'static,
    {
        let serve = move |State(feature): State<Arc<Feature>>,
                          Extension(caller): Extension<Caller>,
                          request: Request| {
            let handler =
                Handler::new(move |call| handle(Arc::clone(&feature), caller.clone(), call));
            calls::serve(request, C::MAX_BODY, Arc::new(move || handler.provide()))
        };
        // Each call's body has a limit of its own.
        self.stream(C::PATH, C::ACCESS, post(serve).layer(DefaultBodyLimit::disable()))
    }
}
