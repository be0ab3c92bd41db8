//! The page around a board, shared by live games and replays.

mod access;
mod keys;
mod moves;
mod player;
mod recorded;
mod sheet;
mod side;
mod stepper;
mod typed;

use leptos::prelude::*;
use model::scene::Scene;
use rules::tree::{Brush, Shape};
use rules::{Color, Move, Position};

pub use access::{BoardAccess, Takeover};
pub use keys::KeyList;
pub use moves::{MoveList, board_heads};
pub use player::{Material, PlayerBar};
pub use recorded::RecordedMatch;
pub use sheet::{OpeningName, Sheet, opening_moves};
pub use side::SideBoard;
pub use stepper::{Stepper, stepped};
pub use typed::{TypedMove, read_typed};

use crate::board::{Board, BoardEvent, BoardHandle};
use crate::browser;
use crate::sound::{Sound, Speaker};
use crate::text::t;
use crate::ui::Announcer;

/// The state of the room itself, whatever is on its board.
#[derive(Clone, Copy)]
pub struct Room {
    pub board: BoardHandle,
    pub flipped: RwSignal<bool>,
    pub pen: RwSignal<Option<Brush>>,
    pub exploring: RwSignal<bool>,
    /// One quiet line, such as why a move was illegal.
    pub notice: RwSignal<Option<String>>,
    pub announcer: Announcer,
    pub speaker: Speaker,
}

impl Room {
    pub fn new() -> Self {
        Self {
            board: BoardHandle::default(),
            flipped: RwSignal::new(false),
            pen: RwSignal::new(None),
            exploring: RwSignal::new(false),
            notice: RwSignal::new(None),
            announcer: Announcer::get(),
            speaker: Speaker::get(),
        }
    }

    pub fn tell(self, words: impl Into<String>) {
        let words = words.into();
        self.announcer.say(words.clone());
        self.notice.set(Some(words));
    }

    pub fn hush(self) {
        if self.notice.read_untracked().is_some() {
            self.notice.set(None);
        }
    }

    /// Sounds and speaks a move that has just appeared on the board.
    pub fn voice(self, before: &Position, played: Move) {
        let after = before.after(played);
        self.speaker.play(Sound::of_move(played, &after));
        self.announcer.say(t().board.spoken_move(before, played, &after));
    }

    pub fn orientation(self, natural: impl Fn() -> Color + Send + Sync + 'static) -> Memo<Color> {
        Memo::new(move |_| natural() ^ self.flipped.get())
    }
}

/// The board with a bar for each player; `children` fill the panel between the bars.
#[component]
pub fn RoomLayout(
    room: Room,
    #[prop(into)] title: Signal<String>,
    scene: Memo<Scene>,
    orientation: Memo<Color>,
    marks: Memo<Vec<Shape>>,
    on_event: Callback<BoardEvent>,
    bar: Callback<Color, AnyView>,
    /// Further CSS classes: `fast` for short slides, `shared` for two people at one screen.
    #[prop(optional, into)]
    look: Signal<String>,
    /// Words that go before the title in the tab, to call the player back to it.
    #[prop(optional, into)]
    cue: Signal<Option<&'static str>>,
    /// Further parts of the page, which the style sheet places.
    #[prop(optional)]
    aside: Option<AnyView>,
    children: Children,
) -> impl IntoView {
    Effect::new(move || match cue.get() {
        Some(cue) => browser::set_title(&t().board.cued_title(cue, &title.get())),
        None => browser::set_title(&title.get()),
    });
    let has_pockets = Memo::new(move |_| scene.read().pockets.is_some());
    view! {
        <div class=move || {
            format!("room {} {}", look.get(), if has_pockets.get() { "drops" } else { "" })
        }>
            <h1 class="unseen">{title}</h1>
            <Board scene orientation marks pen=room.pen on_event handle=room.board />
            {seats(orientation, bar)}
            <section class="panel" aria-label=t().board.panel>
                {children()}
            </section>
            {aside}
        </div>
    }
}

/// Both players' bars, each on its own side of the board.
fn seats(orientation: Memo<Color>, bar: Callback<Color, AnyView>) -> impl IntoView {
    Color::ALL.map(|color| {
        let place = move || if orientation.get() == color { "seat near" } else { "seat far" };
        view! { <div class=place>{bar.run(color)}</div> }
    })
}
