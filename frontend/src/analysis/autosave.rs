//! Keeping what the reader has added: in the browser at every change, and in the library on demand.

use app::analysis::{Edition, Kept, Opened, Saved};
use app::library::{Choice, LibraryId};
use app::review::GameRef;
use app::{GameId, calls};
use leptos::ev;
use leptos::prelude::*;
use rules::pgn::PgnGame;
use rules::tree::MoveTree;
use serde::{Deserialize, Serialize};

use super::study::Study;
use crate::addresses::library_game_address;
use crate::browser;
use crate::navigation::{Navigator, address};
use crate::own_pgn::parse;
use crate::text::t;
use crate::ui::{Submitter, Toasts};

/// What the board was opened on.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Subject {
    Library(LibraryId),
    Played(GameId),
    Position,
    /// A game that is stored nowhere, and what to call it.
    Loose(&'static str),
}

impl Subject {
    /// How the server knows the game, if it has it.
    pub const fn stored(self) -> Option<GameRef> {
        match self {
            Self::Library(id) => Some(GameRef::Library(id)),
            Self::Played(id) => Some(GameRef::Played(id)),
            Self::Position | Self::Loose(_) => None,
        }
    }

    /// It names where the main line ends, because another data folder gives a number to another game.
    fn draft_key(self, opened: &MoveTree) -> String {
        let name = match self {
            Self::Library(id) => id.to_string(),
            Self::Played(id) => id.to_string(),
            Self::Position | Self::Loose(_) => opened.start().variant().pgn_name().into(),
        };
        format!("rookery.draft.{name} {}", opened.position_at(opened.end()).fen())
    }
}

/// Takes a draft along when its game has been given another number.
pub fn move_draft(from: LibraryId, to: LibraryId, opened: &MoveTree) {
    let [from, to] = [from, to].map(|id| Subject::Library(id).draft_key(opened));
    if let (Some(draft), None) =
        (browser::load::<Option<Draft>>(&from), browser::load::<Option<Draft>>(&to))
        && store(&to, Some(&draft))
    {
        store(&from, None);
    }
}

/// Tells other windows what was saved. It is taken away again at once: they hear of it as it is written.
const SAVED_KEY: &str = "rookery.saved";

/// Unsaved work, which the same address shows again.
#[derive(PartialEq, Serialize, Deserialize)]
struct Draft {
    pgn: String,
    /// What it was edited from, which may have been saved over since.
    base: Option<Edition>,
}

#[derive(Clone, Copy)]
pub struct Autosave {
    pub subject: Subject,
    pub has_changes: Memo<bool>,
    /// Whether a save would make a copy and leave the game that was opened.
    pub would_copy: Signal<bool>,
    pub my_copy: Option<LibraryId>,
    pub submitter: Submitter,
    study: Study,
    draft_key: StoredValue<String>,
    /// What the library has, or else what was opened.
    stored: RwSignal<(MoveTree, Option<Edition>)>,
    base: StoredValue<Option<Edition>>,
    is_mine: RwSignal<bool>,
    navigator: Navigator,
    toasts: Toasts,
}

impl Autosave {
    /// Puts any draft back on the board.
    pub fn new(study: Study, subject: Subject, opened: &Opened) -> Self {
        let stored = RwSignal::new((study.game.read_value().tree.clone(), opened.edition.clone()));
        let is_mine = RwSignal::new(opened.is_mine);
        let autosave = Self {
            subject,
            has_changes: Memo::new(move |_| {
                study.edits.track();
                *study.replay.read_untracked().edited_tree() != stored.read().0
            }),
            would_copy: Signal::derive(move || {
                matches!(subject, Subject::Library(_)) && !is_mine.get()
            }),
            my_copy: opened.my_copy,
            submitter: Submitter::for_buttons(),
            study,
            draft_key: StoredValue::new(subject.draft_key(&study.game.read_value().tree)),
            stored,
            base: StoredValue::new(opened.edition.clone()),
            is_mine,
            navigator: Navigator::get(),
            toasts: Toasts::get(),
        };
        if let Some(Draft { pgn, base }) = autosave.load_draft()
            && let Ok(draft) = parse(&pgn)
        {
            if draft.tree == stored.read_untracked().0 {
                store(&autosave.draft_key.read_value(), None);
            } else {
                study.change(|replay| replay.replace_tree(draft.tree));
                // A draft holds no tags, so a renaming since it was begun is no conflict.
                let notes = |edition: &Option<Edition>| edition.as_ref().map(|it| it.notes.clone());
                if notes(&base) != notes(&opened.edition) {
                    autosave.base.set_value(base);
                }
            }
        }
        autosave.share_draft();
        // The browser may forbid storage, or have no room left.
        browser::listen(ev::beforeunload, move |leaving| {
            if autosave.draft().is_some_and(|draft| autosave.load_draft() != Some(draft)) {
                leaving.prevent_default();
            }
        });
        autosave
    }

