//! How a server function reaches the server's code, which this crate does not know.

use std::pin::Pin;
use std::sync::Arc;

use leptos::prelude::{provide_context, use_context};

use super::Call;
use crate::{Error, Result};

type Answering<Answer> = Pin<Box<dyn Future<Output = Result<Answer>> + Send>>;

/// What answers the call of one request.
pub struct Handler<C: Call>(Arc<dyn Fn(C) -> Answering<C::Answer> + Send + Sync>);

impl<C: Call> Clone for Handler<C> {
    fn clone(&self) -> Self {
        Self(Arc::clone(&self.0))
    }
}

impl<C: Call> Handler<C> {
    pub fn new<Work>(handle: impl Fn(C) -> Work + Send + Sync + 'static) -> Self
    where
        Work: Future<Output = Result<C::Answer>> + Send + 'static,
    {
        Self(Arc::new(move |call| Box::pin(handle(call))))
    }

    pub fn provide(&self) {
        provide_context(self.clone());
    }

    pub(super) async fn run(call: C) -> Result<C::Answer> {
        let Self(handle) = use_context().ok_or(Error::NoSuchRoute)?;
        handle(call).await
    }
}
