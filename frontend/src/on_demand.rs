//! Views whose code is downloaded when they are first shown. `scripts/build-app.sh` cuts it out.

use app::Error;
use futures::FutureExt;
use futures::future::LocalBoxFuture;
use icondata_lu as icons;
use leptos::prelude::*;
use wasm_split_helpers::SplitLoaderError;

use crate::browser;
use crate::text::t;
use crate::ui::{Button, Empty, Loading, fetch};

pub type Download<Props> = Result<fn(Props) -> AnyView, SplitLoaderError>;

/// `on_demand!(PART, view)` or `on_demand!(PART, props: Type, |props| view)`: a view whose code, and
/// whatever only that uses, is in the download named `PART`.
///
/// It is the splitting of Leptos's `#[lazy]`, which would end the app if a download failed.
macro_rules! on_demand {
    ($part:ident, $view:expr) => {
        $crate::on_demand::on_demand!($part, (): (), |()| $view)
    };
    ($part:ident, $props:tt: $type:ty, $view:expr) => {{
        #[wasm_split_helpers::wasm_split($part, fallible)]
        fn download() -> $crate::on_demand::Download<$type> {
            Ok(|props| {
                let view: fn($type) -> _ = $view;
                leptos::prelude::IntoAny::into_any(view(props))
            })
        }
        $crate::on_demand::show(|| Box::pin(download()), $props)
    }};
}
pub(crate) use on_demand;

pub fn show<Props: Copy + Send + Sync + 'static>(
    download: fn() -> LocalBoxFuture<'static, Download<Props>>,
    props: Props,
) -> AnyView {
    await_part(Box::new(move || {
        Box::pin(download().map(move |view| {
            let view = view.or(Err(Error::Unreachable))?;
            Ok(ViewFn::from(move || view(props)))
        }))
    }))
}

/// Not generic, so that the download holds it once.
fn await_part(download: Box<dyn Fn() -> LocalBoxFuture<'static, app::Result<ViewFn>>>) -> AnyView {
    if let Some(Ok(view)) = download().now_or_never() {
        return view.run();
    }
    let arrival = fetch(download);
    let view = move || match arrival.get() {
        None => view! { <Loading class:on-demand=true /> }.into_any(),
        Some(Err(_)) => view! { <NotDownloaded class:on-demand=true /> }.into_any(),
        Some(Ok(view)) => untrack(|| view.run()),
    };
    view.into_any()
}

/// It is tried again when the socket returns. Only a reload helps if the server has been upgraded.
#[component]
fn NotDownloaded() -> impl IntoView {
    let text = &t().general;
    let is_wanted = RwSignal::new(false);
    Effect::new(move |_| is_wanted.get().then(browser::reload));
    view! {
        <Empty icon=icons::LuCircleAlert title=text.failed words=text.not_downloaded>
            <Button label=text.reload look="primary" on_press=move || is_wanted.set(true) />
        </Empty>
    }
}
