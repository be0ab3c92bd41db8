//! Changing the address, and reading and writing its query.

use std::rc::Rc;

use leptos::prelude::*;
use leptos_router::NavigateOptions;
use leptos_router::hooks::{use_location, use_navigate};
use model::analysis::lines::follow;
use rules::{Line, Position, UciMove};
use wasm_bindgen::JsValue;
use web_sys::UrlSearchParams;

type Navigate = Rc<dyn Fn(&str, NavigateOptions)>;

/// Unlike the router's own function, this can be copied into any closure or task.
#[derive(Clone, Copy)]
pub struct Navigator {
    navigate: StoredValue<Navigate, LocalStorage>,
    search: Memo<String>,
}

impl Navigator {
    pub fn provide() {
        provide_context(Self {
            navigate: StoredValue::new_local(Rc::new(use_navigate())),
            search: use_location().search,
        });
    }

    pub fn get() -> Self {
        expect_context()
    }

    pub fn go(self, address: &str) {
        self.navigate.get_value()(address, NavigateOptions::default());
    }

    /// Changes the address without a new entry in the browser's history.
    pub fn replace(self, address: &str) {
        self.navigate.get_value()(
            address,
            NavigateOptions { replace: true, scroll: false, ..NavigateOptions::default() },
        );
    }

    pub fn query(self) -> Vec<(String, String)> {
        pairs_of(&self.search.read())
    }

    /// The line that `moves=` plays from `start`, as far as it is legal.
    pub fn line_from(self, start: Position) -> Line {
        let moves = self.parameter("moves").unwrap_or_default();
        follow(&start, &moves.split(' ').map_while(|uci| uci.parse().ok()).collect::<Vec<_>>())
    }

    pub fn parameter(self, name: &str) -> Option<String> {
        self.query().into_iter().find_map(|(key, value)| (key == name).then_some(value))
    }
}

/// Decodes a query. The router's own map decodes twice, which would mangle a `%` in a name.
pub fn pairs_of(query: &str) -> Vec<(String, String)> {
    let Ok(parsed) = UrlSearchParams::new_with_str(query) else { return Vec::new() };
    let keys = parsed.keys().into_iter().filter_map(|key| key.ok()?.as_string());
    keys.filter_map(|key| Some((key.clone(), parsed.get(&key)?))).collect()
}

pub fn query_of(pairs: &[(&str, String)]) -> String {
    let pairs = pairs
        .iter()
        .map(|(key, value)| format!("{key}={}", String::from(js_sys::encode_uri_component(value))));
    pairs.collect::<Vec<_>>().join("&")
}

pub fn address(path: &str, query: &[(&str, String)]) -> String {
    let query = query_of(query);
    if query.is_empty() { path.to_owned() } else { format!("{path}?{query}") }
}

/// Changes the address behind the router's back. Browsers limit how often, and may refuse.
pub fn rewrite_address(address: &str) {
    if let Ok(history) = window().history() {
        history.replace_state_with_url(&JsValue::NULL, "", Some(address)).ok();
    }
}

/// For [`Navigator::line_from`].
pub fn moves_parameter(moves: impl IntoIterator<Item = UciMove>) -> (&'static str, String) {
    ("moves", moves.into_iter().map(|uci| uci.to_string()).collect::<Vec<_>>().join(" "))
}
