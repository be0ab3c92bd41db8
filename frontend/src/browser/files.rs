//! Handing text and pictures to the user: to the clipboard, or as files.

use leptos::prelude::*;
use wasm_bindgen::JsCast;
use wasm_bindgen_futures::JsFuture;
use web_sys::{
    Blob, CanvasRenderingContext2d, HtmlCanvasElement, HtmlDocument, HtmlElement, HtmlImageElement,
    HtmlTextAreaElement, Url,
};

/// Says whether the browser did. The clipboard API is missing on plain http.
pub fn copy(text: &str) -> bool {
    let copied = || {
        let focused = document().active_element()?.dyn_into::<HtmlElement>().ok()?;
        let field =
            document().create_element("textarea").ok()?.unchecked_into::<HtmlTextAreaElement>();
        field.set_class_name("unseen");
        field.set_value(text);
        // Nothing outside an open dialog can be selected.
        document()
            .query_selector("dialog[open]")
            .ok()?
            .or_else(|| document().body().map(Into::into))?
            .append_child(&field)
            .ok()?;
        field.select();
        let copied = document().unchecked_into::<HtmlDocument>().exec_command("copy").ok();
        field.remove();
        focused.focus().ok();
        copied
    };
    copied() == Some(true)
}

/// An address from which this text can be downloaded, while the calling component lives.
pub fn file_address(text: &str) -> String {
    let blob = Blob::new_with_str_sequence(&js_sys::Array::of1(&text.into()));
    let address = blob.and_then(|blob| Url::create_object_url_with_blob(&blob)).unwrap_or_default();
    let spent = address.clone();
    on_cleanup(move || _ = Url::revoke_object_url(&spent));
    address
}

pub fn save_file(name: &str, text: &str) {
    if let Ok(link) = document().create_element("a") {
        link.set_attribute("href", &file_address(text))
            .and_then(|()| link.set_attribute("download", name))
            .ok();
        wasm_bindgen::JsCast::unchecked_into::<web_sys::HtmlElement>(link).click();
    }
}

pub fn svg_address(svg: &str) -> String {
    format!("data:image/svg+xml,{}", String::from(js_sys::encode_uri_component(svg)))
}

/// The address of a PNG of the picture at another address.
pub async fn png_address(picture: &str) -> Option<String> {
    let image = HtmlImageElement::new().ok()?;
    image.set_src(picture);
    JsFuture::from(image.decode()).await.ok()?;
    let canvas = document().create_element("canvas").ok()?.unchecked_into::<HtmlCanvasElement>();
    canvas.set_width(image.natural_width());
    canvas.set_height(image.natural_height());
    let context = canvas.get_context("2d").ok()??.unchecked_into::<CanvasRenderingContext2d>();
    context.draw_image_with_html_image_element(&image, 0.0, 0.0).ok()?;
    canvas.to_data_url().ok()
}

pub fn files_of(list: &web_sys::FileList) -> Vec<web_sys::File> {
    (0..list.length()).filter_map(|index| list.item(index)).collect()
}
