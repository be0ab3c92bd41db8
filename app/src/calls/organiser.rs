use rules::{GameResult, UciMove};

use crate::library::CollectionId;
use crate::organiser::{
    BackupFile, Card, ChatReport, Check, DiskUse, LogEntry, MAX_CLASS_BYTES, NetworkState, Pupil,
    RollEntry,
};
use crate::play::{ChatLine, GameSummary, Terms};
use crate::policy::ClubSettings;
use crate::wall::{Asking, ShownBoard};
use crate::{GameId, PersonId};

calls! {
    /// Those who are here first, and then the newest. `search` is part of a name or a real name.
    GetRoll at "organiser/people", for Organiser:
    fn people(#[server(default)] search: String) -> Vec<RollEntry>;

    /// The old name also leaves the records of their games.
    RenamePerson at "organiser/rename", for Organiser:
    fn rename(person: PersonId, name: String) -> ();

    NoteRealName at "organiser/note-real-name", for Organiser:
    fn note_real_name(person: PersonId, real_name: String) -> ();

    LockName at "organiser/lock-name", for Organiser:
    fn lock_name(person: PersonId, locked: bool) -> ();

    Mute at "organiser/mute", for Organiser:
    fn mute(person: PersonId, muted: bool) -> ();

    Appoint at "organiser/appoint", for Organiser:
    fn appoint(person: PersonId, organiser: bool) -> ();

    RemovePerson at "organiser/remove", for Organiser:
    fn remove(person: PersonId) -> ();

    ResetPassword at "organiser/reset-password", for Organiser:
    fn reset_password(person: PersonId) -> String;

    Merge at "organiser/merge", for Organiser:
    fn merge(person: PersonId, into: PersonId) -> ();

    /// A code with which one person can sign up within a week.
    Invite at "organiser/invite", for Organiser:
    fn invite() -> String;

    /// The names in a list or a CSV file. Nothing is stored. JSON takes up to four bytes for each.
    ReadClass at "organiser/read-class", for Organiser:
    fn read_class(file: Vec<u8>) -> Vec<String>, max_body = 5 * MAX_CLASS_BYTES;

    /// `origin` is the one that the organiser's browser has, as for a shared link.
    AddClass at "organiser/add-class", for Organiser:
    fn add_class(pupils: Vec<Pupil>, origin: String) -> Vec<Card>;

    /// Each replaces that person's last card.
    IssueCards at "organiser/issue-cards", for Organiser:
    fn issue_cards(people: Vec<PersonId>, origin: String) -> Vec<Card>;

    /// Also signs the person out everywhere.
    WithdrawCard at "organiser/withdraw-card", for Organiser:
    fn withdraw_card(person: PersonId) -> ();

    GetReports at "organiser/reports", for Organiser:
    fn reports() -> Vec<ChatReport>;

    CloseReport at "organiser/close-report", for Organiser:
    fn close_report(line: i64, erase: bool) -> ();

    /// The players' lines and the spectators'.
    ReadChat at "organiser/chat", for Organiser:
    fn chat(game: GameId) -> Vec<ChatLine>;

    /// Makes `after` of `before`, in those fields that differ.
    ChangeSettings at "organiser/change-settings", for Organiser:
    fn change_settings(before: ClubSettings, after: ClubSettings) -> ();

    /// Games between people: those that go on, and then the latest that have ended.
    GetGames at "organiser/games", for Organiser:
    fn games() -> Vec<GameSummary>;

    /// Each pair is White and then Black.
    Seat at "organiser/seat", for Organiser:
    fn seat(pairs: Vec<(PersonId, PersonId)>, terms: Terms) -> Vec<GameId>;

    /// Pauses every timed game, or lets them go on. It says how many that were.
    HoldClocks at "organiser/hold-clocks", for Organiser:
    fn hold_clocks(held: bool) -> u32;

    /// Gives a game this result, even if it has ended. `*` aborts it.
    Adjudicate at "organiser/adjudicate", for Organiser:
    fn adjudicate(game: GameId, result: GameResult) -> ();

    GetDiskUse at "organiser/disk", for Organiser:
    fn disk() -> Vec<DiskUse>;

    /// For good.
    RemoveCollection at "organiser/remove-collection", for Organiser:
    fn remove_collection(collection: CollectionId) -> ();

    /// Newest first.
    GetBackups at "organiser/backups", for Organiser:
    fn backups() -> Vec<BackupFile>;

    BackUp at "organiser/back-up", for Organiser:
    fn back_up() -> ();

    RunChecks at "organiser/checks", for Organiser:
    fn checks() -> Vec<Check>;

    GetNetwork at "organiser/network", for Organiser:
    fn network() -> NetworkState;

    OpenNetwork at "organiser/open-network", for Organiser:
    fn open_network(open: bool) -> ();

    /// Newest first, from before the entry with this id.
    GetLog at "organiser/log", for Organiser:
    fn log(#[server(default)] before: Option<i64>) -> Vec<LogEntry>;

    /// Shows a board to everyone, or with `None` stops. Another position ends any question.
    Show at "organiser/show", for Organiser:
    fn show(board: Option<ShownBoard>) -> ();

    Ask at "organiser/ask", for Organiser:
    fn ask(stage: Option<Asking>) -> ();

    /// It replaces the caller's last answer to that question.
    AnswerQuestion at "lesson/answer", for Visitor:
    fn answer(question: u32, uci: UciMove) -> ();
}
