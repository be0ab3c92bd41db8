//! The library through its public interface, on real files.

#![cfg(test)]

mod archives;
mod bughouse;
mod collections;
mod commands;
mod duplicates;
mod explorer;
mod import;
mod notes;
mod pages;
mod support;
