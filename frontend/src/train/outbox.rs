//! Sends what someone has done, again and again while the server is away. Each such call can be repeated.

use std::time::Duration;

use app::{Error, Result};
use gloo_timers::future::sleep;
use leptos::prelude::*;
use leptos::task::spawn_local;

use crate::browser::Unfinished;
use crate::text::t;
use crate::ui::Toasts;

const RETRY_AFTER: Duration = Duration::from_secs(1);

#[derive(Clone, Copy)]
pub struct Outbox {
    unsent: RwSignal<u32>,
    is_delayed: RwSignal<bool>,
    toasts: Toasts,
}

impl Outbox {
    pub fn new() -> Self {
        Self { unsent: RwSignal::new(0), is_delayed: RwSignal::new(false), toasts: Toasts::get() }
    }

    pub fn busy(self) -> Signal<bool> {
        Signal::derive(move || self.unsent.get() > 0)
    }

    /// It goes on when the page has gone, but then without `then`.
    pub fn send<T, F: Future<Output = Result<T>>>(
        self,
        call: impl Fn() -> F + 'static,
        then: impl FnOnce(T) + 'static,
    ) {
        self.unsent.update(|count| *count += 1);
        spawn_local(async move {
            let mut warning = None;
            let outcome = loop {
                match call().await {
                    Err(Error::Unreachable) => {
                        _ = (
                            self.is_delayed.try_set(true),
                            warning.get_or_insert_with(Unfinished::begin),
                        )
                    }
                    outcome => break outcome,
                }
                sleep(RETRY_AFTER).await;
            };
            self.is_delayed.try_set(false);
            let is_shown = self.unsent.try_update(|count| *count -= 1).is_some();
            match outcome {
                Ok(answer) if is_shown => then(answer),
                Ok(_) => {}
                Err(error) => self.toasts.error(&error),
            }
        });
    }

    pub fn notice(self) -> impl IntoView {
        view! {
            <p class="problem" role="status">
                {move || self.is_delayed.get().then_some(t().practice.delayed)}
            </p>
        }
    }
}
