//! Entering a game from its score sheet: the tags, and then with `?moves` the moves.

use app::calls;
use icondata_lu as icons;
use leptos::prelude::*;
use model::scene::{Reach, Scene};
use model::score_sheet::ScoreSheet;
use model::sheet::LineSheet;
use rules::pgn::Tags;
use rules::{Color, GameResult, Rules, UciMove};

use crate::addresses::library_game_address;
use crate::board::BoardEvent;
use crate::browser;
use crate::library::score;
use crate::navigation::Navigator;
use crate::room::{
    Material, MoveList, PlayerBar, Room, RoomLayout, Stepper, TypedMove, read_typed, stepped,
};
use crate::tag_fields::TagFields;
use crate::text::t;
use crate::ui::{Button, Form, IconButton, Show, SubmitButton, Submitter, TextField, Toasts, bind};

const KEY: &str = "rookery.score-sheet";
const TAGS_ADDRESS: &str = "/score-sheet";
const MOVES_ADDRESS: &str = "/score-sheet?moves";

#[component]
pub fn ScoreSheetPage() -> impl IntoView {
    let (navigator, sheet) = (Navigator::get(), RwSignal::new(browser::load::<ScoreSheet>(KEY)));
    Effect::watch(move || sheet.get(), |sheet, _, _| browser::save(KEY, sheet), false);
    view! {
        <Show
            when=move || navigator.parameter("moves").is_some()
            fallback=move || view! { <Heading sheet /> }
        >
            <Moves sheet />
        </Show>
    }
}

fn focus_on(selector: &'static str) {
    browser::after_paint(move || {
        _ = document().body().inspect(|page| browser::focus(page, selector))
    });
}

#[component]
fn Heading(sheet: RwSignal<ScoreSheet>) -> impl IntoView {
    let (text, navigator, submitter) = (&t().score_sheet, Navigator::get(), Submitter::for_form());
    browser::set_title(text.title);
    let (form, fault) = (RwSignal::new(sheet.get_untracked().tags), RwSignal::new(None));
    let keep = move |form: &_, _: Option<&_>, _| {
        sheet.write().tags = Clone::clone(form);
        fault.set(None);
    };
    Effect::watch(move || form.get(), keep, false);
    let submit = move || match form.read_untracked().tags(&Tags::new()) {
        Ok(_) => navigator.go(MOVES_ADDRESS),
        Err(refused) => fault.set(Some(t().details.fault(&refused))),
    };
    focus_on("[data-autofocus] input");
    view! {
        <div class="page sheet-heading">
            <h1>{text.title}</h1>
            <Form look="card tag-form" submitter on_submit=submit>
                <TagFields form />
                <TextField
                    label=text.collection
                    example=text.usual_collection
                    text=bind!(sheet.collection)
                />
                <div class="dialog-foot">
                    <p class="problem" role="alert">
                        {fault}
                    </p>
                    <SubmitButton submitter look="primary" label=text.enter_moves />
                </div>
            </Form>
        </div>
    }
}

