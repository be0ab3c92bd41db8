//! One puzzle after another. The choice and the puzzle are in the address.

mod run;
mod themes;

use app::library::Choice;
use app::training::{Difficulty, Offered, Origin, PuzzleChoice, PuzzleId, Scored, Source};
use app::{Result, calls};
use icondata_lu as icons;
use leptos::prelude::*;

pub use run::RunPage;
pub use themes::ThemesPage;

use super::outbox::Outbox;
use super::solver::{Solver, SolverRoom};
use crate::addresses::{THEMES_PAGE, puzzles_address};
use crate::browser;
use crate::navigation::{Navigator, address, moves_parameter, rewrite_address};
use crate::setup::Launcher;
use crate::text::t;
use crate::ui::{Binding, Button, Empty, Failed, LinkButton, Loading, Show, bind, fetch, select};

fn chosen<T: Choice>(navigator: Navigator, name: &str) -> Option<T> {
    T::from_key(&untrack(|| navigator.parameter(name))?)
}

#[component]
pub fn PuzzlesPage() -> impl IntoView {
    let (text, navigator, solver, outbox) =
        (&t().puzzles, Navigator::get(), Solver::new(), Outbox::new());
    let choice = RwSignal::new(PuzzleChoice {
        source: chosen(navigator, "source").unwrap_or_default(),
        theme: chosen(navigator, "theme"),
        difficulty: chosen(navigator, "difficulty").unwrap_or_default(),
    });
    let named = StoredValue::new(
        untrack(|| navigator.parameter("id")).and_then(|id| id.parse::<PuzzleId>().ok()),
    );
    let (next, scored, is_asking) =
        (Trigger::new(), RwSignal::new(None::<Scored>), RwSignal::new(false));
    let answer = fetch(move || {
        next.track();
        calls::puzzles::next(choice.get(), named.get_value())
    });
    let offered = Memo::new(move |last: Option<&Option<Offered>>| {
        answer.get().and_then(Result::ok).or_else(|| last.cloned().flatten())
    });
    Effect::new(move || {
        is_asking.set(false);
        let Some(Ok(Offered { puzzle, .. })) = answer.get() else { return };
        named.set_value(None);
        scored.set(None);
        rewrite_address(&puzzles_address(
            choice.get_untracked(),
            puzzle.as_ref().map(|puzzle| puzzle.id),
        ));
        puzzle.into_iter().for_each(|puzzle| solver.set(puzzle.task));
    });
    let puzzle = Memo::new(move |_| offered.get()?.puzzle);
    solver.on_attempt(move |attempt| {
        let Some(id) = puzzle.get_untracked().map(|puzzle| puzzle.id) else { return };
        let show = move |outcome| {
            scored.set(
                Some(outcome)
                    .filter(|_| puzzle.get_untracked().is_some_and(|shown| shown.id == id)),
            )
        };
        outbox.send(move || calls::puzzles::answer(id, attempt.clone()), show);
    });

    let (launcher, start) = (Launcher::get(), move || solver.state.read().start().clone());
    let buttons = move || {
        view! {
            {solver.help()}
            <Show when=move || solver.is_over.get()>
                <Button
                    look="primary"
                    icon=icons::LuArrowRight
                    label=text.next
                    busy=Signal::derive(move || outbox.busy().get() || is_asking.get())
                    on_press=move || {
                        is_asking.set(true);
                        next.notify();
                    }
                />
                <LinkButton
                    look="quiet"
                    label=text.analyse
                    href=move || {
                        let moves = puzzle
                            .get()
                            .map(|puzzle| puzzle.task.solution)
                            .unwrap_or_default();
                        address("/analysis", &[("fen", start().fen()), moves_parameter(moves)])
                    }
                />
                <Button
                    look="quiet"
                    label=text.play_out
                    on_press=move || launcher.open_from(&untrack(start))
                />
            </Show>
        }
    };
    let rating = move || {
        let (scored, offered) = (scored.get(), offered.get()?);
        Some(text.your_rating(
            scored.map_or(offered.rating, |it| it.rating),
            scored.map_or(0, |it| it.change),
        ))
    };
    let about = move || {
        let (puzzle, is_new) = (puzzle.get()?, offered.read().as_ref()?.is_new);
        let themes: Vec<_> = puzzle.themes.iter().map(|&theme| text.theme(theme)).collect();
        match solver.is_over.get() {
            true => Some(
                text.about(puzzle.rating, puzzle.id.0, &themes)
                    + if scored.get().is_some_and(|it| it.returns) { text.returns } else { "" },
            ),
            false => (!is_new).then(|| text.seen_before.into()),
        }
    };
    let failure = move || answer.get()?.err();
    let nothing = move || match (offered.get(), failure()) {
        (None, None) => view! { <Loading /> }.into_any(),
        (None, Some(error)) => view! { <Failed error /> }.into_any(),
        (Some(_), _) => view! {
            <div class="page">
                <h1>{text.title}</h1>
                <Empty
                    icon=icons::LuPuzzle
                    title=text.none
                    words=text.none_help(choice.get().source)
                >
                    <Button
                        look="primary"
                        label=text.other_puzzles
                        on_press=move || choice.set(PuzzleChoice::default())
                    />
                    <LinkButton href=THEMES_PAGE label=text.results />
                </Empty>
            </div>
        }
        .into_any(),
    };
    browser::set_title(text.title);
    view! {
        <Show when=move || puzzle.read().is_some() fallback=move || nothing>
            <SolverRoom
                solver
                title=text.title.to_owned()
                prompt=Memo::new(move |_| solver.prompt(t().practice.find_best.into()))
                buttons
            >
                {outbox.notice()}
                <p class="problem" role="alert">
                    {move || failure().map(|error| t().errors.describe(&error))}
                </p>
                <p class="own-rating">{rating}</p>
                <p class="muted">{about}</p>
                <Chooser choice offered />
                <p class="links">
                    <a href=THEMES_PAGE>{text.results}</a>
                    <a href="/puzzles/timed">{text.run_name(app::training::RunKind::Timed)}</a>
                    <a href="/puzzles/streak">{text.run_name(app::training::RunKind::Streak)}</a>
                </p>
                <Show when=move || {
                    puzzle.read().as_ref().is_some_and(|puzzle| puzzle.id.0 == Origin::Lichess)
                }>
                    <small>{text.credit}</small>
                </Show>
            </SolverRoom>
        </Show>
    }
}

