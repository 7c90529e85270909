//! Reading and writing files. The path `-` is standard input.

use std::fmt::{self, Display};
use std::fs::{self, File};
use std::io::{self, IsTerminal, Read, Write};
use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};

use destrier::input::Unpacked;
use destrier::{Board, ErrorKind, Warning, WarningKind, input, printable};
use signal_hook::{consts, flag, low_level};

use crate::failure::{Failure, Fallible};
use crate::output;
use crate::progress::Progress;

/// The name of an input, for messages about it.
#[derive(Clone, Debug)]
pub struct Source(String);

impl Source {
    pub fn of(path: &Path) -> Self {
        Self(if is_stdin(path) { "standard input".into() } else { path.display().to_string() })
    }

    /// A reader's error, with the name of the file.
    pub fn failure(&self, error: destrier::Error) -> Failure {
        match error.kind() {
            ErrorKind::Io => self.unreadable(error),
            _ => Failure::from(error).within(&self.0),
        }
    }

    fn unreadable(&self, error: impl Display) -> Failure {
        Failure::io(format_args!("read {}", self.0), error)
    }

    /// Reports a bad part of the file, while the rest is still answered.
    pub fn report(&self, error: impl Display) {
        output::error(format_args!("{self}: {error}"));
    }

    /// Tells how the file was read, in text that is safe for a terminal.
    pub fn note(&self, remark: impl Display) {
        output::note(format_args!("{self}: {remark}"));
    }

    pub fn warn(&self, doubt: impl Display) {
        output::warn(format_args!("{self}: {doubt}"));
    }

    /// Passes on what the reader of games says. Ranks from 0 are no fault of a file, so they get a note.
    pub fn remark_on_game(&self, doubt: &Warning) {
        match doubt.kind() {
            WarningKind::RanksFromZero => self.note(doubt),
            _ => self.warn(doubt),
        }
    }
}

impl Display for Source {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&printable(&self.0))
    }
}

pub fn is_stdin(path: &Path) -> bool {
    path.as_os_str() == "-"
}

/// Opens a file, which may be compressed. A bar follows the reading for as long as the [`Progress`]
/// lives.
pub fn open(path: &Path) -> Fallible<(impl Read + use<>, Progress)> {
    let (reader, progress): (Box<dyn Read>, _) = if is_stdin(path) {
        let typed = io::stdin().is_terminal();
        (Box::new(io::stdin()), if typed { Progress::hidden() } else { Progress::bytes(None) })
    } else {
        let file = File::open(path).map_err(|error| Source::of(path).unreadable(error))?;
        let size = file.metadata().ok().filter(fs::Metadata::is_file).map(|file| file.len());
        (Box::new(file), Progress::bytes(size))
    };
    let unpacked = Unpacked::new(progress.follow(reader));
    Ok((unpacked.map_err(|error| Source::of(path).failure(error))?, progress))
}

/// The text of a file of at most `mebibytes`.
pub fn read_text(path: &Path, mebibytes: u64) -> Fallible<String> {
    let (source, (reader, _progress)) = (Source::of(path), open(path)?);
    let (limit, mut bytes) = (mebibytes << 20, Vec::new());
    reader.take(limit + 1).read_to_end(&mut bytes).map_err(|error| source.failure(error.into()))?;
    if bytes.len() as u64 > limit {
        return Err(Failure::input(format_args!("the file is past the limit of {mebibytes} MiB"))
            .within(&source.0)
            .help("copy the part that matters to a file of its own"));
    }
    input::decode(&bytes).map_err(|error| source.failure(error))
}

/// The board that `read` makes of a file. What it skipped is noted.
pub fn read_board(
    path: &Path,
    read: impl FnOnce(&mut dyn Read) -> destrier::Result<(Board, Vec<Warning>)>,
) -> Fallible<Board> {
    let (source, (mut reader, progress)) = (Source::of(path), open(path)?);
    let (board, skipped) = read(&mut reader).map_err(|error| source.failure(error))?;
    drop(progress);
    skipped.iter().for_each(|skipped| source.note(skipped));
    Ok(board)
}