    /// Windows on one game have one draft. Each takes up what the others write, or its own next
    /// change would overwrite theirs.
    fn share_draft(self) {
        let (study, taken_up) = (self.study, StoredValue::new(None::<u32>));
        let write = move |&edits: &u32, _: Option<&u32>, _: Option<()>| {
            if taken_up.get_value() != Some(edits) {
                self.write_draft();
            }
        };
        Effect::watch(move || study.edits.get(), write, false);
        let show = move |tree, base| {
            self.show(tree, base);
            taken_up.set_value(Some(study.replay.read_untracked().edits()));
        };
        browser::listen(ev::storage, move |written| {
            let (key, value) = (written.key().unwrap_or_default(), written.new_value());
            let draft = value.and_then(|json| app::json::from_str::<Draft>(&json));
            let draft = draft.and_then(|Draft { pgn, base }| Some((parse(&pgn).ok()?, base)));
            if key == self.draft_key.get_value() {
                // A draft that is taken away has been saved or discarded.
                let (tree, base) = draft
                    .map_or_else(|| self.stored.get_untracked(), |(game, base)| (game.tree, base));
                show(tree, base);
            } else if key == self.saved_key()
                && let Some((saved, edition)) = draft
            {
                self.stored.set((saved.tree.clone(), edition.clone()));
                self.is_mine.set(true);
                show(saved.tree.clone(), edition);
                study.retag(&saved);
            } else if key == self.saved_apart_key()
                && let Some((_, Some(Edition { game, .. }))) = draft
            {
                let text = &t().analysis;
                let open = move || self.navigator.go(&library_game_address(game, None));
                self.toasts.offer(text.saved_in_other_window.into(), text.open_saved, open);
            }
        });
    }

    fn saved_key(self) -> String {
        format!("{SAVED_KEY} {}", self.draft_key.read_value())
    }

    /// For a save that has an address of its own.
    fn saved_apart_key(self) -> String {
        self.saved_key() + " apart"
    }

    /// Whether there is anything that the library does not have.
    pub fn can_save(self) -> bool {
        self.has_changes.get() || self.stored.read().1.is_none()
    }

    /// The game as it stands.
    pub fn game(self) -> PgnGame {
        let (replay, tags) =
            (self.study.replay.read_untracked(), self.study.game.read_value().tags.clone());
        PgnGame::new(tags, replay.edited_tree().clone(), replay.result())
    }

    fn draft(self) -> Option<Draft> {
        let draft = || Draft { pgn: self.game().to_pgn(), base: self.base.get_value() };
        self.has_changes.get_untracked().then(draft)
    }

    fn load_draft(self) -> Option<Draft> {
        browser::load(&self.draft_key.read_value())
    }

    fn write_draft(self) {
        let draft = self.draft();
        if !store(&self.draft_key.read_value(), draft.as_ref()) && draft.is_some() {
            self.study.room.notice.set(Some(t().analysis.no_drafts.into()));
        }
    }

    pub fn discard(self) {
        let (tree, edition) = self.stored.get_untracked();
        self.show(tree, edition);
    }

    /// Puts another version of the game on the board, as near as it has to the place that is shown.
    fn show(self, tree: MoveTree, base: Option<Edition>) {
        self.base.set_value(base);
        self.study.change(|replay| {
            let (ply, place) = (replay.ply(), replay.position().clone());
            replay.replace_tree(tree);
            replay.go_to_ply(ply);
            replay.seek(&place);
        });
    }

    pub fn save(self) {
        self.save_as(self.game(), self.submitter, || ());
    }

    /// Saves the game as it stands, or with other tags.
    pub fn save_as(self, game: PgnGame, submitter: Submitter, then: impl FnOnce() + 'static) {
        let base = self.base.get_value();
        let (key, toasts) = (self.draft_key.get_value(), self.toasts);
        let sent = self.draft();
        let saving =
            calls::analysis::save(game.to_pgn(), base, t().analysis.collection.to_owned(), true);
        submitter.submit(saving, move |saved| {
            then();
            toasts.show(t().analysis.saved(saved.kept));
            if browser::load::<Option<Draft>>(&key) == sent {
                store(&key, None);
            }
            if !self.base.is_disposed() {
                self.adopt(game, saved);
            }
        });
    }

    /// Carries on from what was saved, at its own address unless this one leads there.
    fn adopt(self, game: PgnGame, Saved { edition, kept }: Saved) {
        let (id, replay) = (edition.game, self.study.replay.get_untracked());
        let had_base = self.base.read_value().is_some();
        self.base.set_value(Some(edition.clone()));
        let new_key = Subject::Library(id).draft_key(&game.tree);
        let news = Draft { pgn: game.to_pgn(), base: Some(edition.clone()) };
        self.stored.set((game.tree.clone(), Some(edition)));
        self.is_mine.set(true);
        let stays = match self.subject {
            Subject::Library(opened) => opened == id,
            Subject::Played(_) => {
                let has_same_tags = game.tags == self.study.game.read_value().tags
                    && game.result == replay.result();
                had_base && replay.is_game_intact() && has_same_tags
            }
            Subject::Position | Subject::Loose(_) => false,
        };
        let news_key = if stays { self.saved_key() } else { self.saved_apart_key() };
        store(&news_key, Some(&news));
        store(&news_key, None);
        if stays {
            self.study.retag(&game);
            return self.write_draft();
        }
        store(&self.draft_key.read_value(), None);
        self.draft_key.set_value(new_key);
        self.write_draft();
        let mut place = vec![
            ("fen", replay.position().fen()),
            ("tab", self.study.tab.get_untracked().key().into()),
            ("color", self.study.orientation.get_untracked().key().into()),
        ];
        place.extend(self.navigator.parameter("list").map(|list| ("list", list)));
        let address = address(&library_game_address(id, None), &place);
        match kept {
            Kept::InPlace => self.navigator.replace(&address),
            Kept::Apart | Kept::BesideNewer => self.navigator.go(&address),
        }
    }
}

/// Writes or removes a draft, and says whether the browser did.
fn store(key: &str, draft: Option<&Draft>) -> bool {
    let Ok(Some(storage)) = window().local_storage() else { return false };
    match draft.map(serde_json::to_string) {
        Some(json) => json.is_ok_and(|json| storage.set_item(key, &json).is_ok()),
        None => storage.remove_item(key).is_ok(),
    }
}