#[component]
fn Moves(sheet: RwSignal<ScoreSheet>) -> impl IntoView {
    let (text, room, navigator) = (&t().score_sheet, Room::new(), Navigator::get());
    let line = Memo::new(move |_| sheet.read().line());
    let plies = move || line.read().plies().len();
    let ply = RwSignal::new(untrack(plies));
    let shown = Memo::new(move |_| ply.get().min(plies()));
    let position = move || line.read().position_at(shown.get()).clone();
    let scene = Memo::new(move |_| {
        let last = line.read().moves().take(shown.get()).last().map(|(_, last)| last);
        Scene { reach: Reach::Moves(position()), ..Scene::of(&position(), last) }
    });
    let write = move |attempt: UciMove| {
        let (before, at) = (untrack(position), shown.get_untracked());
        let written = sheet.write().write(at, attempt);
        if written.map_err(|why| room.tell(t().errors.illegal(why))).is_ok() {
            room.hush();
            room.voice(&before, line.read_untracked().plies()[at].played);
            ply.set(at + 1);
        }
        written.is_ok()
    };
    let on_typed = move |typed: String| {
        read_typed(&untrack(position), &typed).map_err(|why| room.tell(why)).is_ok_and(write)
    };
    let on_board = move |event| {
        if let BoardEvent::Move(attempt) = event {
            write(attempt);
        }
    };
    let tags = sheet.get_untracked().tags;
    let name = move |color: Color| {
        let name = sheet.with_untracked(|sheet| {
            color.fold_wb(&sheet.tags.white, &sheet.tags.black).trim().to_owned()
        });
        if name.is_empty() { t().board.color(color) } else { name }
    };
    let material =
        Memo::new(move |_| Material::of(&position(), line.read().moves().take(shown.get())));
    let bar = move |color| {
        let to_move = Signal::derive(move || position().turn() == color);
        view! {
            <PlayerBar color name=name(color) to_move material board=room.board>
                ""
            </PlayerBar>
        }
        .into_any()
    };
    let notice = move || match (room.notice.get(), sheet.read().waiting()) {
        (Some(notice), _) => notice,
        (None, waiting @ 1..) => text.waiting(waiting),
        (None, 0) if shown.get() < plies() => text.correcting.into(),
        (None, 0) => text.help.into(),
    };
    let headline = if tags.event.trim().is_empty() { text.title.into() } else { tags.event };
    let result = (tags.result != GameResult::Unknown).then(|| score(tags.result).to_owned());
    // A keyboard that came up by itself would cover the board.
    if browser::matches("(hover: hover) and (min-width: 640px) and (orientation: landscape)") {
        focus_on(".typed input");
    }
    view! {
        <RoomLayout
            room
            title=text.title.to_owned()
            scene
            orientation=room.orientation(|| Color::White)
            marks=Memo::new(|_| Vec::new())
            on_event=Callback::new(on_board)
            bar=Callback::new(bar)
        >
            <div class="prompt heading">
                <div>
                    <p class="headline">{headline}</p>
                    <p class="notice">{notice}</p>
                </div>
                <IconButton
                    icon=icons::LuPencil
                    label=text.edit_heading
                    on_press=move || navigator.go(TAGS_ADDRESS)
                />
            </div>
            <div class="sheet">
                <MoveList
                    room
                    blocks=Signal::derive(move || LineSheet::default().of_line(&line.read()))
                    current=shown
                    on_pick=Callback::new(move |picked| ply.set(picked))
                    result=Signal::stored(result)
                />
            </div>
            <Stepper
                room
                at_start=Signal::derive(move || shown.get() == 0)
                at_end=Signal::derive(move || shown.get() == plies())
                can_autoplay=false
                on_step=Callback::new(move |step| ply.set(stepped(shown.get_untracked(), step)))
            />
            <Actions sheet room ply shown />
            <TypedMove on_submit=Callback::new(on_typed) />
        </RoomLayout>
    }
}

#[component]
fn Actions(
    sheet: RwSignal<ScoreSheet>,
    room: Room,
    ply: RwSignal<usize>,
    shown: Memo<usize>,
) -> impl IntoView {
    let (text, navigator, toasts, submitter) =
        (&t().score_sheet, Navigator::get(), Toasts::get(), Submitter::for_buttons());
    let has_sequel =
        move || sheet.with(|sheet| shown.get() < sheet.line().plies().len() + sheet.waiting());
    let delete = move || {
        let (before, is_cut) = (sheet.get_untracked(), untrack(has_sequel));
        let kept = shown.get_untracked().saturating_sub(usize::from(!is_cut));
        sheet.write().truncate(kept);
        ply.set(kept);
        room.hush();
        if is_cut {
            toasts.offer(text.cut.into(), t().general.undo, move || {
                _ = sheet.try_set(before.clone())
            });
        }
    };
    let save = move || {
        let copied = sheet.get_untracked();
        let Ok(game) = copied.game().map_err(|fault| room.tell(text.fault(&fault))) else { return };
        let collection = Some(copied.collection.trim())
            .filter(|name| !name.is_empty())
            .unwrap_or(text.usual_collection)
            .to_owned();
        let done = text.saved(&collection);
        submitter.submit(
            calls::analysis::save(game.to_pgn(), None, collection, false),
            move |saved| {
                let open = move || navigator.go(&library_game_address(saved.edition.game, None));
                toasts.offer(done, text.open, open);
                browser::save(KEY, &copied.next());
                if sheet.try_set(copied.next()).is_none() {
                    navigator.replace(TAGS_ADDRESS);
                }
            },
        );
    };
    view! {
        <div class="row even sheet-actions">
            <Button
                label=move || if has_sequel() { text.delete_rest } else { text.take_back }
                disabled=Signal::derive(move || shown.get() == 0 && !has_sequel())
                on_press=delete
            />
            <Button look="primary" label=text.save busy=submitter.busy on_press=save />
        </div>
    }
}
