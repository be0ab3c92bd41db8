//! Sends a file to the server. `fetch` cannot report an upload's progress, so this uses XHR.

use app::{Error, Result};
use js_sys::Promise;
use wasm_bindgen::JsCast;
use wasm_bindgen::closure::Closure;
use wasm_bindgen_futures::JsFuture;
use web_sys::{Blob, ProgressEvent, XmlHttpRequest};

/// Aborting `request` ends the upload with `None`.
pub async fn upload<Answer: serde::de::DeserializeOwned>(
    request: &XmlHttpRequest,
    address: &str,
    contents: &Blob,
    limit: u64,
    on_progress: impl Fn(f64) + 'static,
) -> Option<Result<Answer>> {
    if contents.size() > limit as f64 {
        return Some(Err(Error::TooLarge { limit }));
    }
    let progress = Closure::<dyn Fn(ProgressEvent)>::new(move |event: ProgressEvent| {
        on_progress(event.loaded() / event.total().max(1.0))
    });
    request.upload().ok()?.set_onprogress(Some(progress.as_ref().unchecked_ref()));
    let ended = Promise::new(&mut |finished, aborted| {
        request.set_onloadend(Some(&finished));
        request.set_onabort(Some(&aborted));
    });
    let sent =
        request.open("POST", address).and_then(|()| request.send_with_opt_blob(Some(contents)));
    if sent.is_ok() {
        JsFuture::from(ended).await.ok()?;
    }
    let answer = request.response_text().ok().flatten().unwrap_or_default();
    let failure = || app::json::from_str(&answer).unwrap_or(Error::Unreachable);
    Some(app::json::from_str(&answer).ok_or_else(failure))
}
