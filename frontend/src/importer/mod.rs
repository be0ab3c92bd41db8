//! Takes files and pasted text from any page, and uploads them in turn.

mod upload;

use std::rc::{Rc, Weak};

use app::library::ImportId;
use futures::StreamExt;
use futures::channel::mpsc::{UnboundedReceiver, UnboundedSender, unbounded};
use leptos::ev;
use leptos::prelude::*;
use leptos::task::spawn_local;
use web_sys::{Blob, DragEvent, FileList, XmlHttpRequest};

use crate::browser;
use crate::collection_list::CollectionList;
use crate::navigation::{Navigator, address};
use crate::text::t;
use crate::ui::Toasts;
pub use upload::upload;

pub const PAGE: &str = "/import";
/// Names an import of one file, whose game the page opens if it has just one.
pub const LONE_IMPORT: &str = "open";

#[derive(Clone)]
struct Parcel {
    name: String,
    collection: Option<String>,
    contents: Blob,
    encoding: Option<&'static str>,
    /// The page that the visitor was on.
    from: String,
}

type Diversion = dyn Fn(&[web_sys::File]) -> bool;

#[derive(Clone, Copy)]
pub struct Importer {
    /// Where games go. If it is blank, each file gets a collection of its own name.
    pub collection: RwSignal<String>,
    /// The file that is on its way, and the share of it that has been sent.
    pub uploading: RwSignal<Option<(String, f64)>>,
    request: StoredValue<Option<XmlHttpRequest>, LocalStorage>,
    /// What has been sent since the page was loaded. A `Blob` only points at its file.
    sent: StoredValue<Vec<(ImportId, Parcel)>, LocalStorage>,
    queue: StoredValue<UnboundedSender<Parcel>, LocalStorage>,
    diversions: StoredValue<Vec<Weak<Diversion>>, LocalStorage>,
    navigator: Navigator,
    collections: CollectionList,
    toasts: Toasts,
}

impl Importer {
    pub fn provide() {
        let (queue, mut parcels) = unbounded();
        let importer = Self {
            collection: RwSignal::default(),
            uploading: RwSignal::new(None),
            request: StoredValue::new_local(None),
            sent: StoredValue::new_local(Vec::new()),
            queue: StoredValue::new_local(queue),
            diversions: StoredValue::new_local(Vec::new()),
            navigator: Navigator::get(),
            collections: CollectionList::get(),
            toasts: Toasts::get(),
        };
        spawn_local(async move {
            while let Some(parcel) = parcels.next().await {
                importer.send_all(parcel, &mut parcels).await;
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

    /// While the calling component lives, it is offered dropped files first, and says if it took them.
    pub fn divert(self, take: impl Fn(&[web_sys::File]) -> bool + 'static) {
        let take: Rc<Diversion> = Rc::new(take);
        self.diversions.update_value(|all| {
            all.retain(|other| other.strong_count() > 0);
            all.push(Rc::downgrade(&take));
        });
        StoredValue::new_local(take);
    }

    pub fn take_files(self, files: &FileList, encoding: Option<&'static str>) {
        for file in browser::files_of(files) {
            self.enqueue(file.name(), None, file.into(), encoding);
        }
    }

    pub fn take_text(self, pgn: &str) {
        if let Ok(contents) = Blob::new_with_str_sequence(&js_sys::Array::of1(&pgn.into())) {
            self.enqueue(
                t().import.pasted_text.into(),
                Some(t().import.pasted_games),
                contents,
                None,
            );
        }
    }

    pub fn is_uploading(self) -> Signal<bool> {
        Signal::derive(move || self.uploading.read().is_some())
    }

    pub fn has_file(self, id: ImportId) -> bool {
        self.parcel_of(id).is_some()
    }

    /// Sends an import's file again, and says whether the page still had it.
    pub fn read_again(self, id: ImportId, encoding: &'static str) -> bool {
        let Some(parcel) = self.parcel_of(id) else { return false };
        let again = Parcel { encoding: Some(encoding), from: PAGE.to_owned(), ..parcel };
        self.queue.read_value().unbounded_send(again).is_ok()
    }

    fn parcel_of(self, id: ImportId) -> Option<Parcel> {
        self.sent
            .read_value()
            .iter()
            .rfind(|(sent, _)| *sent == id)
            .map(|(_, parcel)| parcel.clone())
    }

    pub fn cancel_upload(self) {
        self.request.get_value().inspect(|request| _ = request.abort());
    }

    fn take_drop(self, drop: &DragEvent) {
        let Some(dropped) = drop.data_transfer() else { return };
        match (dropped.files().filter(|files| files.length() > 0), dropped.get_data("text/plain")) {
            (Some(files), _)
                if self
                    .diversions
                    .get_value()
                    .iter()
                    .filter_map(Weak::upgrade)
                    .any(|take| take(&browser::files_of(&files))) => {}
            (Some(files), _) => self.take_files(&files, None),
            (None, Ok(text)) if browser::happened_in(drop, ".drop-zone") => self.take_text(&text),
            _ => return,
        }
        drop.prevent_default();
    }

    fn enqueue(
        self,
        name: String,
        default: Option<&str>,
        contents: Blob,
        encoding: Option<&'static str>,
    ) {
        let chosen = self.collection.get_untracked();
        let collection =
            Some(chosen.trim()).filter(|chosen| !chosen.is_empty()).or(default).map(str::to_owned);
        let from = location().pathname().unwrap_or_default();
        if from != PAGE {
            self.toasts.show(t().import.uploading);
        }
        self.queue
            .read_value()
            .unbounded_send(Parcel { name, collection, contents, encoding, from })
            .ok();
    }

    async fn send(self, parcel: Parcel) -> Option<ImportId> {
        let Parcel { name, collection, contents, encoding, .. } = parcel.clone();
        let request = XmlHttpRequest::new().ok()?;
        self.request.set_value(Some(request.clone()));
        self.uploading.set(Some((name.clone(), 0.0)));
        let query: Vec<_> = [("file", name)]
            .into_iter()
            .chain(collection.map(|name| ("collection", name)))
            .chain(encoding.map(|name| ("encoding", name.to_owned())))
            .collect();
        let progress =
            move |share| self.uploading.write().iter_mut().for_each(|(_, sent)| *sent = share);
        let sent = upload(
            &request,
            &address(app::library::IMPORT_PATH, &query),
            &contents,
            app::library::MAX_UPLOAD_BYTES,
            progress,
        )
        .await;
        self.uploading.set(None);
        let id = sent.and_then(|sent| sent.map_err(|error| self.toasts.error(&error)).ok());
        self.sent.write_value().extend(id.map(|id| (id, parcel)));
        self.collections.changed.notify();
        id
    }

    /// Sends all that is queued, and then shows the outcome, unless the visitor has moved on.
    async fn send_all(self, first: Parcel, queue: &mut UnboundedReceiver<Parcel>) {
        let (from, _busy) = (first.from.clone(), browser::Unfinished::begin());
        let mut sent = vec![self.send(first).await];
        while let Ok(parcel) = queue.try_recv() {
            sent.push(self.send(parcel).await);
        }
        let outcome = match sent[..] {
            _ if location().pathname().ok().as_ref() != Some(&from) => return,
            [None] => return,
            [Some(id)] => address(PAGE, &[(LONE_IMPORT, id.0.to_string())]),
            _ => PAGE.to_owned(),
        };
        if from == PAGE { self.navigator.replace(&outcome) } else { self.navigator.go(&outcome) }
    }
}
