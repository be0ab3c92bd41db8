//! Takes files and pasted text from any page, uploads them in turn, and opens a lone game.

use app::calls;
use app::library::ImportId;
use futures::StreamExt;
use futures::channel::mpsc::{UnboundedSender, unbounded};
use leptos::ev;
use leptos::prelude::*;
use leptos::task::spawn_local;
use web_sys::{Blob, DragEvent, FileList, XmlHttpRequest};

use super::upload::upload;
use crate::browser;
use crate::library::Shelves;
use crate::navigation::Navigator;
use crate::text::t;
use crate::ui::Toasts;

struct Parcel {
    name: String,
    collection: Option<String>,
    contents: Blob,
    is_alone: bool,
}

#[derive(Clone, Copy)]
pub struct Importer {
    /// Where games go. If it is blank, each file gets a collection of its own name.
    pub collection: RwSignal<String>,
    /// The file that is on its way, and the share of it that has been sent.
    pub uploading: RwSignal<Option<(String, f64)>>,
    request: StoredValue<Option<XmlHttpRequest>, LocalStorage>,
    queue: StoredValue<UnboundedSender<Parcel>, LocalStorage>,
    navigator: Navigator,
    shelves: Shelves,
    toasts: Toasts,
}

impl Importer {
    pub fn provide() {
        let (queue, mut parcels) = unbounded();
        let importer = Self {
            collection: RwSignal::default(),
            uploading: RwSignal::new(None),
            request: StoredValue::new_local(None),
            queue: StoredValue::new_local(queue),
            navigator: Navigator::get(),
            shelves: Shelves::get(),
            toasts: Toasts::get(),
        };
        spawn_local(async move {
            while let Some(parcel) = parcels.next().await {
                importer.send(parcel).await;
            }
        });
        // Left alone, a browser would leave the app to show a dropped file.
        browser::listen(ev::dragover, |drag| drag.prevent_default());
        browser::listen(ev::drop, move |drop| importer.take_drop(&drop));
        provide_context(importer);
    }

    pub fn get() -> Self {
        expect_context()
    }

    pub fn take_files(self, files: &FileList) {
        for file in (0..files.length()).filter_map(|index| files.item(index)) {
            self.enqueue(file.name(), None, file.into(), files.length() == 1);
        }
    }

    pub fn take_text(self, pgn: &str) {
        if let Ok(contents) = Blob::new_with_str_sequence(&js_sys::Array::of1(&pgn.into())) {
            self.enqueue(
                t().import.pasted_text.into(),
                Some(t().import.pasted_games),
                contents,
                true,
            );
        }
    }

    pub fn cancel_upload(self) {
        self.request.get_value().inspect(|request| _ = request.abort());
    }

    fn take_drop(self, drop: &DragEvent) {
        let Some(dropped) = drop.data_transfer() else { return };
        match (dropped.files().filter(|files| files.length() > 0), dropped.get_data("text/plain")) {
            (Some(files), _) => self.take_files(&files),
            (None, Ok(text)) if browser::happened_in(drop, ".drop-zone") => self.take_text(&text),
            _ => return,
        }
        drop.prevent_default();
    }

    fn enqueue(self, name: String, default: Option<&str>, contents: Blob, is_alone: bool) {
        let chosen = self.collection.get_untracked();
        let collection =
            Some(chosen.trim()).filter(|chosen| !chosen.is_empty()).or(default).map(str::to_owned);
        self.queue
            .read_value()
            .unbounded_send(Parcel { name, collection, contents, is_alone })
            .ok();
        if !is_on_import_page() {
            self.navigator.go("/import");
        }
    }

    async fn send(self, Parcel { name, collection, contents, is_alone }: Parcel) {
        let Ok(request) = XmlHttpRequest::new() else { return };
        self.request.set_value(Some(request.clone()));
        self.uploading.set(Some((name.clone(), 0.0)));
        let query: Vec<_> = [("file", name)]
            .into_iter()
            .chain(collection.map(|name| ("collection", name)))
            .collect();
        let progress =
            move |share| self.uploading.write().iter_mut().for_each(|(_, sent)| *sent = share);
        match upload(&request, &query, &contents, progress).await {
            Some(Ok(id)) if is_alone => spawn_local(self.open_lone_game(id)),
            Some(Err(error)) => self.toasts.error(&error),
            _ => {}
        }
        self.uploading.set(None);
        self.shelves.changed.notify();
    }

    async fn open_lone_game(self, id: ImportId) {
        let Ok(report) = calls::library::import_report(id).await else { return };
        if let Some(game) = report.only_game.filter(|_| is_on_import_page()) {
            self.navigator.go(&format!("/game/{game}"));
            report
                .warnings
                .first()
                .inspect(|doubt| self.toasts.show(t().import.doubt(&doubt.warning)));
        }
    }
}

fn is_on_import_page() -> bool {
    location().pathname().is_ok_and(|path| path == "/import")
}
