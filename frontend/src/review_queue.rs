//! The visitor's waiting reviews, on the pages that can ask for many.

use std::time::Duration;

use app::review::{QueueProgress, Queued};
use app::{Result, calls};
use leptos::prelude::*;
use leptos::task::spawn_local;

use crate::browser;
use crate::session::Session;
use crate::setup::StockfishHelp;
use crate::text::t;
use crate::ui::{Button, Show, Submitter, Toasts};

const POLL: Duration = Duration::from_secs(1);

#[derive(Clone, Copy)]
pub struct ReviewQueue {
    /// Changes whenever a review has been finished.
    pub progress: Memo<QueueProgress>,
    latest: RwSignal<QueueProgress>,
    submitter: Submitter,
    toasts: Toasts,
}

impl ReviewQueue {
    /// Keeps the progress fresh for as long as the calling component lives.
    pub fn watch() -> Self {
        let latest = RwSignal::default();
        let queue = Self {
            progress: Memo::new(move |_| latest.get()),
            latest,
            submitter: Submitter::for_buttons(),
            toasts: Toasts::get(),
        };
        queue.refresh();
        browser::every(POLL, move || {
            if latest.get_untracked().waiting > 0 && !document().hidden() {
                queue.refresh();
            }
        });
        queue
    }

    /// Whether a request to add or cancel is on its way.
    pub fn busy(self) -> Signal<bool> {
        self.submitter.busy
    }

    pub fn is_working(self) -> bool {
        self.progress.get().waiting > 0
    }

    /// Asks for reviews, and says what came of it.
    pub fn add(self, request: impl Future<Output = Result<Queued>> + 'static) {
        self.submitter.submit(request, move |queued| {
            self.toasts.show(t().review.queued(queued));
            self.refresh();
        });
    }

    fn cancel(self) {
        self.submitter.submit(calls::review::cancel(None), move |()| self.refresh());
    }

    fn refresh(self) {
        spawn_local(async move {
            if let Ok(progress) = calls::review::progress().await {
                self.latest.try_set(progress);
            }
        });
    }
}

#[component]
pub fn QueueBar(queue: ReviewQueue) -> impl IntoView {
    let (text, session, progress) = (&t().review, Session::get(), queue.progress);
    view! {
        <Show when=move || queue.is_working() && !session.lacks_stockfish()>
            <div class="card review-progress">
                <div class="grow">
                    <p>{move || text.queue(progress.get())}</p>
                    <progress
                        aria-label=text.progress
                        max=move || progress.get().done + progress.get().waiting
                        value=move || progress.get().done
                    ></progress>
                </div>
                <Button label=text.cancel_queue busy=queue.busy() on_press=move || queue.cancel() />
            </div>
        </Show>
    }
}

/// Shows nothing if the server has it.
#[component]
pub fn NeedsStockfish() -> impl IntoView {
    view! { <StockfishHelp lead=t().review.needs_stockfish /> }
}
