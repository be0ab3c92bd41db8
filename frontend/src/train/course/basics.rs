//! The rules, by doing. The step is in the address, or else it is the first that has not been done.

use app::calls;
use app::training::course::BASICS;
use icondata_lu as icons;
use leptos::prelude::*;
use model::training::lesson::Lesson;
use rules::Color;

use crate::navigation::{Navigator, address, rewrite_address};
use crate::room::Room;
use crate::setup::Launcher;
use crate::text::t;
use crate::train::outbox::Outbox;
use crate::train::practice::{Practice, Prompt};
use crate::ui::{Binding, Button, LinkButton, Show, fetch, loaded, select};

#[component]
pub fn BasicsPage() -> impl IntoView {
    let asked = untrack(|| Navigator::get().parameter("step"));
    loaded(fetch(calls::training::course), move |done: Vec<String>| {
        let named = BASICS.iter().position(|basic| Some(basic.key) == asked.as_deref());
        let first = named
            .or_else(|| BASICS.iter().position(|basic| !done.iter().any(|key| key == basic.key)))
            .unwrap_or(0);
        view! { <Basics first done /> }
    })
}

#[component]
fn Basics(first: usize, done: Vec<String>) -> impl IntoView {
    let (text, outbox, launcher) = (&t().course, Outbox::new(), Launcher::get());
    let (step, lesson, done) =
        (RwSignal::new(first), RwSignal::new(Lesson::new(BASICS[first])), RwSignal::new(done));
    let open = move |number: usize| {
        step.set(number);
        lesson.set(Lesson::new(BASICS[number]));
        rewrite_address(&address("/basics", &[("step", BASICS[number].key.into())]));
    };
    let on_move = move |uci| {
        let (played, key) = (lesson.write().play(uci), BASICS[step.get_untracked()].key);
        if lesson.read_untracked().is_done
            && !done.read_untracked().iter().any(|other| other == key)
        {
            done.write().push(key.into());
            outbox.send(move || calls::training::finish_basic(key.into()), drop);
        }
        played
    };
    let prompt = Memo::new(move |_| {
        let ((title, words), lesson) = (text.basics[step.get()], lesson.read());
        let sentence = match lesson.miss {
            _ if lesson.is_done => text.after_step(step.get() + 1 == BASICS.len()),
            Some(miss) => text.miss(miss, words),
            None => words.into(),
        };
        let verdict = lesson.miss.map(|_| false).or(lesson.is_done.then_some(true));
        Prompt {
            headline: if lesson.is_done { text.well_done } else { title }.into(),
            sentence,
            verdict,
            is_over: lesson.is_done,
        }
    });
    let is_last = move || step.get() + 1 == BASICS.len();
    let first_game = move || {
        launcher.start(model::setup::Choices {
            bot: app::Bot::try_from(1).unwrap_or(launcher.last.read_untracked().bot),
            ..Default::default()
        })
    };
    let buttons = move || {
        view! {
            <Show
                when=move || prompt.read().is_over
                fallback=move || {
                    view! {
                        <Button
                            look="quiet"
                            label=text.start_again
                            on_press=move || open(step.get_untracked())
                        />
                    }
                }
            >
                <Show
                    when=is_last
                    fallback=move || {
                        view! {
                            <Button
                                look="primary"
                                icon=icons::LuArrowRight
                                label=text.next
                                on_press=move || open(
                                    (step.get_untracked() + 1).min(BASICS.len() - 1),
                                )
                            />
                        }
                    }
                >
                    <Button
                        look="primary"
                        label=text.first_game
                        busy=launcher.submitter.busy
                        on_press=first_game
                    />
                    <LinkButton
                        href="/puzzles?theme=mateIn1&difficulty=easiest"
                        label=text.more_mates
                    />
                </Show>
            </Show>
        }
    };
    let steps = move || {
        let name = |number: usize| {
            format!(
                "{}. {}{}",
                number + 1,
                text.basics[number].0,
                if done.read().iter().any(|key| key == BASICS[number].key) { " ✓" } else { "" }
            )
        };
        (0..BASICS.len()).map(|number| (number, name(number))).collect()
    };
    let targets = move || {
        Some(lesson.read().targets()).filter(|left| left.any()).map(|left| {
            text.targets(
                &left.into_iter().map(|square| square.to_string()).collect::<Vec<_>>().join(", "),
            )
        })
    };
    view! {
        <Practice
            room=Room::new()
            title=text.basics_title.to_owned()
            scene=Memo::new(move |_| lesson.read().scene())
            side=Signal::stored(Color::White)
            marks=Memo::new(move |_| lesson.read().marks())
            prompt
            on_move=Callback::new(on_move)
            buttons
        >
            <p class="muted" role="status">
                {targets}
            </p>
            {outbox.notice()}
            {select(
                text.step,
                Binding {
                    value: step.into(),
                    set: Callback::new(open),
                },
                steps,
            )}
        </Practice>
    }
}
