use app::calls;
use app::club::Share;
use icondata_lu as icons;
use leptos::html;
use leptos::prelude::*;

use crate::browser;
use crate::text::t;
use crate::ui::{Button, Icon, Toasts, fetch, loaded};

/// A link to `path` that works from another device, with its QR code; or why there is none.
#[component]
pub fn ShareLink(path: String, label: &'static str) -> impl IntoView {
    let (text, toasts) = (&t().club, Toasts::get());
    let share =
        fetch(move || calls::club::share(location().origin().unwrap_or_default(), path.clone()));
    let field = NodeRef::<html::Input>::new();
    let copy = move || {
        let Some(field) = field.get() else { return };
        let is_copied = browser::copy(&field.value());
        field.select();
        toasts.show(if is_copied { text.copied } else { text.copy_by_hand });
    };
    loaded(share, move |share| match share {
        Some(Share { link, qr_size, qr_path }) => view! {
            <div class="share">
                <div class="row end">
                    <label class="field grow">
                        {label}
                        <input
                            node_ref=field
                            readonly
                            value=link
                            on:focus:target=|e| e.target().select()
                        />
                    </label>
                    <Button icon=icons::LuCopy label=text.copy on_press=copy />
                </div>
                <QrCode size=qr_size path=qr_path />
                <p class="muted">{text.scan_help}</p>
            </div>
        }
        .into_any(),
        None => view! {
            <div class="note" role="note">
                <Icon icon=icons::LuWifiOff />
                <div>
                    <p>
                        <strong>{text.not_on_lan}</strong>
                    </p>
                    <p>{text.how_to_lan}</p>
                    <p>
                        <code>"rookery --lan"</code>
                    </p>
                    <p>{text.after_lan}</p>
                    <p>{text.organiser_lan}</p>
                </div>
            </div>
        }
        .into_any(),
    })
}

#[component]
pub fn QrCode(size: u32, path: String) -> impl IntoView {
    // A scanner needs four light modules all round.
    view! {
        <svg
            class="qr"
            role="img"
            aria-label=t().club.qr_code
            viewBox=format!("-4 -4 {0} {0}", size + 8)
        >
            <path d=path />
        </svg>
    }
}
