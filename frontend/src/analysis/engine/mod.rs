//! Live analysis: what is asked of the server, and what has come back for the position shown.

mod lines;
mod overlays;
mod panel;
mod people;

use std::time::Duration;

use app::analysis::{FEED_PATH, Findings, MAX_LINES, Question};
use app::{Error, Result};
use leptos::ev;
use leptos::prelude::*;
use rules::review::Score;
use serde::{Deserialize, Serialize};

pub use overlays::{EngineArrows, EvalBar};
pub use panel::EnginePanel;

use super::study::Study;
use crate::browser;
use crate::socket::feed;
use crate::ui::settled;

const KEY: &str = "rookery.engine";

/// White's score in the position shown.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Evaluation {
    pub score: Score,
    pub source: Source,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Source {
    Rules,
    Engine,
    Review,
    File,
}

/// Kept in the browser.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
struct Choices {
    on: bool,
    lines: u8,
    threat: bool,
    /// Of the players whose moves are shown. It is the visitor's own until one is chosen.
    rating: Option<u16>,
}

impl Default for Choices {
    fn default() -> Self {
        Self { on: false, lines: 3, threat: false, rating: None }
    }
}

/// Another attempt is another request, though the server is sent the same.
#[derive(Clone, PartialEq, Serialize)]
#[serde(transparent)]
struct Request {
    question: Question,
    #[serde(skip)]
    attempt: u32,
}

#[derive(Clone, Copy)]
pub struct Engine {
    study: Study,
    choices: RwSignal<Choices>,
    /// `None` while the engine is off or there is nothing to ask it.
    question: Memo<Option<Question>>,
    /// The latest word on that question.
    answer: Memo<Option<Result<Findings>>>,
    attempt: RwSignal<u32>,
}

impl Engine {
    /// Analyses the position on the board, while the engine is on and the page is in view.
    pub fn follow(study: Study) -> Self {
        let stored = browser::load::<Choices>(KEY);
        let choices = RwSignal::new(Choices { lines: stored.lines.clamp(1, MAX_LINES), ..stored });
        Effect::new(move || browser::save(KEY, &choices.get()));
        let question = Memo::new(move |_| {
            let Choices { on, lines, threat, .. } = choices.get();
            let line =
                (on && study.takeover.read().is_none()).then(|| study.replay.read().line())?;
            line.forced_ending().is_none().then(|| Question::about(&line, lines, threat))
        });
        let heard = RwSignal::new(None::<(Question, Result<Findings>)>);
        let answer = Memo::new(move |_| {
            let (about, answer) = heard.get()?;
            (Some(about) == question.get()).then_some(answer)
        });
        let engine = Self { study, choices, question, answer, attempt: RwSignal::new(0) };
        let is_on = Memo::new(move |_| choices.read().on);
        // The socket lives as long as this run of the effect.
        Effect::new(move || {
            if is_on.get() {
                untrack(|| engine.listen(heard));
            }
        });
        Effect::new(move || {
            if let Some(Err(Error::TooFast { wait_seconds })) = answer.get() {
                engine.attempt.track();
                browser::after(Duration::from_secs(wait_seconds.into()), move || engine.retry());
            }
        });
        engine
    }

    fn listen(self, heard: RwSignal<Option<(Question, Result<Findings>)>>) {
        let hidden = RwSignal::new(document().hidden());
        browser::listen(ev::visibilitychange, move |_| hidden.set(document().hidden()));
        let asked = settled(move || self.question.get());
        let request = move || {
            let question = asked.get().filter(|_| !hidden.get())?;
            Some(Request { question, attempt: self.attempt.get() })
        };
        feed::follow(FEED_PATH, request, move |answer: Result<Findings>| {
            let Some(question) = asked.get_untracked() else { return };
            // A search that is taken up again starts shallow.
            let is_behind = match (&*heard.read_untracked(), &answer) {
                (Some((about, Ok(old))), Ok(new)) => {
                    *about == question && new.depth < old.depth && !new.is_final
                }
                _ => false,
            };
            if !is_behind {
                heard.set(Some((question, answer)));
            }
        });
    }

    fn retry(self) {
        *self.attempt.write() += 1;
    }

    fn with_findings<T>(self, read: impl FnOnce(&Findings) -> Option<T>) -> Option<T> {
        self.answer.with(|answer| read(answer.as_ref()?.as_ref().ok()?))
    }

    pub fn score(self) -> Option<Score> {
        self.with_findings(|findings| Some(findings.lines.first()?.score))
    }

    /// Whether it has been asked and has not answered yet.
    pub fn is_starting(self) -> bool {
        self.question.read().is_some() && self.answer.read().is_none()
    }
}
