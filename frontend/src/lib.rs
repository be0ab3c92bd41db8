//! Rookery in the browser.
//!
//! It is linked twice. The first bundle has only what a first game needs, which keeps that download
//! small however the rest grows; going to any other page loads the whole one, which then stays.

mod account;
mod analysis;
mod board;
mod browser;
mod club;
mod game;
mod import;
mod insights;
mod library;
mod masthead;
mod music;
mod navigation;
mod pages;
mod review;
mod room;
mod routes;
mod session;
mod settings;
mod setup;
mod shell;
mod socket;
mod sound;
mod standing;
mod text;
mod training;
mod ui;

pub fn start_first() {
    shell::mount(routes::first);
}

pub fn start_whole() {
    shell::mount(routes::whole);
}
