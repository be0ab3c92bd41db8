//! The analysis board's page: the board with its layers, and the panel of tabs beside it.

use app::library::Choice;
use app::library::{Filter, LibraryId};
use app::review::GameRef;
use leptos::prelude::*;
use model::analysis::lines::settled_score;
use model::replay::{Step, Wheel};
use model::scene::{Reach, Scene};
use model::shapes::toggle;
use model::sheet::without_commands;
use rules::{Illegal, Rules};

use super::Toggle;
use super::autosave::{Autosave, Subject};
use super::departure::DepartureNote;
use super::engine::{Engine, EngineArrows, EnginePanel, EvalBar, Evaluation, Source};
use super::guess::GuessPanel;
use super::heading::{Heading, caption};
use super::heat::{Heat, HeatLayer, HeatPanel};
use super::moves::Moves;
use super::neighbours::NeighbourBar;
use super::notes::NotesPanel;
use super::reviewed::Reviewed;
use super::seats::{Seats, pairing};
use super::showing::ShowingBar;
use super::study::{Study, Tab};
use crate::addresses::list_in_address;
use crate::board::{Board, BoardEvent};
use crate::browser;
use crate::library::explorer;
use crate::navigation::Navigator;
use crate::on_demand::on_demand;
use crate::paper::when_printed;
use crate::room::{Stepper, TypedMove};
use crate::session::Session;
use crate::text::t;
use crate::ui::{For, Show};

