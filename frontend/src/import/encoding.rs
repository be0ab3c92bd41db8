//! Says how a file that is not UTF-8 was read, and offers to read it another way.

use app::library::{ImportId, TextEncoding};
use leptos::html::Input;
use leptos::prelude::*;

use crate::importer::Importer;
use crate::text::t;
use crate::ui::{Binding, Button, Show, select};

/// The encodings that PGN comes in, in the order of their names in the catalogue.
const ENCODINGS: [&str; 20] = [
    "windows-1252",
    "windows-1250",
    "ISO-8859-2",
    "windows-1251",
    "KOI8-R",
    "IBM866",
    "windows-1253",
    "windows-1254",
    "windows-1257",
    "windows-1255",
    "windows-1256",
    "GBK",
    "Big5",
    "Shift_JIS",
    "EUC-KR",
    "cp850",
    "cp852",
    "macintosh",
    "UTF-16LE",
    "UTF-16BE",
];

/// `read` is empty for a file that was not taken for text at all.
#[component]
pub fn EncodingChoice(id: ImportId, read: Vec<TextEncoding>) -> impl IntoView {
    let (text, importer, picker) = (&t().import, Importer::get(), NodeRef::<Input>::new());
    let used = read.first().map_or("UTF-16LE", |read| &read.encoding);
    let chosen = ENCODINGS.into_iter().find(|name| name.eq_ignore_ascii_case(used));
    let (chosen, choosing) = (RwSignal::new(chosen.unwrap_or(ENCODINGS[0])), RwSignal::new(false));
    let options = move || {
        let named = ENCODINGS.into_iter().zip(text.scripts);
        named.map(|(name, script)| (name, format!("{script} ({name})"))).collect()
    };
    // After a reload, the page no longer has the file.
    let again = move || {
        if !importer.read_again(id, chosen.get_untracked()) {
            picker.get_untracked().inspect(|picker| picker.click());
        }
    };
    let take = move |input: web_sys::HtmlInputElement| {
        input.files().inspect(|files| importer.take_files(files, Some(chosen.get_untracked())));
        input.set_value("");
    };
    let label = if importer.has_file(id) { text.read_again } else { text.choose_again };
    let offer = move || {
        view! { <Button label=text.other_encoding on_press=move || choosing.set(true) /> }
    };
    view! {
        <div class="encoding note">
            {read.iter().map(|read| view! { <p>{text.read_as(read)}</p> }).collect_view()}
            <Show when=move || choosing.get() fallback=offer>
                <div class="row end">
                    {select(text.encoding, Binding::of(chosen), options)}
                    <Button label busy=importer.is_uploading() on_press=again />
                </div>
                <p class="muted">{text.read_again_help}</p>
                <input
                    node_ref=picker
                    type="file"
                    hidden
                    on:change:target=move |e| take(e.target())
                />
            </Show>
        </div>
    }
}
