//! Rookery in the browser.

mod account;
mod add_ons;
mod addresses;
mod analysis;
mod board;
mod browser;
mod club;
mod collection_list;
mod game;
mod game_cards;
mod import;
mod importer;
mod insights;
mod library;
mod masthead;
mod music;
mod navigation;
mod on_demand;
mod organiser;
mod own_pgn;
mod pages;
mod paper;
mod ratings;
mod review;
mod review_queue;
mod room;
mod routes;
mod score_sheet;
mod session;
mod settings;
mod setup;
mod share_link;
mod shell;
mod socket;
mod sound;
mod tag_fields;
mod text;
mod tournaments;
mod train;
mod training;
mod ui;
mod wall;

fn main() {
    shell::mount();
}
