//! Tournaments: the list of them, and each one's page.

mod board;
mod current;
mod directing;
mod entering;
mod entrants;
mod form;
mod list;
mod next;
mod page;
mod placings;
mod rounds;
mod screen;
mod standings;

use std::collections::HashMap;

use app::play::Player;
use app::tournament::{
    Action, Board, Entrant, EntrantId, FEED_PATH, Format, Tournament, TournamentId, Who,
};
use app::{Error, Result, calls};
use leptos::prelude::*;
use rules::clock::Moment;

pub use current::CurrentTournaments;
pub use list::TournamentsPage;
pub use page::TournamentPage;
pub use placings::Placings;
pub use screen::Screen;

use crate::browser;
use crate::session::Session;
use crate::socket::feed;
use crate::text::{name, t};
use crate::ui::{Button, Failed, Loading, Submitter};

/// One tournament, as the parts of its page share it.
#[derive(Clone, Copy)]
struct Hall {
    id: TournamentId,
    view: Memo<Tournament>,
    /// When the view came.
    heard_at: Memo<Moment>,
    names: Memo<HashMap<EntrantId, String>>,
    own: Memo<Option<Entrant>>,
    directs: Memo<bool>,
}

impl Hall {
    /// Shows `inside` once the tournament has come. What was known stays while the server is away.
    fn open(id: TournamentId, inside: fn() -> AnyView) -> impl IntoView {
        let (latest, session) =
            (RwSignal::new(None::<Result<(Tournament, Moment)>>), Session::get());
        feed::follow(
            FEED_PATH,
            move || Some(id),
            move |answer: Result<Tournament>| {
                if answer != Err(Error::Unreachable) || latest.read_untracked().is_none() {
                    latest.set(Some(answer.map(|view| (view, browser::now()))));
                }
            },
        );
        let outcome =
            Memo::new(move |_| latest.read().as_ref().map(|answer| answer.as_ref().err().cloned()));
        move || match outcome.get().map(|_| latest.get_untracked()) {
            Some(Some(Ok((first, at)))) => {
                let view = Memo::new(move |_| {
                    latest.get().and_then(Result::ok).map_or_else(|| first.clone(), |it| it.0)
                });
                let heard_at = Memo::new(move |_| {
                    latest.with(|it| it.iter().flatten().next().map_or(at, |it| it.1))
                });
                provide_context(Self {
                    id,
                    view,
                    heard_at,
                    names: Memo::new(move |_| view.with(|view| names_in(view, session))),
                    own: Memo::new(move |_| view.read().entry_of(session.me()?.id).cloned()),
                    directs: Memo::new(move |_| {
                        session.standing().is_organiser
                            || view.with(|view| {
                                !view.settings.rated
                                    && session.me().is_some_and(|me| me.id == view.owner)
                            })
                    }),
                });
                untrack(inside)
            }
            Some(Some(Err(error))) => view! { <Failed error /> }.into_any(),
            _ => view! { <Loading /> }.into_any(),
        }
    }

    fn get() -> Self {
        expect_context()
    }

    /// Something of the view that wakes its readers only when it changes.
    fn memo<T: PartialEq + Send + Sync + 'static>(
        self,
        read: impl Fn(&Tournament) -> T + Send + Sync + 'static,
    ) -> Memo<T> {
        Memo::new(move |_| self.view.with(&read))
    }

    fn format(self) -> Format {
        self.view.read().settings.format
    }

    fn name(self, entrant: EntrantId) -> String {
        self.names.read().get(&entrant).cloned().unwrap_or_default()
    }

    fn versus(self, board: &Board) -> String {
        t().game.versus(&self.name(board.white), &self.name(board.black))
    }

    /// The feed shows what comes of it.
    fn act(self, submitter: Submitter, action: Action, then: impl FnOnce() + 'static) {
        submitter.submit(calls::tournament::act(self.id, action), |()| then());
    }

    fn button(
        self,
        submitter: Submitter,
        label: impl Into<String>,
        look: &'static str,
        action: Action,
    ) -> AnyView {
        let press = move || self.act(submitter, action.clone(), || ());
        view! { <Button look label=label.into() busy=submitter.busy on_press=press /> }.into_any()
    }

    /// The arena's time, or the wait for a round that starts by itself.
    fn countdown(self) -> impl Fn() -> Option<String> + Copy + Send + Sync {
        let left = self.memo(|view| view.time_left);
        let now = browser::ticking(
            std::time::Duration::from_millis(500),
            Signal::derive(move || left.read().is_some()),
        );
        move || Some(model::clock::face(left.get()? - now().since(self.heard_at.get()), false))
    }
}

/// Where two share a name, each has their start number too.
fn names_in(view: &Tournament, session: Session) -> HashMap<EntrantId, String> {
    let name = |entrant: &Entrant| match &entrant.who {
        Who::Person(person) => name(person),
        Who::Bot(bot) => session.name_in(view.settings.variant, &Player::Bot(*bot)),
        Who::Name(name) => name.to_string(),
    };
    let names: Vec<_> = view.entrants.iter().map(name).collect();
    let told_apart = |(number, (entrant, name)): (usize, (&Entrant, &String))| match names
        .iter()
        .filter(|&other| other == name)
        .count()
    {
        1 => (entrant.id, name.clone()),
        _ => (entrant.id, format!("{name} ({number})")),
    };
    (1..).zip(view.entrants.iter().zip(&names)).map(told_apart).collect()
}
