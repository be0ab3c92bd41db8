//! The addresses at which the analysis board opens.

use app::analysis::Opened;
use app::library::LibraryId;
use app::{Error, GameId, calls};
use icondata_lu as icons;
use leptos::prelude::*;
use leptos_router::hooks::use_params_map;
use model::analysis::guess::is_problem;
use model::replay::named_side;
use rules::pgn::{Match, PgnGame, Tags};
use rules::tree::MoveTree;
use rules::{Color, GameResult, Position, Rules, Variant};

use super::address::{chosen, follow_address, position_query};
use super::autosave::{Autosave, Subject, move_draft};
use super::layout::StudyLayout;
use super::study::{Study, Tab};
use crate::browser::file_address;
use crate::navigation::Navigator;
use crate::on_demand::on_demand;
use crate::own_pgn::parse;
use crate::room::RecordedMatch;
use crate::text::t;
use crate::ui::{Failed, For, IconLink, fetch, loaded};

#[component]
pub fn LibraryGame(id: LibraryId) -> impl IntoView {
    let opened = fetch(move || calls::analysis::library_game(id));
    loaded(opened, move |opened: Opened| {
        // An analysis that has been given another number is found under the old one too.
        let now = opened.edition.as_ref().map_or(id, |edition| edition.game);
        if now != id
            && let Ok(game) = parse(&opened.pgn)
        {
            move_draft(id, now, &game.tree);
        }
        open_pgn(Subject::Library(now), opened)
    })
}

#[component]
pub fn PlayedAnalysisPage() -> impl IntoView {
    let params = use_params_map();
    let page = |id: String| match id.parse::<GameId>() {
        Ok(id) => {
            let opened = fetch(move || calls::analysis::played_game(id));
            loaded(opened, move |opened| open_pgn(Subject::Played(id), opened)).into_any()
        }
        Err(_) => view! { <Failed error=Error::NoSuchGame /> }.into_any(),
    };
    view! { <For each=move || params.read().get("id") key=Clone::clone children=page /> }
}

/// A game that is stored nowhere, opened at its end.
#[component]
pub fn LooseGame(pgn: String, caption: &'static str) -> impl IntoView {
    open_pgn(Subject::Loose(caption), Opened { pgn, ..Opened::default() })
}

/// A board at the usual start or at `?fen=`, with no moves but for any `moves=`.
#[component]
pub fn AnalysisPage() -> impl IntoView {
    let navigator = Navigator::get();
    let page = move |(fen, variant): (Option<String>, Variant)| match fen
        .map_or(Ok(Position::initial(variant)), |fen| Position::from_fen(&fen, variant))
    {
        Ok(start) => {
            let game = PgnGame::new(
                Tags::new(),
                MoveTree::from(&untrack(|| navigator.line_from(start))),
                GameResult::Unknown,
            );
            untrack(|| open(Subject::Position, game, &Opened::default()))
        }
        Err(fault) => view! { <Failed error=fault.into() /> }.into_any(),
    };
    view! { <For each=move || [position_query(navigator)] key=Clone::clone children=page /> }
}

fn open_pgn(subject: Subject, opened: Opened) -> AnyView {
    match parse(&opened.pgn) {
        Ok(PgnGame { bughouse: Some(played), tags, result, .. }) => {
            let record = StoredValue::new((*played, tags, result, opened.pgn));
            on_demand!(panels, record: MatchRecord, recorded_match)
        }
        Ok(game) => open(subject, game, &opened),
        Err(error) => view! { <Failed error /> }.into_any(),
    }
}

/// A match, and its PGN.
type MatchRecord = StoredValue<(Match, Tags, GameResult, String)>;

fn recorded_match(record: MatchRecord) -> AnyView {
    let (played, tags, result, pgn) = record.get_value();
    view! {
        <RecordedMatch played tags result>
            <IconLink
                attr:download="rookery-match.bpgn"
                icon=icons::LuDownload
                label=t().game.download
                href=file_address(&pgn)
            />
        </RecordedMatch>
    }
    .into_any()
}

fn open(subject: Subject, game: PgnGame, opened: &Opened) -> AnyView {
    let (navigator, turn) = (Navigator::get(), game.tree.start().turn());
    let has_place = navigator.parameter("ply").or(navigator.parameter("fen")).is_some();
    let (usual_side, usual_tab) = match subject {
        Subject::Played(_) => (Color::from_black(opened.played_black), Tab::Review),
        Subject::Position => (turn, Tab::Explorer),
        Subject::Library(_) if is_problem(&game) && !has_place => (turn, Tab::Guess),
        Subject::Library(_) if opened.played_black => (Color::Black, Tab::Moves),
        Subject::Library(_) | Subject::Loose(_) => (turn, Tab::Moves),
    };
    let tab = chosen::<Tab>(navigator, "tab");
    let tab = tab.filter(|&tab| tab != Tab::Review || subject.stored().is_some());
    let side = chosen(navigator, "color").or(named_side(&game.tags)).unwrap_or(usual_side);
    let study = Study::new(game, &opened.time_used, side, tab.unwrap_or(usual_tab));
    let autosave = Autosave::new(study, subject, opened);
    follow_address(study, subject);
    view! { <StudyLayout study autosave /> }.into_any()
}
