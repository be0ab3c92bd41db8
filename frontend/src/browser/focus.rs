//! Keeps the keyboard's place when the button that was pressed goes away.

use leptos::prelude::*;
use wasm_bindgen::JsCast;
use web_sys::{Element, HtmlElement, MouseEvent};

/// Where a button stood when it was last pressed, nearest container first.
#[derive(Clone, Copy)]
pub struct Surroundings(StoredValue<Vec<Element>, LocalStorage>);

impl Surroundings {
    /// When the calling component goes and takes the focus with it, the nearest container that
    /// remains gets the focus, so that Tab goes on from there.
    pub fn keep_focus() -> Self {
        let around = StoredValue::new_local(Vec::new());
        on_cleanup(move || {
            if let Some(around) = around.try_get_value().filter(|around| !around.is_empty()) {
                super::after_paint(move || _ = catch_focus(&around));
            }
        });
        Self(around)
    }

    /// Only a press by key or screen reader counts, which is one with no clicks.
    pub fn note(self, press: &MouseEvent) {
        let pressed = press.target().and_then(|target| target.dyn_into::<Element>().ok());
        let pressed = pressed.filter(|_| press.detail() == 0);
        self.0.set_value(std::iter::successors(pressed, |it| it.parent_element()).collect());
    }
}

fn catch_focus(around: &[Element]) -> Option<()> {
    document().active_element().filter(|focused| focused.tag_name() == "BODY")?;
    let nearest = around.iter().find(|element| element.is_connected())?;
    if !nearest.has_attribute("tabindex") && nearest.tag_name() != "BUTTON" {
        nearest.set_attribute("tabindex", "-1").ok()?;
    }
    nearest.dyn_ref::<HtmlElement>()?.focus().ok()
}
