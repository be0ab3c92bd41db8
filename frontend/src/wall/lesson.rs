//! The board that an organiser shows, on the wall and on a follower's screen.

use app::calls;
use app::wall::{Asking, LESSON_PATH, Lesson, Place, Question};
use icondata_lu as icons;
use leptos::prelude::*;
use model::analysis::lines::arrow;
use model::scene::{Reach, Scene, squares_of};
use rules::tree::{Brush, Shape};
use rules::{Color, Position, Rules, UciMove};

use crate::board::{Board, BoardEvent};
use crate::browser;
use crate::room::{Room, RoomLayout, TypedMove, read_typed};
use crate::socket::feed;
use crate::text::{name, t};
use crate::ui::{Empty, LinkButton, Loading, Show, Submitter};

/// What a [`Board`] needs of a lesson.
#[derive(Clone, Copy)]
struct View {
    position: Memo<Position>,
    question: Memo<Option<Question>>,
    orientation: Memo<Color>,
    scene: Memo<Scene>,
    marks: Memo<Vec<Shape>>,
}

impl View {
    fn of(lesson: Memo<Option<Lesson>>, can_answer: bool) -> Self {
        let board = Memo::new(move |_| lesson.with(|lesson| Some(lesson.as_ref()?.board.clone())));
        let position = Memo::new(move |_| {
            board
                .get()
                .and_then(|it| Position::from_fen(&it.fen, it.variant).ok())
                .unwrap_or_default()
        });
        let question = Memo::new(move |_| lesson.with(|lesson| lesson.as_ref()?.question.clone()));
        let scene = Memo::new(move |_| {
            let is_asked =
                can_answer && question.get().is_some_and(|question| question.stage == Asking::Open);
            let reach = if is_asked { Reach::Moves(position.get()) } else { Reach::Nothing };
            let last_move =
                board.get().and_then(|board| board.last_move).map(squares_of).unwrap_or_default();
            Scene { reach, last_move, ..Scene::of(&position.read(), None) }
        });
        let marks = Memo::new(move |_| {
            let own = question.get().and_then(|question| arrow(Brush::Blue, question.own?));
            board
                .get()
                .into_iter()
                .flat_map(|board| board.marks)
                .map(|mark| mark.0)
                .chain(own)
                .collect()
        });
        let orientation =
            Memo::new(move |_| board.get().map_or(Color::White, |board| board.orientation));
        Self { position, question, orientation, scene, marks }
    }

    fn headline(self) -> String {
        let turn = self.position.read().turn();
        if self.question.read().is_some() {
            t().wall.what_would_you_play(turn)
        } else {
            t().wall.to_move(turn)
        }
    }
}

/// How many have answered, and with what if that is known.
#[component]
pub fn Tally(question: Memo<Option<Question>>) -> impl IntoView {
    move || {
        let Question { answers, tally, .. } = question.get()?;
        let row = |(san, count): (String, u32)| {
            view! {
                <li style=("--share", format!("{}%", 100 * count / answers.max(1)))>
                    <span>{san}</span>
                    <b>{count}</b>
                </li>
            }
        };
        Some(view! {
            <div class="tally">
                <p>{t().wall.answers(answers)}</p>
                <ul>{tally.into_iter().map(row).collect_view()}</ul>
            </div>
        })
    }
}

#[component]
pub fn Projection(lesson: Memo<Option<Lesson>>) -> impl IntoView {
    let shown @ View { scene, orientation, marks, question, .. } = View::of(lesson, false);
    view! {
        <section class="projection">
            <Board
                scene
                orientation
                marks
                pen=Signal::stored(None)
                on_event=Callback::new(|_| ())
            />
            <div>
                <h2>{move || shown.headline()}</h2>
                <Tally question />
            </div>
        </section>
    }
}

#[component]
pub fn LessonPage() -> impl IntoView {
    let (text, heard) = (&t().wall, RwSignal::new(None::<Option<Lesson>>));
    browser::set_title(text.lesson);
    let is_lost = RwSignal::new(false);
    feed::follow(
        LESSON_PATH,
        || Some(Place::Follower),
        move |now: app::Result<Option<Lesson>>| {
            is_lost.set(now.is_err());
            now.into_iter().for_each(|now| heard.set(Some(now)));
        },
    );
    let lesson = Memo::new(move |_| heard.get().flatten());
    let nothing = move || {
        view! {
            <Show when=move || heard.read().is_some() fallback=Loading>
                <Empty icon=icons::LuProjector title=text.no_lesson words=text.no_lesson_help>
                    <LinkButton href="/" label=t().general.go_home />
                </Empty>
            </Show>
        }
    };
    view! {
        <Show when=move || lesson.read().is_some() fallback=nothing>
            <Following lesson is_lost />
        </Show>
    }
}

#[component]
fn Following(lesson: Memo<Option<Lesson>>, is_lost: RwSignal<bool>) -> impl IntoView {
    let (text, room, submitter) = (&t().wall, Room::new(), Submitter::for_list());
    let shown @ View { position, question, scene, orientation, marks } = View::of(lesson, true);
    let open = move || question.get().filter(|question| question.stage == Asking::Open);
    let answer = move |attempt: UciMove| {
        let Some(asked) = untrack(open) else { return false };
        let legal = position
            .read_untracked()
            .judge(attempt)
            .map_err(|why| room.tell(t().errors.illegal(why)));
        legal
            .inspect(|_| {
                submitter.submit(calls::organiser::answer(asked.number, attempt), move |()| {
                    _ = room.notice.try_set(None)
                })
            })
            .is_ok()
    };
    let on_board = move |event| {
        if let BoardEvent::Move(attempt) = event {
            answer(attempt);
        }
    };
    let on_typed = move |typed: String| {
        read_typed(&position.get_untracked(), &typed)
            .map_err(|why| room.tell(why))
            .is_ok_and(answer)
    };
    let notice = move || {
        let own = question
            .get()
            .and_then(|question| position.with(|at| Some(at.san(at.judge(question.own?).ok()?))));
        let teacher = || lesson.get().map(|lesson| text.shown_by(&name(&lesson.teacher)));
        let lost = is_lost.get().then(|| t().game.reconnecting.to_owned());
        lost.or(room.notice.get())
            .or(own.map(|own| text.your_answer(&own)))
            .or(open().map(|_| text.make_a_move.into()))
            .or_else(teacher)
    };
    Effect::watch(move || position.track(), move |(), _, _| room.hush(), false);
    let bar = |color| view! { <p class="side-name">{t().board.color(color)}</p> }.into_any();
    view! {
        <RoomLayout
            room
            title=text.lesson.to_owned()
            scene
            orientation
            marks
            on_event=Callback::new(on_board)
            bar=Callback::new(bar)
            look="following"
        >
            <div class="prompt" class:pressing=move || open().is_some() role="status">
                <div>
                    <p class="headline">{move || shown.headline()}</p>
                    <p class="notice">{notice}</p>
                </div>
            </div>
            <Tally question />
            <Show when=move || open().is_some()>
                <TypedMove on_submit=Callback::new(on_typed) />
            </Show>
        </RoomLayout>
    }
}
