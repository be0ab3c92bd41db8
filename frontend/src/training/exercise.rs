//! One exercise on the board.

use app::review::{Answered, Attempt, Exercise, GameRef, Training};
use app::{Error, Result, calls};
use icondata_lu as icons;
use leptos::prelude::*;
use model::review::drill::Drill;
use model::review::moves::numbered;
use rules::{Color, Position, Rules, UciMove};

use super::ReviewMissing;
use crate::addresses::review_address;
use crate::board::BoardEvent;
use crate::library::player_name;
use crate::review::{DrillPrompt, Drilling};
use crate::review_queue::ReviewQueue;
use crate::room::{Material, PlayerBar, Room, RoomLayout, TypedMove, read_typed};
use crate::text::t;
use crate::ui::{Button, LinkButton, Show, Submitter};

#[component]
pub fn ExerciseRoom(
    training: Training,
    queue: ReviewQueue,
    /// Whether the dialog of names is open.
    choosing: RwSignal<bool>,
    #[prop(into)] on_next: Callback<()>,
) -> impl IntoView {
    let Training { exercise, due, new, later, unreviewed, .. } = training;
    let Exercise { game, mistake, last_move, reviewed, is_new } = exercise?;
    let position = Position::from_fen(&mistake.fen, game.variant).ok()?;
    let (text, room, submitter, side) =
        (&t().training, Room::new(), Submitter::for_buttons(), position.turn());
    let played = numbered(&position, position.judge(mistake.played).ok()?);
    let why = text.in_game(&played, &t().reasons.explanation(&reviewed));
    let material = Material::of(&position, std::iter::empty());
    let material = Memo::new(move |_| material);
    let drilling =
        Drilling::new(room, Drill::new(position, last_move, mistake.played, reviewed.better?.line));
    let (drill, place, ply) = (drilling.drill, GameRef::Library(game.id), mistake.ply);

    // Only the first answer sets the schedule.
    let returns = RwSignal::new(None);
    let answer = move |attempt| async move {
        let Answered { trial, returns_in_seconds } =
            calls::training::answer(place, ply, attempt).await?;
        returns.try_set(Some(returns_in_seconds));
        Result::<_>::Ok(trial)
    };
    let play = move |attempt: UciMove| {
        let (is_first, hinted) =
            (returns.get_untracked().is_none(), drill.read_untracked().hinted().is_some());
        drilling.play(attempt, move |uci| async move {
            match is_first {
                true => answer(Attempt::Move { uci, hinted }).await?.ok_or(Error::Unreachable),
                false => calls::review::retry(place, ply, uci).await,
            }
        })
    };
    let give_up = move || {
        if returns.get_untracked().is_none() {
            submitter.submit(answer(Attempt::GaveUp), drop);
        }
    };
    let on_board = move |event| match event {
        BoardEvent::Move(attempt) => _ = play(attempt),
        _ => room.hush(),
    };
    let on_typed = move |typed: String| {
        let read = read_typed(drill.read_untracked().position(), &typed);
        read.map_err(|why| room.tell(why)).is_ok_and(play)
    };

    let players = StoredValue::new(game.players);
    let bar = move |color: Color| {
        let player = players.read_value()[color].clone();
        let detail = Signal::stored(player.rating.map(|rating| rating.to_string()));
        view! {
            <PlayerBar
                color
                name=player_name(&player)
                detail
                to_move=color == side
                material
                board=room.board
            >
                ""
            </PlayerBar>
        }
        .into_any()
    };
    let counts = move || {
        let moved = u32::from(returns.get().is_some());
        let (due, new) = if is_new { (due, new - moved) } else { (due - moved, new) };
        [(text.due, due), (text.new, new), (text.later, later + moved)].map(|(name, count)| {
            view! {
                <div>
                    <dt>{name}</dt>
                    <dd>{t().library.number(count)}</dd>
                </div>
            }
        })
    };
    let is_over = Memo::new(move |_| drill.read().is_over());
    let source = [game.event, game.date.map(String::from)]
        .into_iter()
        .flatten()
        .collect::<Vec<_>>()
        .join(" · ");
    let lesson = Signal::derive(move || is_over.get().then(|| why.clone()));
    let href = StoredValue::new(review_address(game.id, side, Some(ply)));
    Some(view! {
        <RoomLayout
            room
            title=text.title.to_owned()
            scene=drilling.scene
            orientation=room.orientation(move || side)
            marks=drilling.marks
            on_event=Callback::new(on_board)
            bar=Callback::new(bar)
        >
            <div class="exercise">
                <DrillPrompt drilling lesson on_reveal=give_up>
                    <Show when=move || is_over.get()>
                        <Button
                            look="primary"
                            icon=icons::LuArrowRight
                            label=text.next
                            on_press=on_next
                        />
                        <LinkButton href=href.get_value() label=text.open_game />
                    </Show>
                </DrillPrompt>
                <p class="problem">{room.notice}</p>
                <Show when=move || is_over.get()>
                    <p class="muted">
                        {move || returns.get().map(|seconds| text.returns(seconds))}
                    </p>
                </Show>
                <p class="muted source">{source}</p>
            </div>
            <dl class="exercise-counts">{counts}</dl>
            <div class="row exercise-more">
                <Button look="quiet" label=text.aliases on_press=move || choosing.set(true) />
                <ReviewMissing games=unreviewed queue look="quiet" />
            </div>
            <TypedMove on_submit=Callback::new(on_typed) />
        </RoomLayout>
    })
}
