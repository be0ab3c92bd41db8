//! What one player's games add up to. The address says whose: `?person=ID`, `?name=NAME` or neither.

mod findings;
mod heat;
mod mistakes;
mod players;
mod results;
mod trend;

use app::review::{Focus, Insights, Sides, Slice, Subject};
use app::{Person, PersonId, calls};
use icondata_lu as icons;
use leptos::prelude::*;

use crate::browser;
use crate::library::OpeningLinks;
use crate::navigation::Navigator;
use crate::review_queue::{NeedsStockfish, QueueBar, ReviewQueue};
use crate::session::Session;
use crate::text::t;
use crate::ui::{
    Binding, Button, Empty, Failed, LinkButton, Loading, Show, Submitter, fetch, segmented,
};
use findings::FindingsDialog;
use heat::Heatmaps;
use mistakes::{Kinds, Phases};
use players::{PlayerForm, Players};
use results::{Groups, Openings, Totals};
use trend::AccuracyTrend;

/// What the cards share.
#[derive(Clone, Copy)]
struct Figures {
    insights: Memo<Insights>,
    /// The figure whose games are being listed.
    opened: RwSignal<Option<Slice>>,
}

#[component]
pub fn InsightsPage() -> impl IntoView {
    let (text, navigator, session) = (&t().insights, Navigator::get(), Session::get());
    let subject = Memo::new(move |_| {
        let person = navigator.parameter("person").and_then(|id| id.parse().ok());
        let person = person.map(|id| Subject::Person(PersonId(id)));
        navigator.parameter("name").map(Subject::Name).or(person).unwrap_or(Subject::Mine)
    });
    let (sides, queue) = (RwSignal::new(Sides::Both), ReviewQueue::watch());
    let focus = Memo::new(move |_| Focus { subject: subject.get(), sides: sides.get() });
    let answer = fetch(move || {
        queue.progress.track();
        calls::insights::insights(focus.get())
    });
    let insights = Memo::new(move |_| answer.get().and_then(Result::ok).unwrap_or_default());
    let figures = Figures { insights, opened: RwSignal::new(None) };
    let title = Memo::new(move |_| {
        let me = session.with(|overview| overview.me.id);
        match (subject.get(), insights.read().person.clone()) {
            (Subject::Name(name), _) => text.of(&name),
            (Subject::Person(id), Some(person)) if me != Some(id) => {
                text.of(&session.name_of(&person))
            }
            (Subject::Person(_), None) => text.title.into(),
            _ => text.mine.into(),
        }
    });
    Effect::new(move || browser::set_title(&title.get()));

    let name = Memo::new(move |_| match subject.get() {
        Subject::Name(name) => Some(name),
        _ => insights.read().person.as_ref().map(Person::name_in_pgn),
    });
    let has_games = Memo::new(move |_| {
        answer.with(|answer| {
            Some(answer.as_ref()?.as_ref().map(|one| one.overall.games > 0).map_err(Clone::clone))
        })
    });
    let body = move || match has_games.get() {
        None => view! { <Loading /> }.into_any(),
        Some(Err(error)) => view! { <Failed error /> }.into_any(),
        Some(Ok(true)) => view! {
            {move || name.get().map(|name| view! { <OpeningLinks name /> })}
            <Unreviewed insights focus queue />
            <Cards figures sides />
        }
        .into_any(),
        Some(Ok(false)) if subject.get() == Subject::Mine => view! {
            <Empty icon=icons::LuChartLine title=text.empty words=text.empty_mine>
                <LinkButton look="primary" href="/" label=text.play />
                <LinkButton href="/import" label=t().home.import />
            </Empty>
            <Players typed=String::new() />
        }
        .into_any(),
        Some(Ok(false)) => {
            let typed = if let Subject::Name(name) = subject.get() { name } else { String::new() };
            view! {
                <Empty icon=icons::LuSearchX title=text.empty words=text.empty_other />
                <Players typed />
            }
            .into_any()
        }
    };
    let choices =
        [Sides::Both, Sides::White, Sides::Black].map(|sides| (sides, text.sides_name(sides)));
    view! {
        <div class="page insights">
            <div class="row">
                <h1 class="grow">{title}</h1>
                <SubjectActions subject insights />
            </div>
            <div class="card insights-choice">
                <PlayerForm subject />
                {segmented("sides", text.sides, Binding::of(sides), choices)}
            </div>
            <QueueBar queue />
            {body}
        </div>
        <FindingsDialog focus opened=figures.opened />
    }
}

