//! Finding Stockfish on this machine.

use std::env;
use std::path::{Path, PathBuf};

/// Where package managers put it. A service's `PATH` often has none of these.
const USUAL_FOLDERS: [&str; 8] = [
    "/usr/games",
    "/usr/local/games",
    "/usr/bin",
    "/usr/local/bin",
    "/opt/homebrew/bin",
    "/opt/local/bin",
    "/home/linuxbrew/.linuxbrew/bin",
    "/snap/bin",
];

/// Why there is no Stockfish to run.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum NotFound {
    #[error(
        "Stockfish is not installed: it is not beside Rookery, on PATH or in any of the usual folders"
    )]
    NotInstalled,
    #[error("there is no engine at {}", .0.display())]
    NoSuchFile(PathBuf),
    #[error("{} is not a program that can be run", .0.display())]
    NotExecutable(PathBuf),
}

/// The engine to run: `explicit` if given, and never another in its place, or else a Stockfish
/// beside this program, or else `stockfish`.
/// A bare name is looked for on `PATH` and in the usual folders. Nothing is cached or started.
pub fn locate(explicit: Option<&Path>) -> Result<PathBuf, NotFound> {
    let Some(path) = explicit else {
        let here = env::current_exe().ok().and_then(|program| beside(program.parent()?));
        return here.or_else(|| in_folders(Path::new("stockfish"))).ok_or(NotFound::NotInstalled);
    };
    if is_program(path) {
        // Left relative, a bare name would be looked up on `PATH` when it is run.
        Ok(Path::new(".").join(path))
    } else if path.exists() {
        Err(NotFound::NotExecutable(path.into()))
    } else {
        let is_bare = path.components().count() == 1;
        is_bare.then(|| in_folders(path)).flatten().ok_or_else(|| NotFound::NoSuchFile(path.into()))
    }
}

/// As its makers pack it: a program such as `stockfish-windows-x86-64.exe`, loose or in a folder `stockfish`.
fn beside(folder: &Path) -> Option<PathBuf> {
    let files = [folder.to_owned(), folder.join("stockfish")]
        .into_iter()
        .flat_map(std::fs::read_dir)
        .flatten()
        .flatten();
    let is_named = |path: &PathBuf| {
        let name = path.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
        name.starts_with("stockfish")
            && path.extension().unwrap_or_default() == env::consts::EXE_EXTENSION
    };
    files.map(|file| file.path()).filter(|path| is_named(path) && is_program(path)).min()
}

fn in_folders(name: &Path) -> Option<PathBuf> {
    let mut file = name.as_os_str().to_owned();
    file.push(env::consts::EXE_SUFFIX);
    env::split_paths(&env::var_os("PATH").unwrap_or_default())
        .chain(USUAL_FOLDERS.map(PathBuf::from))
        .filter(|folder| folder.is_absolute())
        .map(|folder| folder.join(&file))
        .find(|candidate| is_program(candidate))
}

#[cfg(unix)]
fn is_program(path: &Path) -> bool {
    use std::os::unix::fs::PermissionsExt;
    path.metadata().is_ok_and(|file| file.is_file() && file.permissions().mode() & 0o111 != 0)
}

#[cfg(not(unix))]
fn is_program(path: &Path) -> bool {
    path.is_file()
}

#[cfg(all(test, unix))]
mod tests {
    use super::*;

    #[test]
    fn a_wrong_path_is_named_and_not_replaced_by_the_installed_engine() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("stockfish");
        assert_eq!(locate(Some(&path)), Err(NotFound::NoSuchFile(path.clone())));
        std::fs::write(&path, "").unwrap();
        assert_eq!(locate(Some(&path)), Err(NotFound::NotExecutable(path)));
        assert_eq!(locate(Some(folder.path())), Err(NotFound::NotExecutable(folder.path().into())));
    }

    #[test]
    fn a_bare_name_is_looked_up() {
        let shell = locate(Some(Path::new("sh"))).unwrap();
        assert!(shell.is_absolute() && shell.ends_with("sh"));
    }
}
