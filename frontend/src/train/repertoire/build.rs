//! Building a repertoire on the board, beside the explorer. The moves so far are in the address.

use app::training::{Addition, MAX_LINE_PLIES, Side};
use app::{Result, calls};
use icondata_lu as icons;
use leptos::prelude::*;

use model::training::solving::scene_of;
use rules::tree::Brush;
use rules::{Position, UciMove};

use super::{in_words, side_in_address};
use crate::addresses::{build_address, repertoire_address};
use crate::library::explorer;
use crate::navigation::{Navigator, rewrite_address};
use crate::room::Room;
use crate::text::t;
use crate::train::practice::{Practice, Prompt};
use crate::ui::{Binding, Button, Confirm, IconButton, Submitter, TextField, fetch};

#[component]
pub fn BuildPage() -> impl IntoView {
    let (text, navigator, room, submitter, changed) =
        (&t().repertoire, Navigator::get(), Room::new(), Submitter::for_buttons(), Trigger::new());
    let (side, mut named) =
        untrack(|| (side_in_address(navigator), navigator.line_from(Position::default())));
    named.truncate(MAX_LINE_PLIES);
    let line = RwSignal::new(named);
    let moves = Memo::new(move |_| line.read().uci_moves().collect::<Vec<_>>());
    Effect::watch(
        move || moves.get(),
        move |moves, _, _| rewrite_address(&build_address(side, moves)),
        false,
    );
    let answer = fetch(move || {
        changed.track();
        let moves = moves.get();
        async move {
            calls::repertoire::next_moves(Side(side), moves.clone())
                .await
                .map(|known| (moves, known))
        }
    });
    let known = Memo::new(move |_| {
        answer
            .get()
            .and_then(Result::ok)
            .filter(|(after, _)| *after == *moves.read())
            .map(|(_, known)| known)
            .unwrap_or_default()
    });
    let on_move = move |uci| {
        let before = line.read_untracked().position().clone();
        let played =
            Some(before.judge(uci)?).filter(|_| moves.read_untracked().len() < MAX_LINE_PLIES);
        Ok(played.inspect(|&played| line.write().push(played)).map(|played| (before, played)))
    };
    let (chapter, is_removing, doomed) =
        (RwSignal::new(text.my_lines.to_owned()), RwSignal::new(false), RwSignal::new(Vec::new()));
    let add = move || {
        let adding = calls::repertoire::add(
            Side(side),
            chapter.get_untracked(),
            Addition::Line(moves.get_untracked()),
        );
        submitter.submit(adding, move |added| {
            _ = (!line.is_disposed()).then(|| room.tell(text.added(&added)))
        });
    };
    let back = move |plies: usize| {
        room.hush();
        line.update(|line| line.truncate(line.plies().len().saturating_sub(plies)));
    };
    let is_start = Signal::derive(move || moves.read().is_empty());
    let buttons = move || {
        view! {
            <Button
                look="primary"
                icon=icons::LuPlus
                label=text.add_line
                disabled=is_start
                busy=submitter.busy
                on_press=add
            />
            <IconButton
                icon=icons::LuChevronsLeft
                label=text.to_start
                idle=is_start
                on_press=move || back(MAX_LINE_PLIES)
            />
            <IconButton
                icon=icons::LuChevronLeft
                label=text.back
                idle=is_start
                on_press=move || back(1)
            />
        }
    };
    let step = Callback::new(move |uci| _ = (room.hush(), on_move(uci)));
    let entry = move |uci: UciMove| {
        let san = line
            .with_untracked(|line| {
                line.position().judge(uci).map(|legal| line.position().san(legal))
            })
            .unwrap_or_default();
        view! {
            <li>
                <Button label=san.clone() on_press=move || step.run(uci) />
                <IconButton
                    icon=icons::LuX
                    label=text.remove_move
                    attr:aria-description=san
                    on_press=move || {
                        doomed.set([moves.get_untracked(), vec![uci]].concat());
                        is_removing.set(true);
                    }
                />
            </li>
        }
    };
    let prompt = Memo::new(move |_| Prompt {
        headline: text.building(side),
        sentence: if is_start.get() { text.build_help.into() } else { in_words(&moves.read()) },
        ..Prompt::default()
    });
    view! {
        <Practice
            room
            title=text.build.to_owned()
            scene=Memo::new(move |_| scene_of(&line.read(), true))
            side=Signal::stored(side)
            marks=Memo::new(move |_| {
                known
                    .get()
                    .into_iter()
                    .filter_map(|uci| model::analysis::lines::arrow(Brush::Green, uci))
                    .collect()
            })
            prompt
            on_move=Callback::new(on_move)
            buttons
        >
            <ul class="row known" aria-label=text.known>
                {move || known.get().into_iter().map(entry).collect_view()}
            </ul>
            <div class="row end">
                <div class="grow">
                    <TextField label=text.chapter text=Binding::of(chapter) />
                </div>
                <a class="button quiet" href=repertoire_address(side)>
                    {text.finish}
                </a>
            </div>
            {explorer(Memo::new(move |_| line.read().position().clone()), step)}
        </Practice>
        <Confirm
            open=is_removing
            warning=move || text.remove_move_warning(&in_words(&doomed.read()))
            action=text.remove_move
            on_confirm=move || {
                submitter
                    .submit(
                        calls::repertoire::remove_move(Side(side), doomed.get_untracked()),
                        move |()| changed.notify(),
                    )
            }
        />
    }
}