#[component]
pub fn StudyLayout(study: Study, autosave: Autosave) -> impl IntoView {
    let Study { room, replay, node, position, orientation, takeover, .. } = study;
    let (engine, heat) = (Engine::follow(study), Heat::new(study));
    let reviewed = Reviewed::follow(study, autosave.subject);
    let tab = Memo::new(move |_| study.tab.get());
    let session = Session::get();
    study.voice_steps();
    let title = Memo::new(move |_| {
        study.retagged.track();
        pairing(study).unwrap_or_else(|| caption(study, autosave.subject))
    });
    Effect::new(move || browser::set_title(&title.get()));
    let is_guessing = move || tab.get() == Tab::Guess;
    let neighbours = match (autosave.subject, untrack(|| list_in_address(Navigator::get()))) {
        (Subject::Library(game), Some(list)) => Some({
            let place = (game, StoredValue::new(list));
            on_demand!(library, place: (LibraryId, StoredValue<Filter>), |(game, list)| {
                view! { <NeighbourBar game list /> }
            })
        }),
        _ => None,
    };
    let is_regular = Memo::new(move |_| session.is_regular());
    let departure = move || {
        let place = (study, autosave.subject.stored().filter(|_| is_regular.get())?);
        Some(on_demand!(departure, place: (Study, GameRef), |(study, game)| {
            view! { <DepartureNote study game /> }
        }))
    };
    let has_moves = Memo::new(move |_| replay.read().tree().node_count() > 1);
    let is_printable = move || has_moves.get() || autosave.subject != Subject::Position;

    let scene = Memo::new(move |_| match takeover.get() {
        Some(takeover) => takeover.scene.get(),
        // A press on a heatmap asks about the square.
        None if tab.get() == Tab::Heat => Scene { reach: Reach::Nothing, ..replay.read().scene() },
        None => replay.read().scene(),
    });
    let marks = Memo::new(move |_| match takeover.get() {
        Some(takeover) => takeover.marks.get(),
        None if tab.get() == Tab::Heat => heat.marks(),
        None => {
            let better = reviewed.map(Reviewed::shapes).unwrap_or_default();
            [replay.read().notes().shapes.clone(), better].concat()
        }
    });
    let evaluation = Memo::new(move |last: Option<&Option<Evaluation>>| {
        let from = |source| move |score| Evaluation { score, source };
        if takeover.read().is_some() {
            return None;
        }
        let settled = settled_score(&replay.read().line()).map(from(Source::Rules));
        // While the engine starts on a new position, the bar waits where it is.
        let live = || match engine.score() {
            Some(score) => Some(Evaluation { score, source: Source::Engine }),
            None => last.copied().flatten().filter(|_| engine.is_starting()),
        };
        let review = || reviewed?.score().map(from(Source::Review));
        let filed = || replay.read().notes().eval.map(|eval| eval.score).map(from(Source::File));
        settled.or_else(live).or_else(review).or_else(filed)
    });
    let on_board = move |event| match event {
        BoardEvent::Move(attempt) => _ = study.play(attempt),
        BoardEvent::Elsewhere(square) if tab.get_untracked() == Tab::Heat => heat.press(square),
        BoardEvent::Elsewhere(square)
            if takeover.read_untracked().is_none()
                && position.read_untracked().them().contains(square) =>
        {
            room.tell(t().errors.illegal(Illegal::NotYourTurn));
        }
        _ => room.hush(),
    };
    let keep_shape = move |shape| {
        let shows_notes = takeover.read_untracked().is_none() && tab.get_untracked() != Tab::Heat;
        if shows_notes {
            study.change(|replay| replay.annotate(|notes| toggle(&mut notes.shapes, shape)));
        }
        shows_notes
    };
    let mut wheel = Wheel::default();
    let on_wheel = move |turn: web_sys::WheelEvent| {
        // Where the page can scroll, the wheel is for that.
        let page = document().document_element();
        if page.is_some_and(|page| page.scroll_height() <= page.client_height())
            && !turn.ctrl_key()
            && takeover.read_untracked().is_none()
            && let Some(step) = wheel.turn(turn.delta_y())
        {
            study.change(|replay| replay.step(step));
        }
    };
    let tabs = Tab::ALL.iter().map(|&(tab, _)| tab);
    let tabs = tabs.filter(|&tab| tab != Tab::Guess && (tab != Tab::Review || reviewed.is_some()));
    let tabs = tabs.map(|option| {
        view! {
            <Toggle
                pressed=Signal::derive(move || tab.get() == option)
                on_press=move || study.open_tab(option)
            >
                {tab_name(option)}
            </Toggle>
        }
    });
    let tabs = tabs.collect_view();
    let body = move || match tab.get() {
        Tab::Moves => ().into_any(),
        Tab::Review => reviewed.map(Reviewed::panel).into_any(),
        Tab::Explorer => {
            let on_move = Callback::new(move |attempt| _ = study.play(attempt));
            explorer(position, on_move)
        }
        Tab::Heat => on_demand!(panels, heat: Heat, |heat| view! { <HeatPanel heat /> }),
        Tab::Notes => on_demand!(panels, study: Study, |study| view! { <NotesPanel study /> }),
        Tab::Guess => on_demand!(panels, study: Study, |study| view! { <GuessPanel study /> }),
    };
    let comment = move || match tab.get() {
        Tab::Moves => without_commands(&replay.read().notes().after),
        _ => String::new(),
    };
    // What shows the tags is built anew when they change.
    let edition = Memo::new(move |last: Option<&u32>| {
        study.retagged.track();
        last.map_or(0, |last| last + 1)
    });
    let tags = move || [edition.get()];
    let verdicts = move || (view! { <EngineArrows engine /> }, reviewed.map(Reviewed::board_badge));
    view! {
        <div class="study" data-tab=move || tab.get().key()>
            <h1 class="unseen">{title}</h1>
            {neighbours}
            <For
                each=tags
                key=Clone::clone
                children=move |_| view! { <Heading study autosave /> }
            />
            <EvalBar evaluation orientation />
            <Board
                scene
                orientation
                marks
                pen=room.pen
                keep_shape=Callback::new(keep_shape)
                handle=room.board
                on_event=Callback::new(on_board)
                on:wheel=on_wheel
            >
                <Show when=move || tab.get() == Tab::Heat fallback=verdicts>
                    {on_demand!(panels, heat: Heat, |heat| view! { <HeatLayer heat /> })}
                </Show>
            </Board>
            <For each=tags key=Clone::clone children=move |_| view! { <Seats study /> } />
            <section class="panel" aria-label=t().board.panel>
                <Show when=move || {
                    session.standing().is_organiser
                }>{on_demand!(wall, study: Study, |study| view! { <ShowingBar study /> })}</Show>
                <EnginePanel engine evaluation />
                <div class="tabs" role="group" aria-label=t().analysis.tabs>
                    {tabs}
                </div>
                <div class="quietly">{departure}</div>
                <div class="workspace" data-tab=move || tab.get().key()>
                    <Moves study reviewed />
                    {body}
                </div>
                <div class="controls">
                    <Stepper
                        room
                        at_start=Signal::derive(move || replay.read().depth() == 0)
                        at_end=Memo::new(move |_| replay.read().tree()[node.get()].next().is_none())
                        can_autoplay=true
                        on_step=Callback::new(move |step: Step| {
                            if !untrack(is_guessing) {
                                study.change(|replay| replay.step(step));
                            }
                        })
                    />
                    // On a phone the score sheet is out of sight. Screen readers are told as they step.
                    <div class="current-comment" aria-hidden="true" data-words=comment></div>
                    <TypedMove on_submit=Callback::new(move |text: String| {
                        study.play_typed(&text)
                    }) />
                </div>
            </section>
        </div>
        <Show when=is_printable>
            <div class="paper-only">
                {on_demand!(
                    paper, autosave: Autosave, |autosave| when_printed(move || autosave.game())
                )}
            </div>
        </Show>
    }
}

fn tab_name(tab: Tab) -> &'static str {
    match tab {
        Tab::Moves => t().board.moves,
        Tab::Review => t().analysis.review,
        Tab::Explorer => t().general.explorer,
        Tab::Heat => t().analysis.heatmaps,
        Tab::Notes => t().analysis.notes,
        Tab::Guess => t().analysis.guess,
    }
}
