//! The library through its public interface, on real files.

#![cfg(test)]

mod archives;
mod bughouse;
mod cases;
mod collections;
mod commands;
mod deep_search;
mod duplicates;
mod edits;
mod encodings;
mod explorer;
mod import;
mod notes;
mod owners;
mod pages;
mod room;
mod support;