/// Writes a file whole or not at all: a failure or Ctrl-C leaves an existing file as it was.
pub fn write(path: &Path, contents: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Fallible {
    replace(path, contents)
        .map_err(|error| Failure::io(format_args!("write {}", path.display()), error))
}

/// Like [`write`], for contents that the library may refuse.
pub fn write_answer(
    path: &Path,
    contents: impl FnOnce(&mut dyn Write) -> destrier::Result<()>,
) -> Fallible {
    let mut refusal = None;
    let written = write(path, |out| {
        contents(out).map_err(|error| {
            refusal = (error.kind() != ErrorKind::Io).then(|| Failure::from(error.clone()));
            io::Error::other(error)
        })
    });
    refusal.map_or(written, Err)
}

fn replace(path: &Path, contents: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> io::Result<()> {
    // A link keeps leading to the file.
    let path = fs::canonicalize(path).unwrap_or_else(|_| path.to_owned());
    let permissions = match File::options().write(true).open(&path) {
        Ok(mut device) if !device.metadata()?.is_file() => return contents(&mut device),
        Ok(existing) => Some(existing.metadata()?.permissions()),
        Err(error) if error.kind() == io::ErrorKind::NotFound => None,
        Err(error) => return Err(error),
    };
    // Made first, so that it is dropped after the temporary file is gone.
    let signals = HeldSignals::new()?;
    // Unlike tempfile's own way to open, this gives the permissions of any new file.
    let temporary = tempfile::Builder::new()
        .prefix(".destrier-")
        .make_in(path.parent().unwrap_or(Path::new(".")), |path| File::create_new(path));
    let temporary = temporary.map_err(|error| match error.kind() {
        io::ErrorKind::NotFound => io::Error::other("its folder does not exist"),
        // The error itself would name the temporary file.
        kind => kind.into(),
    })?;
    let file = temporary.as_file();
    permissions.map_or(Ok(()), |permissions| file.set_permissions(permissions))?;
    contents(&mut Stoppable(file, &signals))?;
    file.sync_all()?;
    signals.check()?;
    temporary.persist(path)?;
    Ok(())
}

/// Holds back the signals that end the program, until it is dropped.
struct HeldSignals {
    caught: Arc<AtomicUsize>,
    released: Arc<AtomicBool>,
}

impl HeldSignals {
    fn new() -> io::Result<Self> {
        let held = Self { caught: Arc::default(), released: Arc::default() };
        for &signal in consts::TERM_SIGNALS {
            flag::register_conditional_default(signal, held.released.clone())?;
            flag::register_usize(signal, held.caught.clone(), signal as usize)?;
        }
        // With a handler for this, a write past the limit of file size fails like any other.
        #[cfg(unix)]
        flag::register(consts::SIGXFSZ, Arc::default())?;
        Ok(held)
    }

    fn check(&self) -> io::Result<()> {
        match self.caught.load(Ordering::SeqCst) {
            0 => Ok(()),
            _ => Err(io::Error::other("interrupted")),
        }
    }
}

impl Drop for HeldSignals {
    fn drop(&mut self) {
        self.released.store(true, Ordering::SeqCst);
        if let signal @ 1.. = self.caught.load(Ordering::SeqCst) {
            let _ = low_level::emulate_default_handler(signal as i32);
        }
    }
}

/// A file that fails as soon as a signal is waiting.
struct Stoppable<'a>(&'a File, &'a HeldSignals);

impl Write for Stoppable<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.1.check()?;
        self.0.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.0.flush()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_write_replaces_the_file_and_leaves_nothing_else() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("board.svg");
        write(&path, |file| file.write_all(b"first, and longer")).unwrap();
        write(&path, |file| file.write_all(b"second")).unwrap();
        let full = |file: &mut dyn Write| {
            file.write_all(b"half")?;
            Err(io::ErrorKind::StorageFull.into())
        };
        assert!(matches!(write(&path, full), Err(Failure::Io(_))));
        assert_eq!(fs::read(&path).unwrap(), b"second");
        assert!(matches!(write(&folder.path().join("no/such.svg"), full), Err(Failure::Io(_))));
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
    }

    #[test]
    fn a_read_stops_at_its_limit() {
        let file = tempfile::NamedTempFile::new().unwrap();
        fs::write(&file, vec![b' '; 1 << 20]).unwrap();
        assert_eq!(read_text(file.path(), 1).unwrap().len(), 1 << 20);
        fs::write(&file, vec![b' '; (1 << 20) + 1]).unwrap();
        assert!(matches!(read_text(file.path(), 1), Err(Failure::Input(_))));
    }
}