#[component]
fn SubjectActions(subject: Memo<Subject>, insights: Memo<Insights>) -> impl IntoView {
    let (text, navigator, submitter) = (&t().insights, Navigator::get(), Submitter::for_buttons());
    let adopt = move || {
        let Subject::Name(name) = subject.get_untracked() else { return };
        submitter
            .submit(calls::training::set_alias(name, true), move |()| navigator.go("/training"));
    };
    let can_adopt =
        move || matches!(subject.get(), Subject::Name(_)) && insights.read().overall.games != 0;
    view! {
        <Show when=move || subject.get() != Subject::Mine>
            <LinkButton href="/insights" label=text.my_games />
        </Show>
        <Show when=can_adopt>
            <Button icon=icons::LuTarget label=text.adopt busy=submitter.busy on_press=adopt />
        </Show>
    }
}

#[component]
fn Unreviewed(insights: Memo<Insights>, focus: Memo<Focus>, queue: ReviewQueue) -> impl IntoView {
    let session = Session::get();
    let missing = Memo::new(move |_| insights.read().unreviewed);
    let request = move || queue.add(calls::review::request_missing(Some(focus.get_untracked())));
    move || match missing.get() {
        0 => ().into_any(),
        _ if session.lacks_stockfish() => view! { <NeedsStockfish /> }.into_any(),
        _ if queue.is_working() => ().into_any(),
        games => view! {
            <div class="note insights-offer">
                <p class="grow">{t().insights.unreviewed(games)}</p>
                <Button
                    look="primary"
                    icon=icons::LuSparkles
                    label=t().review.review_missing(games)
                    on_press=request
                />
            </div>
        }
        .into_any(),
    }
}

#[component]
fn Cards(figures: Figures, sides: RwSignal<Sides>) -> impl IntoView {
    let (text, insights) = (&t().insights, figures.insights);
    let groups = Memo::new(move |_| insights.with(|all| [&all.sides[..], &all.speeds].concat()));
    view! {
        <Totals figures />
        <div class="insights-cards">
            <Card title=text.over_time>
                <AccuracyTrend figures />
            </Card>
            <Card title=text.by_side>
                <Groups figures groups />
            </Card>
            <Card title=text.by_opening>
                <Openings figures />
            </Card>
            <Card title=text.by_phase>
                <Phases figures />
                <h2>{text.kinds}</h2>
                <Kinds figures />
            </Card>
            <Heatmaps figures sides />
        </div>
    }
}

#[component]
fn Card(title: &'static str, children: Children) -> impl IntoView {
    view! {
        <section class="card stack" aria-label=title>
            <h2>{title}</h2>
            {children()}
        </section>
    }
}

/// What a card says in place of figures.
fn nothing(words: &'static str) -> AnyView {
    view! { <p class="muted">{words}</p> }.into_any()
}

fn slice_name(slice: &Slice) -> String {
    let text = &t().insights;
    match *slice {
        Slice::All => text.all_games.into(),
        Slice::Side(side) => text.as_side(side),
        Slice::Speed(Some(speed)) => t().ratings.speed(speed),
        Slice::Speed(None) => text.no_clock.into(),
        Slice::Opening { ref family, side } => text.opening(family, side),
        Slice::Period { .. } => text.period_title.into(),
        Slice::Phase(phase) => text.errors_in(phase),
        Slice::Kind(kind) => text.kind(kind),
        Slice::Losses(square) => text.losses_on(square),
        Slice::Errors(square) => text.errors_on(square),
    }
}
