//! Writing that is cut short. A limit on the size of files stands in for a full disk and for a kill.

use std::fs;
use std::os::unix::fs::FileTypeExt;
use std::os::unix::process::ExitStatusExt;
use std::process::{Command, Output};

use crate::support::*;

/// Each command, and the file that it writes.
const WRITERS: [(&str, &str); 4] = [
    ("convert ford a.rfmap", "a.rfmap"),
    ("convert ford a.field", "a.field"),
    ("simulate --ticks 5 --save a.rfsave", "a.rfsave"),
    ("simulate --ticks 5 --record a.rfplay", "a.rfplay"),
];

/// Past a few kilobytes, a write kills the program on the spot, or else fails.
fn with_little_room(folder: &Folder, line: &str, kills: bool) -> Output {
    let trap = if kills { "-" } else { "''" };
    let script = format!("ulimit -c 0; ulimit -f 8; trap {trap} XFSZ; exec \"$0\" {line}");
    Command::new("sh")
        .args(["-c", &script, env!("CARGO_BIN_EXE_ringfort")])
        .current_dir(folder.path(""))
        .output()
        .unwrap()
}

/// How many files there are, and what one holds.
fn state(folder: &Folder, file: &str) -> (usize, Vec<u8>) {
    (fs::read_dir(folder.path("")).unwrap().count(), fs::read(folder.path(file)).unwrap())
}

#[test]
fn a_write_that_fails_is_told_and_leaves_the_folder_as_it_was() {
    for (line, file) in WRITERS {
        let folder = Folder::new();
        folder.write(file, "older");
        assert_failed(with_little_room(&folder, line, false), &["cannot save", file, "too large"]);
        assert_eq!(state(&folder, file), (1, b"older".into()));
    }
}

#[test]
fn a_kill_in_the_middle_of_a_write_leaves_the_older_file_and_on_linux_nothing_else() {
    for (line, file) in WRITERS {
        let folder = Folder::new();
        folder.write(file, "older");
        assert!(with_little_room(&folder, line, true).status.signal().is_some(), "{line}");
        assert_eq!(state(&folder, file), (if cfg!(target_os = "linux") { 1 } else { 2 }, b"older".into()));
    }
}

#[test]
fn a_link_is_written_through_and_a_pipe_is_not_replaced() {
    let folder = Folder::new();
    folder.write("real.rfmap", "older");
    std::os::unix::fs::symlink("real.rfmap", folder.path("link.rfmap")).unwrap();
    folder.run("convert ford link.rfmap");
    assert!(folder.path("link.rfmap").is_symlink() && folder.json("info real.rfmap --json")["format"] == "rfmap");

    succeed(Command::new("mkfifo").arg(folder.path("pipe.rfmap")));
    folder.assert_fails("convert ford pipe.rfmap", &["pipe.rfmap", "not a file"]);
    assert!(folder.path("pipe.rfmap").metadata().unwrap().file_type().is_fifo());
}
