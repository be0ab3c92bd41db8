//! Passing words: spoken to a screen reader, or shown at the foot of the page.

use std::time::Duration;

use app::Error;
use icondata_lu as icons;
use leptos::prelude::*;

use super::{Button, For, IconButton};
use crate::browser;
use crate::text::t;

/// Screen readers read what is added to a log, so messages in quick succession are all heard.
#[derive(Clone, Copy)]
pub struct Announcer(RwSignal<Vec<(u32, String)>>);

impl Announcer {
    const KEPT: usize = 4;

    pub fn provide() -> Self {
        let announcer = Self(RwSignal::default());
        provide_context(announcer);
        announcer
    }

    pub fn get() -> Self {
        expect_context()
    }

    pub fn say(self, words: impl Into<String>) {
        let mut said = self.0.write();
        let number = said.last().map_or(0, |(number, _)| number + 1);
        said.push((number, words.into()));
        if said.len() > Self::KEPT {
            said.remove(0);
        }
    }

    pub fn clear(self) {
        self.0.write().clear();
    }

    pub fn view(self) -> impl IntoView {
        view! {
            <div class="unseen" role="log" aria-live="polite">
                <For
                    each=move || self.0.get()
                    key=|(number, _)| *number
                    children=|(_, words)| view! { <p>{words}</p> }
                />
            </div>
        }
    }
}

#[derive(Clone)]
struct Toast {
    words: String,
    action: Option<(&'static str, ArcCallback)>,
}

type ArcCallback = std::sync::Arc<dyn Fn() + Send + Sync>;

#[derive(Clone, Copy)]
pub struct Toasts(RwSignal<Option<Toast>>);

impl Toasts {
    pub fn provide() -> Self {
        let toasts = Self(RwSignal::new(None));
        provide_context(toasts);
        toasts
    }

    pub fn get() -> Self {
        expect_context()
    }

    pub fn show(self, words: impl Into<String>) {
        self.0.set(Some(Toast { words: words.into(), action: None }));
    }

    pub fn error(self, error: &Error) {
        self.show(t().errors.describe(error));
    }

    /// Takes these words away, if they are what is shown.
    pub fn withdraw(self, words: &str) {
        if self.0.read_untracked().as_ref().is_some_and(|toast| toast.words == words) {
            self.0.set(None);
        }
    }

    /// A toast with an offer stays until it is taken, dismissed or replaced.
    pub fn offer(
        self,
        words: String,
        label: &'static str,
        action: impl Fn() + Send + Sync + 'static,
    ) {
        self.0.set(Some(Toast { words, action: Some((label, std::sync::Arc::new(action))) }));
    }

    pub fn view(self) -> impl IntoView {
        let dismiss = move || self.0.set(None);
        let toast = move |Toast { words, action }| {
            if action.is_none() {
                browser::after(Duration::from_secs(8), dismiss);
            }
            let action = action.map(|(label, action)| {
                let take = move || {
                    dismiss();
                    action();
                };
                view! { <Button label on_press=take /> }
            });
            view! {
                <div class="toast">
                    <p>{words}</p>
                    {action}
                    <IconButton icon=icons::LuX label=t().general.dismiss on_press=dismiss />
                </div>
            }
        };
        view! { <div role="status">{move || self.0.get().map(toast)}</div> }
    }
}
