//! Bounds on the memory and the work that a file can ask for.

use std::io;

/// A file is past one of the limits.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("it has more than {most} {what}, which is the limit")]
pub struct TooMuch {
    /// What was counted.
    pub what: &'static str,
    /// How many are allowed.
    pub most: u64,
}

impl From<TooMuch> for io::Error {
    fn from(cause: TooMuch) -> Self {
        Self::new(io::ErrorKind::FileTooLarge, cause)
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Limit {
    what: &'static str,
    pub most: u64,
}

impl Limit {
    pub const fn new(most: u64, what: &'static str) -> Self {
        Self { what, most }
    }

    pub fn check(self, count: u64) -> Result<(), TooMuch> {
        if count <= self.most { Ok(()) } else { Err(TooMuch { what: self.what, most: self.most }) }
    }

    pub fn allowance(self) -> Allowance {
        Allowance { limit: self, spent: 0 }
    }
}

/// A limit on a total that is added up while a file is read.
pub(crate) struct Allowance {
    limit: Limit,
    spent: u64,
}

impl Allowance {
    pub fn spend(&mut self, count: u64) -> Result<(), TooMuch> {
        self.spent = self.spent.saturating_add(count);
        self.limit.check(self.spent)
    }
}
