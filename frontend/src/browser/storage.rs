//! What the browser keeps. Where it forbids storage, nothing outlives the page.

use leptos::prelude::window;
use serde::Serialize;
use serde::de::DeserializeOwned;
use web_sys::Storage;

pub fn load<T: DeserializeOwned + Default>(key: &str) -> T {
    read(window().local_storage().ok().flatten(), key)
}

pub fn save(key: &str, value: &impl Serialize) {
    write(window().local_storage().ok().flatten(), key, value);
}

pub fn load_in_tab<T: DeserializeOwned + Default>(key: &str) -> T {
    read(window().session_storage().ok().flatten(), key)
}

/// It outlives a reload, and no other tab sees it.
pub fn save_in_tab(key: &str, value: &impl Serialize) {
    write(window().session_storage().ok().flatten(), key, value);
}

fn read<T: DeserializeOwned + Default>(storage: Option<Storage>, key: &str) -> T {
    let stored = storage.and_then(|all| all.get_item(key).ok()?);
    stored.and_then(|json| app::json::from_str(&json)).unwrap_or_default()
}

fn write(storage: Option<Storage>, key: &str, value: &impl Serialize) {
    if let (Some(storage), Ok(json)) = (storage, serde_json::to_string(value)) {
        storage.set_item(key, &json).ok();
    }
}
