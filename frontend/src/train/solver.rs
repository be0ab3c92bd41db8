//! One task after another on the same board.

use std::time::Duration;

use app::training::{Attempt, Task};
use leptos::prelude::*;
use model::training::solving::{Solving, Stage};

use super::practice::{Practice, Prompt};
use crate::browser;
use crate::room::Room;
use crate::text::t;
use crate::ui::{Button, Show, Submitter};

/// The positions that have had a hint and no answer yet, so that a reload does not forget it.
const HINTED: &str = "rookery.hinted";
const MAX_HINTED: usize = 50;

#[derive(Clone, Copy)]
pub struct Solver {
    pub state: RwSignal<Solving>,
    pub is_over: Memo<bool>,
    room: Room,
    on_attempt: StoredValue<Option<Callback<Attempt>>>,
}

impl Solver {
    pub fn new() -> Self {
        let (state, room) = (RwSignal::new(Solving::default()), Room::new());
        let step = Memo::new(move |_| state.with(|state| (state.stage(), state.ply())));
        Effect::new(move || {
            let millis = match step.get().0 {
                Stage::Replying(_) => 350,
                Stage::Refused(_) | Stage::Revealing => 700,
                _ => return,
            };
            browser::after(Duration::from_millis(millis), move || {
                let played = state.write().advance();
                played.inspect(|(before, played)| room.voice(before, *played));
            });
        });
        Self {
            state,
            is_over: Memo::new(move |_| state.read().is_over()),
            room,
            on_attempt: StoredValue::new(None),
        }
    }

    /// It hears of each task once: at the first error, or when it is solved.
    pub fn on_attempt(self, listener: impl Fn(Attempt) + Send + Sync + 'static) {
        self.on_attempt.set_value(Some(Callback::new(listener)));
    }

    pub fn set(self, task: Task) {
        let mut solving = Solving::new(task).unwrap_or_default();
        if browser::load::<Vec<String>>(HINTED).contains(&solving.start().fen()) {
            solving.recall_hint();
        }
        solving.line().moves().last().inspect(|&(before, played)| {
            self.room.announcer.say(t().board.spoken_move(
                before,
                played,
                solving.line().position(),
            ))
        });
        self.room.hush();
        self.state.set(solving);
    }

    fn change<T>(self, change: impl FnOnce(&mut Solving) -> T) -> T {
        let mut state = self.state.write();
        let (outcome, report) = (change(&mut state), state.report());
        if state.is_hinted() {
            let (mut all, own): (Vec<String>, _) = (browser::load(HINTED), state.start().fen());
            all.retain(|other| *other != own);
            all.extend((!state.is_reported()).then_some(own));
            browser::save(HINTED, &all[all.len().saturating_sub(MAX_HINTED)..].to_vec());
        }
        drop(state);
        self.on_attempt
            .get_value()
            .zip(report)
            .into_iter()
            .for_each(|(listener, attempt)| listener.run(attempt));
        outcome
    }

    /// `question` is what it asks at the first move.
    pub fn prompt(self, question: String) -> Prompt {
        let (text, state) = (&t().practice, self.state.read());
        let (turn, position) = (text.to_move(state.side()), state.line().position());
        let hint = state.hinted().and_then(|(next, is_whole)| {
            Some(if is_whole {
                text.play(&position.san(next))
            } else {
                t().game.hint_piece(next.role(), next.from()?)
            })
        });
        let solution = || {
            model::analysis::lines::written(
                state.start(),
                &state
                    .line()
                    .uci_moves()
                    .skip(state.line().plies().len() - state.ply())
                    .collect::<Vec<_>>(),
            )
            .join(" ")
        };
        let (headline, sentence, verdict) = match state.stage() {
            Stage::Asking if state.ply() == 0 => (turn, hint.unwrap_or(question), None),
            Stage::Asking | Stage::Replying(_) => {
                (text.right.into(), hint.unwrap_or_else(|| text.go_on.into()), Some(true))
            }
            Stage::Refused(tried) => (turn, text.wrong(&position.san(tried)), Some(false)),
            Stage::Solved => (
                if state.is_flawless() { text.solved } else { text.got_there }.into(),
                solution(),
                Some(true),
            ),
            Stage::Revealing | Stage::Revealed => (text.the_solution.into(), solution(), None),
        };
        Prompt { headline, sentence, verdict, is_over: state.is_over() }
    }

    pub fn help(self) -> impl IntoView {
        // A second hint gives the move away, which a double tap must not do.
        let submitter = Submitter::for_buttons();
        let hint = move || submitter.submit(async { Ok(()) }, move |()| self.change(Solving::hint));
        view! {
            <Show when=move || !self.is_over.get()>
                <Button label=t().practice.hint busy=submitter.busy on_press=hint />
                <Button label=t().practice.solution on_press=move || self.change(Solving::reveal) />
            </Show>
        }
    }
}

#[component]
pub fn SolverRoom(
    solver: Solver,
    #[prop(into)] title: Signal<String>,
    prompt: Memo<Prompt>,
    #[prop(into)] buttons: ViewFn,
    children: Children,
) -> impl IntoView {
    let Solver { state, room, .. } = solver;
    view! {
        <Practice
            room
            title
            scene=Memo::new(move |_| state.read().scene())
            side=Signal::derive(move || state.read().side())
            marks=Memo::new(move |_| state.read().marks())
            prompt
            on_move=Callback::new(move |uci| solver.change(|state| state.play(uci)))
            buttons
        >
            {children()}
        </Practice>
    }
}
