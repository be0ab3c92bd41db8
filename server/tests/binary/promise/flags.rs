//! The command line's grammar as JSON, so that a pattern can hold it still.

use clap::{Arg, Command};
use serde_json::{Map, Value, json};

/// Each command with its arguments and its own commands.
pub fn all() -> Value {
    let mut rookery = rookery::cli::command();
    rookery.build();
    describe(&rookery)
}

fn describe(command: &Command) -> Value {
    let arguments = command.get_arguments().map(argument);
    let commands = command.get_subcommands().filter(|inner| inner.get_name() != "help");
    let commands = commands.map(|inner| (inner.get_name().to_owned(), describe(inner)));
    // A new argument that must be given would break every caller, so these are a closed list.
    let required = command.get_arguments().filter(|one| one.is_required_set()).map(name);
    let required = ("required".to_owned(), required.collect());
    arguments.chain(commands).chain([required]).collect::<Map<_, _>>().into()
}

fn name(argument: &Arg) -> String {
    match argument.get_long() {
        Some(long) => format!("--{long}"),
        None => format!("#{}", argument.get_index().unwrap_or_default()),
    }
}

fn argument(argument: &Arg) -> (String, Value) {
    let mut facts = json!({"takes_value": argument.get_action().takes_values()});
    if let Some(variable) = argument.get_env() {
        facts["variable"] = variable.to_string_lossy().into();
    }
    if let [default] = argument.get_default_values() {
        facts["default"] = default.to_string_lossy().into();
    }
    (name(argument), facts)
}
