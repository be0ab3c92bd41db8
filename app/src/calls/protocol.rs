//! How a call travels: a POST of JSON, answered with JSON.

use leptos::server_fn::client::Client;
use leptos::server_fn::codec::Json;
use leptos::server_fn::request::ClientReq;
use leptos::server_fn::response::ClientRes;
use leptos::server_fn::server::Server;
use leptos::server_fn::{ContentType, Http, Protocol};
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::Value;

use crate::{Error, Result, json};

type Standard = Http<Json, Json>;

/// On the server it is Leptos's own protocol. In the browser all calls share one request and one
/// parser, where that would link a copy of both for each.
pub struct Api;

impl<Input, Output, C, S> Protocol<Input, Output, C, S, Error> for Api
where
    Standard: Protocol<Input, Output, C, S, Error>,
    Input: Serialize + Send,
    Output: DeserializeOwned,
    C: Client<Error>,
    S: Server<Error>,
{
    const METHOD: http::Method = http::Method::POST;

    fn run_server<F, Fut>(
        request: S::Request,
        server_fn: F,
    ) -> impl Future<Output = Result<S::Response>> + Send
    where
        F: Fn(Input) -> Fut + Send,
        Fut: Future<Output = Result<Output>> + Send,
    {
        <Standard as Protocol<Input, Output, C, S, Error>>::run_server(request, server_fn)
    }

    fn run_client(path: &str, input: Input) -> impl Future<Output = Result<Output>> + Send {
        let answer = post::<C>(path, serde_json::to_string(&input));
        async { json::from_value(&answer.await?).ok_or(Error::Unreachable) }
    }
}

/// An answer that cannot be read was cut short, or is a proxy's error page.
async fn post<C: Client<Error>>(path: &str, body: serde_json::Result<String>) -> Result<Value> {
    let body = body.map_err(|cause| Error::BadRequest(cause.to_string()))?;
    let request = C::Request::try_new_post(path, Json::CONTENT_TYPE, Json::CONTENT_TYPE, body)?;
    let response = C::send(request).await?;
    let has_failed = response.status() >= 400;
    let answer = json::parse(&response.try_into_string().await?).ok_or(Error::Unreachable)?;
    if has_failed {
        return Err(json::from_value(&answer).unwrap_or(Error::Unreachable));
    }
    Ok(answer)
}
