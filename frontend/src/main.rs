//! Rookery in the browser.

mod board;
mod browser;
mod game;
mod import;
mod library;
mod navigation;
mod pages;
mod replay;
mod room;
mod session;
mod settings;
mod setup;
mod shell;
mod socket;
mod sound;
mod text;
mod ui;

fn main() {
    console_error_panic_hook::set_once();
    leptos::mount::mount_to_body(shell::App);
}
