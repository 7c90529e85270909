//! The programs that the suites run, and the folder for their files.

use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

/// The top of the project.
pub fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().expect("benchmarks/ is inside the project")
}

/// The release build of the command line, which `benchmarks/run` makes.
pub fn destrier() -> Command {
    let target = std::env::var_os("CARGO_TARGET_DIR").unwrap_or("target".into());
    Command::new(root().join(target).join("release/destrier"))
}

/// A path in the folder for generated inputs and installed peers.
pub fn scratch(name: &str) -> PathBuf {
    let folder = root().join(".tools/benchmarks");
    std::fs::create_dir_all(&folder).expect("a folder for the benchmarks' files");
    folder.join(name)
}

/// The Python of a virtual environment that has `packages`.
pub fn python(packages: &[&str]) -> Command {
    let python = scratch("venv/bin/python");
    if !python.exists() {
        output(Command::new("python3").args(["-m", "venv"]).arg(scratch("venv")));
    }
    output(Command::new(&python).args(["-m", "pip", "install", "--quiet"]).args(packages));
    Command::new(python)
}

/// Runs a command that must succeed, and gives what it printed.
pub fn output(command: &mut Command) -> String {
    let output = command.stderr(Stdio::inherit()).output();
    let output = output.unwrap_or_else(|error| panic!("cannot run {command:?}: {error}"));
    assert!(output.status.success(), "{command:?} failed: {}", output.status);
    String::from_utf8_lossy(&output.stdout).into_owned()
}