#[component]
fn Chooser(choice: RwSignal<PuzzleChoice>, offered: Memo<Option<Offered>>) -> impl IntoView {
    let (text, navigator) = (&t().puzzles, Navigator::get());
    // With none, it is the solver's own mistakes, which have a page of their own.
    let source = Binding {
        value: Signal::derive(move || Some(choice.read().source)),
        set: Callback::new(move |source: Option<Source>| match source {
            Some(source) => choice.update(|choice| (choice.source, choice.theme) = (source, None)),
            None => navigator.go("/training"),
        }),
    };
    let sources = move || {
        Source::ALL
            .iter()
            .map(|&(source, _)| (Some(source), text.source_name(source)))
            .chain([(None, t().general.training.into())])
            .collect()
    };
    let themes = move || {
        let themes = offered.get().into_iter().flat_map(|offered| offered.themes);
        [(None, text.any_theme.into())]
            .into_iter()
            .chain(themes.map(|theme| (Some(theme), text.theme(theme))))
            .collect()
    };
    let difficulties = move || {
        Difficulty::ALL
            .iter()
            .zip(text.difficulties)
            .map(|(&(one, _), name)| (one, name.into()))
            .collect()
    };
    view! {
        <div class="choices">
            {select(text.source, source, sources)}
            <Show when=move || {
                choice.read().source != Source::Missed
            }>
                {select(text.theme_label, bind!(choice.theme), themes)}
                {select(text.difficulty, bind!(choice.difficulty), difficulties)}
            </Show>
        </div>
    }
}
