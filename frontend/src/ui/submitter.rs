//! The one way in which a button or a form asks the server to do something.

use std::pin::Pin;
use std::time::Duration;

use app::{Error, Result};
use futures::future::{Either, select};
use gloo_timers::future::sleep;
use leptos::prelude::*;
use leptos::task::spawn_local;

use super::Toasts;
use crate::browser;
use crate::text::t;

/// The second half of a double tap comes within this time, however soon the server answered.
const DOUBLE_TAP: Duration = Duration::from_millis(400);
/// After this long without an answer, the visitor is told that there is none yet.
const SLOW: Duration = Duration::from_secs(5);

/// Makes one call at a time, and always says why one failed.
#[derive(Clone, Copy)]
pub struct Submitter {
    /// While this holds, further calls are dropped unsent. Buttons show it.
    pub busy: Signal<bool>,
    set_busy: WriteSignal<bool>,
    /// What a form shows. Buttons have none, and their refusals are toasts.
    refusal: Option<RwSignal<Option<Error>>>,
    /// How long it stays busy at least.
    pause: Duration,
    toasts: Toasts,
}

/// A call of any type, so that the download holds [`Submitter::start`] once.
type Call = Pin<Box<dyn Future<Output = Result<()>>>>;

impl Submitter {
    pub fn for_buttons() -> Self {
        Self::new(None, DOUBLE_TAP)
    }

    /// For a drop-down list, which is not tapped twice but may be run through by key.
    pub fn for_list() -> Self {
        Self::new(None, Duration::ZERO)
    }

    /// Its refusals are shown by [`Self::problem`], or in a toast if the form has gone by then.
    pub fn for_form() -> Self {
        Self::new(Some(RwSignal::new(None)), Duration::ZERO)
    }

    /// For buttons of which one takes another's place. A refusal stays, as a form's does.
    pub fn for_steps() -> Self {
        Self::new(Some(RwSignal::new(None)), DOUBLE_TAP)
    }

    fn new(refusal: Option<RwSignal<Option<Error>>>, pause: Duration) -> Self {
        let (busy, set_busy) = signal(false);
        Self { busy: busy.into(), set_busy, refusal, pause, toasts: Toasts::get() }
    }

    /// `then` gets the result, even if the calling component has gone.
    pub fn submit<T: 'static>(
        self,
        call: impl Future<Output = Result<T>> + 'static,
        then: impl FnOnce(T) + 'static,
    ) {
        self.start(Box::pin(async move { call.await.map(then) }));
    }

    fn start(self, call: Call) {
        if self.busy.try_get_untracked() == Some(true) {
            return;
        }
        self.set_busy.try_set(true);
        self.forget_refusal();
        let pressed_at = browser::now();
        spawn_local(async move {
            let outcome = match select(call, sleep(SLOW)).await {
                Either::Left((outcome, _)) => outcome,
                Either::Right(((), call)) => {
                    self.toasts.show(t().general.no_answer_yet);
                    call.await
                }
            };
            self.toasts.withdraw(t().general.no_answer_yet);
            if let Err(error) = outcome {
                self.refuse(error);
            }
            if let Some(rest) = self.pause.checked_sub(browser::now().since(pressed_at).into()) {
                sleep(rest).await;
            }
            self.set_busy.try_set(false);
        });
    }

    fn refuse(self, error: Error) {
        match self.refusal.filter(|refusal| !refusal.is_disposed()) {
            Some(refusal) => refusal.set(Some(error)),
            None => self.toasts.error(&error),
        }
    }

    pub fn refusal(self) -> Option<Error> {
        self.refusal?.get()
    }

    /// For when what was refused has been edited.
    pub fn forget_refusal(self) {
        self.refusal.inspect(|refusal| _ = refusal.try_set(None));
    }

    pub fn problem(self) -> impl IntoView {
        view! {
            <p class="problem" role="alert">
                {move || self.refusal().map(|error| t().errors.describe(&error))}
            </p>
        }
    }
}

/// A form whose refusal goes away as soon as any of its fields is edited.
#[component]
pub fn Form(
    submitter: Submitter,
    #[prop(into)] on_submit: Callback<()>,
    #[prop(optional)] look: &'static str,
    children: Children,
) -> impl IntoView {
    let submit = move |submit: web_sys::SubmitEvent| {
        submit.prevent_default();
        on_submit.run(());
    };
    view! {
        <form
            class=look
            method="post"
            on:submit=submit
            on:input=move |_| submitter.forget_refusal()
        >
            {children()}
        </form>
    }
}

/// The button that sends a [`Form`].
#[component]
pub fn SubmitButton(
    submitter: Submitter,
    label: &'static str,
    #[prop(optional)] look: &'static str,
    #[prop(optional, into)] disabled: Signal<bool>,
) -> impl IntoView {
    let busy = move || submitter.busy.get().then_some("true");
    view! {
        <button class=format!("button {look}") disabled=disabled aria-busy=busy aria-disabled=busy>
            {label}
        </button>
    }
}
