//! Rookery in the browser.
//!
//! It is linked twice. The first bundle has only what a first game needs, which keeps that download
//! small however the rest grows; going to any other page loads the whole one, which then stays.

mod board;
mod browser;
mod game;
mod import;
mod library;
mod navigation;
mod pages;
mod replay;
mod room;
mod routes;
mod session;
mod settings;
mod setup;
mod shell;
mod socket;
mod sound;
mod text;
mod ui;

pub fn start_first() {
    shell::mount(routes::first);
}

pub fn start_whole() {
    shell::mount(routes::whole);
}
