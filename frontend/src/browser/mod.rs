//! Small things asked of the browser. Only what exists on plain http is used.

mod files;
mod focus;
mod storage;
mod timing;

use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

use app::play::Timestamp;
use leptos::ev::EventDescriptor;
use leptos::prelude::*;

use wasm_bindgen::{JsCast, JsValue};
use web_sys::{Element, Event, HtmlElement, KeyboardEvent};

pub use files::{copy, file_address, files_of, png_address, save_file, svg_address};
pub use focus::Surroundings;
pub use storage::{load, load_in_tab, save, save_in_tab};
pub use timing::{after, after_paint, every, now, ticking};

use crate::text::t;

/// Listens on the window for as long as the calling component lives.
pub fn listen<E: EventDescriptor<EventType: JsCast> + 'static>(
    event: E,
    handler: impl Fn(E::EventType) + 'static,
) {
    let listener = window_event_listener(event, handler);
    on_cleanup(move || listener.remove());
}

/// Whether the event happened in an element that matches the CSS selector.
pub fn happened_in(event: &Event, selector: &str) -> bool {
    let target = event.target().and_then(|target| target.dyn_into::<Element>().ok());
    target.is_some_and(|element| matches!(element.closest(selector), Ok(Some(_))))
}

/// Whether a key is meant for the page, and not for a field, a dialog or the browser.
pub fn is_shortcut(key: &KeyboardEvent) -> bool {
    let is_modified = key.ctrl_key() || key.alt_key() || key.meta_key();
    !is_modified && !key.default_prevented() && !happened_in(key, "input, textarea, select, dialog")
}

pub fn find(within: &Element, selector: &str) -> Option<HtmlElement> {
    within.query_selector(selector).ok()??.dyn_into().ok()
}

pub fn focus(within: &Element, selector: &str) {
    if let Some(element) = find(within, selector) {
        element.focus().ok();
    }
}

/// Whether a media query holds now.
pub fn matches(query: &str) -> bool {
    window().match_media(query).ok().flatten().is_some_and(|query| query.matches())
}

/// An `id` that no other element has.
pub fn unique_id() -> String {
    static LAST: AtomicUsize = AtomicUsize::new(0);
    format!("id-{}", LAST.fetch_add(1, Relaxed))
}

pub fn set_title(page: &str) {
    document().set_title(&t().general.window_title(page));
}

/// The tag of the page's language, such as `en-GB`, which `public/boot.js` has chosen.
pub fn language() -> String {
    let tag = document().document_element().and_then(|page| page.get_attribute("lang"));
    tag.unwrap_or_else(|| "en".into())
}

/// A date and time in the page's language and the reader's time zone.
pub fn local_time(at: Timestamp) -> String {
    localised(at, &[("dateStyle", "medium"), ("timeStyle", "short")])
}

pub fn local_date(at: Timestamp) -> String {
    localised(at, &[("dateStyle", "medium")])
}

fn localised(at: Timestamp, styles: &[(&str, &str)]) -> String {
    let options = js_sys::Object::new();
    for &(key, value) in styles {
        js_sys::Reflect::set(&options, &key.into(), &value.into()).ok();
    }
    js_sys::Date::new(&JsValue::from_f64(at.0 as f64))
        .to_locale_string(&language(), &options)
        .into()
}

/// Loads the page afresh once nothing is [`Unfinished`], unless the calling component or effect run
/// is gone by then.
pub fn reload() {
    let reloading = StoredValue::new(false);
    every(Duration::from_millis(10), move || {
        if !Unfinished::any() && !reloading.get_value() {
            reloading.set_value(location().reload().is_ok());
        }
    });
}

static UNFINISHED: AtomicUsize = AtomicUsize::new(0);

/// Held during work that loading another page would cut short.
pub struct Unfinished(());

impl Unfinished {
    pub fn begin() -> Self {
        UNFINISHED.fetch_add(1, Relaxed);
        Self(())
    }

    pub fn any() -> bool {
        UNFINISHED.load(Relaxed) > 0
    }
}

impl Drop for Unfinished {
    fn drop(&mut self) {
        UNFINISHED.fetch_sub(1, Relaxed);
    }
}
