//! What a page shows while it loads, when it has nothing, and when it fails.

use std::pin::Pin;
use std::time::Duration;

use app::{Error, Result};
use icondata_lu as icons;
use leptos::prelude::*;
use leptos::task::spawn_local;

use super::{AnswerOrder, Icon, LinkButton};
use crate::browser;
use crate::socket::Socket;
use crate::text::t;

/// The latest answer to a call that is made again whenever what it reads changes, and after a
/// failure when the server comes back. The old answer stays until then, so lists do not flicker.
pub fn fetch<T: Send + Sync + 'static, F: Future<Output = Result<T>> + 'static>(
    call: impl Fn() -> F + 'static,
) -> ReadSignal<Option<Result<T>>> {
    let (answer, set_answer) = signal(None);
    keep_asking(Box::new(move || {
        let pending = call();
        Box::pin(async move {
            let result = pending.await;
            Arrival {
                has_failed: result.is_err(),
                show: Box::new(move || set_answer.set(Some(result))),
            }
        })
    }));
    answer
}

/// An answer of any type, so that the download holds [`keep_asking`] once.
struct Arrival {
    has_failed: bool,
    show: Box<dyn FnOnce()>,
}

type Pending = Pin<Box<dyn Future<Output = Arrival>>>;

fn keep_asking(call: Box<dyn Fn() -> Pending>) {
    let order = AnswerOrder::default();
    let (online, shows_failure) = (Socket::get().online, StoredValue::new(false));
    let retry = Trigger::new();
    let retry_failure = move |&online: &bool, _: Option<&bool>, _| {
        if online && shows_failure.get_value() {
            retry.notify();
        }
    };
    Effect::watch(move || online.get(), retry_failure, false);
    Effect::new(move || {
        retry.track();
        let (pending, is_news) = (call(), order.ask());
        spawn_local(async move {
            let Arrival { has_failed, show } = pending.await;
            if is_news() {
                shows_failure.set_value(has_failed);
                show();
            }
        });
    });
}

/// A value that follows `source` once it has stood still for a moment, so that typing or
/// holding a key does not make a request for every step.
pub fn settled<T: Clone + PartialEq + Send + Sync + 'static>(
    source: impl Fn() -> T + 'static,
) -> Memo<T> {
    const MOMENT: Duration = Duration::from_millis(90);
    let value = RwSignal::new(untrack(&source));
    Effect::new(move || {
        let latest = source();
        browser::after(MOMENT, move || value.set(latest));
    });
    Memo::new(move |_| value.get())
}

/// Shows an answer, or that it is coming, or why it did not.
pub fn loaded<T: Clone + Send + Sync + 'static, V: IntoView + 'static>(
    answer: ReadSignal<Option<Result<T>>>,
    show: impl Fn(T) -> V + Send + 'static,
) -> impl IntoView {
    move || match answer.get() {
        None => view! { <Loading /> }.into_any(),
        Some(Err(error)) => view! { <Failed error /> }.into_any(),
        Some(Ok(value)) => untrack(|| show(value).into_any()),
    }
}

#[component]
pub fn Loading() -> impl IntoView {
    view! {
        <div class="state loading" role="status">
            <Icon icon=icons::LuLoaderCircle />
            <p>{t().general.loading}</p>
        </div>
    }
}

#[component]
pub fn Empty(
    icon: icondata_core::Icon,
    title: &'static str,
    #[prop(into)] words: String,
    #[prop(optional)] children: Option<Children>,
) -> impl IntoView {
    view! {
        <div class="state">
            <Icon icon />
            <h2>{title}</h2>
            <p>{words}</p>
            <div class="row">{children.map(|children| children())}</div>
        </div>
    }
}

#[component]
pub fn Failed(error: Error) -> impl IntoView {
    let text = &t().general;
    let title = if error.http_status() == 404 { text.not_found } else { text.failed };
    view! {
        <Empty icon=icons::LuCircleAlert title words=t().errors.describe(&error)>
            <LinkButton href="/" label=text.go_home />
        </Empty>
    }
}
