//! Adding an add-on where it is missed: from its makers, or from files chosen or dropped on the page.

use std::time::Duration;

use app::add_ons::{AddOn, Job, UPLOAD_PATH};
use app::{Error, Result, calls};
use gloo_timers::future::sleep;
use icondata_lu as icons;
use leptos::prelude::*;
use leptos::task::spawn_local;
use web_sys::{File, XmlHttpRequest};

use crate::browser::{self, Unfinished};
use crate::importer::{Importer, upload};
use crate::navigation::address;
use crate::session::Session;
use crate::text::t;
use crate::ui::{Button, Icon, Show, Toasts};

const POLL: Duration = Duration::from_millis(300);

/// What organisers can do about it, and what the others can ask for.
#[component]
pub fn AddOnOffer(add_on: AddOn) -> impl IntoView {
    let (text, session) = (&t().add_ons, Session::get());
    let for_others = move || {
        view! { <p class="muted">{text.ask_organiser} " " <code>"rookery add " {add_on.key()}</code></p> }
    };
    view! {
        <div class="note add-on">
            <p>{text.pitch(add_on)}</p>
            <Show when=move || session.standing().is_organiser fallback=for_others>
                <Controls add_on />
            </Show>
        </div>
    }
}

#[derive(Clone, Copy)]
struct Adding {
    add_on: AddOn,
    job: RwSignal<Option<Job>>,
    session: Session,
    toasts: Toasts,
}

impl Adding {
    fn is_running(self) -> bool {
        matches!(self.job.get(), Some(Job::Running(_)))
    }

    /// The work goes on, and tells of its success, even if the offer has gone.
    fn run(self, work: impl Future<Output = Result<app::add_ons::Added>> + 'static) {
        if untrack(|| self.is_running()) {
            return;
        }
        self.job.set(Some(Job::Running(None)));
        spawn_local(async move {
            let outcome = work.await;
            match &outcome {
                Ok(added) => self.toasts.show(t().add_ons.added(self.add_on, added)),
                Err(error) if self.job.is_disposed() => self.toasts.error(error),
                Err(_) => {}
            }
            self.job.try_set(Some(Job::Ended(outcome)));
            self.session.refresh();
        });
    }

    async fn follow(self) -> Result<app::add_ons::Added> {
        loop {
            match calls::add_ons::job(self.add_on).await? {
                Some(Job::Ended(outcome)) => return outcome,
                // The server has started again since.
                None => return Err(Error::Unreachable),
                running => _ = self.job.try_set(running),
            }
            sleep(POLL).await;
        }
    }

    fn fetch(self) {
        self.run(async move {
            calls::add_ons::fetch(self.add_on).await?;
            self.follow().await
        });
    }

    fn send(self, files: Vec<File>) {
        self.run(async move {
            let (_unfinished, mut all) = (Unfinished::begin(), app::add_ons::Added::default());
            for file in files {
                let query = [("add_on", self.add_on.key().to_owned()), ("file", file.name())];
                let show = move |share| {
                    _ = self.job.try_set(Some(Job::Running(Some((1000.0 * share) as u16))))
                };
                let request = XmlHttpRequest::new().or(Err(Error::Unreachable))?;
                let to = address(UPLOAD_PATH, &query);
                upload::<()>(&request, &to, &file, self.add_on.max_bytes(), show)
                    .await
                    .unwrap_or(Err(Error::Unreachable))?;
                let more = self.follow().await?;
                (all.added, all.bad) = (all.added + more.added, all.bad + more.bad);
                all.bad_lines.extend(more.bad_lines);
            }
            Ok(all)
        });
    }
}

#[component]
fn Controls(add_on: AddOn) -> impl IntoView {
    let text = &t().add_ons;
    let adding =
        Adding { add_on, job: RwSignal::new(None), session: Session::get(), toasts: Toasts::get() };
    // One that a reload has interrupted, or that another organiser has begun.
    spawn_local(async move {
        if let Ok(Some(Job::Running(_))) = calls::add_ons::job(add_on).await
            && !adding.job.is_disposed()
        {
            adding.run(adding.follow());
        }
    });
    Importer::get().divert(move |files| {
        let is_ours = files.iter().all(|file| add_on.may_be_named(&file.name()));
        is_ours.then(|| adding.send(files.to_vec())).is_some()
    });
    let choose = move |input: web_sys::HtmlInputElement| {
        input
            .files()
            .filter(|files| files.length() > 0)
            .inspect(|files| adding.send(browser::files_of(files)));
        input.set_value("");
    };
    let busy = Signal::derive(move || adding.is_running());
    let state = move || match adding.job.get()? {
        Job::Running(done) => Some(
            view! { <progress aria-label=text.progress max="1000" value=done></progress> }
                .into_any(),
        ),
        Job::Ended(Err(error)) => {
            Some(view! { <p class="problem">{t().errors.describe(&error)}</p> }.into_any())
        }
        Job::Ended(Ok(added)) => (added.bad > 0).then(|| {
            let lines = added
                .bad_lines
                .iter()
                .map(|bad| view! { <li>{text.bad_line(bad.line, &bad.cause)}</li> });
            view! {
                <p>{text.left_out(added.bad)}</p>
                <ul>{lines.collect_view()}</ul>
            }
            .into_any()
        }),
    };
    view! {
        <div class="row">
            <Button
                icon=icons::LuDownload
                label=text.fetch(add_on)
                busy
                on_press=move || adding.fetch()
            />
            <label class="button quiet file-button">
                <Icon icon=icons::LuUpload />
                {text.from_files}
                <input
                    type="file"
                    multiple
                    disabled=busy
                    on:change:target=move |e| choose(e.target())
                />
            </label>
        </div>
        <div role="status">{state}</div>
    }
}
