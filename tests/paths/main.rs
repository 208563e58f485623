//! Route finding, against brute force. None of these tests needs a GPU.

mod edits;
mod ground;
mod oracle;
mod real_files;
mod searches;
mod support;
