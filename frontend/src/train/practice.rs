//! A board to practise on, with no players' bars: what is asked, and the buttons beside it.

use leptos::html;
use leptos::prelude::*;
use model::scene::{Reach, Scene};
use rules::tree::Shape;
use rules::{Color, Illegal, Move, Position, UciMove};

use crate::board::BoardEvent;
use crate::browser;
use crate::room::{Room, RoomLayout, TypedMove, read_typed};
use crate::text::t;

#[derive(Clone, Default, PartialEq)]
pub struct Prompt {
    pub headline: String,
    pub sentence: String,
    /// Whether the last move was right.
    pub verdict: Option<bool>,
    /// The first button then takes the focus.
    pub is_over: bool,
}

/// A move that has appeared on the board, with the position before it.
pub type Played = Result<Option<(Position, Move)>, Illegal>;

/// `on_move` tries a move. `buttons` are beside the prompt, and the children below it.
#[component]
pub fn Practice(
    room: Room,
    #[prop(into)] title: Signal<String>,
    scene: Memo<Scene>,
    side: Signal<Color>,
    #[prop(optional)] marks: Option<Memo<Vec<Shape>>>,
    prompt: Memo<Prompt>,
    on_move: Callback<UciMove, Played>,
    #[prop(into)] buttons: ViewFn,
    children: Children,
) -> impl IntoView {
    let (row, was_typed) = (NodeRef::<html::Div>::new(), StoredValue::new(false));
    let play = move |uci| {
        room.hush();
        let played = on_move.run(uci).map_err(|why| room.tell(t().errors.illegal(why)));
        played.ok().flatten().inspect(|(before, played)| room.voice(before, *played)).is_some()
    };
    let on_board = move |event| match event {
        BoardEvent::Move(uci) => _ = (was_typed.set_value(false), play(uci)),
        _ => room.hush(),
    };
    let on_typed = move |typed: String| {
        let Reach::Moves(position) = scene.get_untracked().reach else { return false };
        was_typed.set_value(true);
        read_typed(&position, &typed)
            .map_err(|why| room.tell(why))
            .is_ok_and(|uci| play(uci) || position.judge(uci).is_ok())
    };
    let is_over = Memo::new(move |_| prompt.read().is_over);
    let follow = move |&is_over: &bool, _: Option<&bool>, _: Option<()>| {
        let Some(row) = row.get_untracked() else { return };
        if is_over {
            browser::after_paint(move || browser::focus(&row, ".button"));
        } else if let Some(panel) =
            row.closest(".panel").ok().flatten().filter(|_| was_typed.get_value())
        {
            browser::after_paint(move || browser::focus(&panel, ".typed input"));
        }
    };
    Effect::watch(move || is_over.get(), follow, false);
    view! {
        <RoomLayout
            room
            title
            scene
            look="practice".to_owned()
            orientation=room.orientation(move || side.get())
            marks=marks.unwrap_or_else(|| Memo::new(|_| Vec::new()))
            on_event=Callback::new(on_board)
            bar=Callback::new(|_| ().into_any())
        >
            <div
                class="drill asked"
                class:right=move || prompt.read().verdict == Some(true)
                class:wrong=move || prompt.read().verdict == Some(false)
            >
                <div role="status">
                    <p class="headline">{move || prompt.read().headline.clone()}</p>
                    <p class="sentence">
                        {move || {
                            room.notice.get().unwrap_or_else(|| prompt.read().sentence.clone())
                        }}
                    </p>
                </div>
                <div class="row" node_ref=row>
                    {buttons.run()}
                </div>
            </div>
            <div class="beside">{children()}</div>
            <TypedMove on_submit=Callback::new(on_typed) />
        </RoomLayout>
    }
}
