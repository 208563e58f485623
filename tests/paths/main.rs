//! Route finding, against brute force. None of these tests needs a GPU.

#[cfg(feature = "client")]
mod command;
mod edits;
mod ground;
mod oracle;
mod real_files;
mod searches;
mod support;
