//! A [`Drill`] on a board, and the words and buttons beside it.

use std::time::Duration;

use app::Result;
use app::review::{Trial, Verdict};
use leptos::html;
use leptos::prelude::*;
use leptos::task::spawn_local;
use model::analysis::lines::written;
use model::review::drill::{Drill, Stage};
use model::review::moves::numbered;
use model::scene::Scene;
use rules::tree::Shape;
use rules::{Rules, UciMove};

use super::line::LineButtons;
use crate::browser;
use crate::room::Room;
use crate::text::t;
use crate::ui::{Button, Show, Toasts};

/// Long enough to see what is wrong with a move.
const REFUTATION_SHOWN: Duration = Duration::from_millis(1400);

#[derive(Clone, Copy)]
pub struct Drilling {
    pub drill: RwSignal<Drill>,
    pub scene: Memo<Scene>,
    pub marks: Memo<Vec<Shape>>,
    room: Room,
    toasts: Toasts,
}

impl Drilling {
    pub fn new(room: Room, drill: Drill) -> Self {
        let drill = RwSignal::new(drill);
        let is_refuted = Memo::new(move |_| matches!(drill.read().stage(), Stage::Refuted(_)));
        Effect::new(move || {
            if is_refuted.get() {
                browser::after(REFUTATION_SHOWN, move || drill.write().resume());
            }
        });
        Self {
            drill,
            scene: Memo::new(move |_| drill.read().scene()),
            marks: Memo::new(move |_| drill.read().marks()),
            room,
            toasts: Toasts::get(),
        }
    }

    /// Puts a move on the board and has it judged. Returns whether it was taken.
    pub fn play<F: Future<Output = Result<Trial>> + 'static>(
        self,
        attempt: UciMove,
        judge: impl FnOnce(UciMove) -> F,
    ) -> bool {
        let Self { drill, room, toasts, .. } = self;
        let attempted = drill.write().attempt(attempt);
        let Ok(Some(tried)) = attempted.map_err(|why| room.tell(t().errors.illegal(why))) else {
            return false;
        };
        let position = drill.read_untracked().position().clone();
        room.hush();
        room.voice(&position, tried);
        let judged = judge(position.uci(tried));
        spawn_local(async move {
            let trial = judged.await.inspect_err(|error| toasts.error(error));
            drill.try_update(|drill| drill.settle(tried, trial.ok()));
        });
        true
    }
}

/// The headline, and the line under it.
fn words(drill: &Drill) -> (String, Option<String>) {
    let (text, position) = (&t().review, drill.position());
    let best = drill.best().map(|best| position.san(best)).unwrap_or_default();
    let question = text.find_better(position.turn());
    if let Stage::Checking(tried) = *drill.stage() {
        return (question, Some(text.checking(&position.san(tried))));
    }
    let Some((tried, trial)) = drill.judged() else {
        let played = drill.mistake().map(|played| text.was_played(&numbered(position, played)));
        return if drill.is_over() { (text.answer_is(&best), None) } else { (question, played) };
    };
    let (san, after) = (position.san(*tried), position.after(*tried));
    let reply = trial.reply.first().and_then(|&reply| Some(after.san(after.judge(reply).ok()?)));
    match trial.verdict {
        Verdict::Best => (text.is_best(&san), None),
        Verdict::AsGood => (text.is_as_good(&san), Some(text.engine_prefers(&best))),
        Verdict::Worse => (question, Some(text.is_worse(&san, reply.as_deref()))),
        Verdict::Repeated => (question, Some(text.is_repeated(&san))),
    }
}

/// `children` are further buttons. The first takes the focus when the drill is over.
#[component]
pub fn DrillPrompt(
    drilling: Drilling,
    #[prop(optional, into)] on_reveal: Option<Callback<()>>,
    /// Why the move of the game was an error, once that gives nothing away.
    #[prop(optional)]
    lesson: Signal<Option<String>>,
    children: Children,
) -> impl IntoView {
    let (text, drill, buttons) = (&t().review, drilling.drill, NodeRef::<html::Div>::new());
    let words = Memo::new(move |_| words(&drill.read()));
    let is_over = Memo::new(move |_| drill.read().is_over());
    let verdict = move || drill.read().judged().map(|(_, trial)| trial.verdict.is_right());
    let hint = move || {
        let best = drill.with(|drill| drill.hinted().filter(|_| !drill.is_over()))?;
        let words = match best.from() {
            Some(square) => t().game.hint_piece(best.role(), square),
            None => t().game.hint_drop(best.role()),
        };
        Some(view! { <p class="sentence accent">{words}</p> })
    };
    let answer = Memo::new(move |_| match drill.read().stage() {
        Stage::Over { line, .. } => {
            Some(written(line.start(), &line.uci_moves().collect::<Vec<_>>()))
        }
        _ => None,
    });
    let current = Signal::derive(move || match *drill.read().stage() {
        Stage::Over { shown, .. } => Some(shown),
        _ => None,
    });
    let on_pick = Callback::new(move |moves| drill.write().show(moves));
    let reveal = move || {
        drill.write().reveal();
        on_reveal.inspect(|on_reveal| on_reveal.run(()));
    };
    // The button that had the focus has just gone.
    Effect::new(move || {
        if is_over.get()
            && let Some(buttons) = buttons.get()
        {
            browser::after_paint(move || browser::focus(&buttons, ".button"));
        }
    });
    view! {
        <div
            class="drill"
            class:right=move || verdict() == Some(true)
            class:wrong=move || verdict() == Some(false)
        >
            <div role="status">
                <p class="headline">{move || words.get().0}</p>
                <p class="sentence">{move || words.get().1}</p>
                {hint}
                {move || lesson.get().map(|lesson| view! { <p class="lesson">{lesson}</p> })}
            </div>
            {move || {
                answer
                    .get()
                    .map(|written| view! { <LineButtons name=text.line written current on_pick /> })
            }}
            <div class="row" node_ref=buttons>
                <Show when=move || !is_over.get()>
                    <Button label=text.hint on_press=move || drill.write().hint() />
                    <Button label=text.solution on_press=reveal />
                </Show>
                {children()}
            </div>
        </div>
    }
}
