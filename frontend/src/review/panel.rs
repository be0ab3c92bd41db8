use app::analysis::{AnalysisFault, Findability};
use app::review::{PGN_PATH, ReviewFault, ReviewState};
use app::{Error, calls};
use icondata_lu as icons;
use leptos::prelude::*;
use model::review::moves::{main_line, numbered};
use rules::Line;

use super::Reviewing;
use super::card::MoveCard;
use super::graph::Graph;
use super::retry::{Retry, RetryCard};
use super::summary::{Accuracies, Moments, Summary};
use crate::navigation::address;
use crate::review_queue::NeedsStockfish;
use crate::room::BoardAccess;
use crate::session::Session;
use crate::setup::FairyHelp;
use crate::text::t;
use crate::ui::{Button, LinkButton, Loading, Show, Submitter, Switch, bind, fetch};

/// What the parts of the panel share.
#[derive(Clone, Copy)]
pub struct Panel {
    pub reviewing: Reviewing,
    pub access: BoardAccess,
    pub line: StoredValue<Line>,
    /// `None` until it is known.
    pub findability: Memo<Option<Vec<Findability>>>,
}

impl Panel {
    /// `12… Nc6`
    pub fn name_of(self, ply: usize) -> Option<String> {
        let line = self.line.read_value();
        let played = line.plies().get(ply.checked_sub(1)?)?.played;
        Some(numbered(line.position_at(ply - 1), played))
    }

    pub fn findability_at(self, ply: usize) -> Option<Findability> {
        self.findability.read().iter().flatten().copied().find(|one| one.ply == ply)
    }

    pub fn thought_on(self, ply: usize) -> Option<String> {
        let used = (*self.access.time_used.read_value().get(ply.checked_sub(1)?)?)?;
        Some(t().review.thought(used))
    }
}

#[derive(Clone, PartialEq)]
enum Showing {
    Loading,
    Offer,
    Review,
    Fault(Error),
}

#[component]
pub fn ReviewPanel(reviewing: Reviewing, access: BoardAccess) -> impl IntoView {
    let text = &t().review;
    let session = Session::get();
    let is_wanted = Memo::new(move |_| reviewing.is_done() && session.has_nets());
    let answer = fetch(move || {
        let call = is_wanted.get().then(|| calls::review::findability(reviewing.game));
        async move { Ok(futures::future::OptionFuture::from(call).await.map(Result::unwrap_or_default)) }
    });
    let findability =
        Memo::new(move |_| if is_wanted.get() { answer.get()?.ok()? } else { Some(Vec::new()) });
    let panel = Panel {
        reviewing,
        access,
        line: StoredValue::new(access.game.with_value(main_line)),
        findability,
    };
    let showing = Memo::new(move |_| match &*reviewing.state.read() {
        None => Showing::Loading,
        Some(Ok(ReviewState::Absent)) => Showing::Offer,
        Some(Ok(_)) => Showing::Review,
        Some(Err(error)) => Showing::Fault(error.clone()),
    });
    let submitter = Submitter::for_buttons();
    // The feed shows what comes of it.
    let request = move || submitter.submit(calls::review::request(reviewing.game), drop);
    let body = move || {
        match showing.get() {
            Showing::Loading => view! { <Loading /> }.into_any(),
            Showing::Review => view! { <Report panel /> }.into_any(),
            Showing::Offer => view! {
                <div class="review-offer">
                    <p class="muted">{text.start_help}</p>
                    <Button
                        look="primary"
                        icon=icons::LuSparkles
                        label=text.start
                        busy=submitter.busy
                        on_press=request
                    />
                </div>
            }
            .into_any(),
            Showing::Fault(Error::StockfishMissing) => {
                // It may have gone since the page was opened.
                Session::get().refresh();
                view! { <NeedsStockfish /> }.into_any()
            }
            Showing::Fault(Error::Analysis(AnalysisFault::FairyMissing)) => view! {
                <div class="note" role="note">
                    <FairyHelp />
                </div>
            }
            .into_any(),
            Showing::Fault(error) => {
                let may_pass = matches!(
                    error,
                    Error::Engine(_) | Error::Storage(_) | Error::Review(ReviewFault::QueueFull)
                );
                view! {
                    <div class="review-offer">
                        <p role="status">{t().errors.describe(&error)}</p>
                        {may_pass
                            .then(|| {
                                view! {
                                    <Button
                                        label=text.start_again
                                        busy=submitter.busy
                                        on_press=request
                                    />
                                }
                            })}
                    </div>
                }
                .into_any()
            }
        }
    };
    view! { <div class="review">{body}</div> }
}

#[component]
fn Report(panel: Panel) -> impl IntoView {
    let Panel { reviewing, access, .. } = panel;
    let (text, retry) = (&t().review, Retry::new(panel));
    let is_done = Memo::new(move |_| reviewing.is_done());
    let announce = move |&done: &bool, _: Option<&bool>, _| {
        if done {
            access.room.announcer.say(text.finished);
        }
    };
    Effect::watch(move || is_done.get(), announce, false);
    let engine = move || reviewing.with(|review| text.reviewed_by(&review.engine));
    let settings = reviewing.settings;
    let download = address(PGN_PATH, &[("game", reviewing.game.to_string())]);
    let download = StoredValue::new(download);
    view! {
        <Show when=move || retry.is_on() fallback=move || view! { <MoveCard panel retry /> }>
            <RetryCard retry />
        </Show>
        <Show when=move || is_done.get() fallback=move || view! { <Progress reviewing /> }>
            <Accuracies panel />
        </Show>
        <Graph panel />
        <Show when=move || is_done.get()>
            <Moments panel />
        </Show>
        <Summary panel />
        <Switch label=text.always_reveal on=bind!(settings.review_answers) />
        <Show when=move || is_done.get()>
            <div class="row">
                <p class="grow muted">{engine}</p>
                <LinkButton
                    look="quiet"
                    icon=icons::LuDownload
                    label=text.download
                    href=download.get_value()
                    download=true
                />
            </div>
        </Show>
    }
}

#[component]
fn Progress(reviewing: Reviewing) -> impl IntoView {
    let (text, submitter) = (&t().review, Submitter::for_buttons());
    let stage = Memo::new(move |_| reviewing.with(|review| review.stage));
    let is_mine = move || {
        matches!(*reviewing.state.read(), Some(Ok(ReviewState::Pending { mine: true, .. })))
    };
    let cancel = move || submitter.submit(calls::review::cancel(Some(reviewing.game)), drop);
    view! {
        <div class="review-head review-progress">
            <div class="grow">
                <p class="muted">
                    {move || {
                        stage.get().map_or_else(|| text.waiting.into(), |stage| text.working(stage))
                    }}
                </p>
                <progress
                    aria-label=text.progress
                    max="100"
                    value=move || stage.get().map_or(0, |stage| stage.percent())
                ></progress>
            </div>
            <Show when=is_mine>
                <Button look="quiet" label=text.cancel busy=submitter.busy on_press=cancel />
            </Show>
        </div>
    }
}
