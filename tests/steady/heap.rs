//! An allocator that counts the bytes in use, and can say who asks for them.

use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Mutex, MutexGuard, PoisonError};

// Not the standard one: under RUST_BACKTRACE wgpu holds its lock while allocating, and the watcher would wait for ever.
use backtrace::Backtrace;

struct Watcher;

#[global_allocator]
static WATCHER: Watcher = Watcher;
static IN_USE: AtomicUsize = AtomicUsize::new(0);
static CALLS: Mutex<Vec<Backtrace>> = Mutex::new(Vec::new());

thread_local! {
    static IS_WATCHED: Cell<bool> = const { Cell::new(false) };
}

#[expect(unsafe_code, reason = "an allocator cannot be written without it")]
// SAFETY: every call is passed on to the system's allocator.
unsafe impl GlobalAlloc for Watcher {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        // Taking note allocates too.
        if IS_WATCHED.replace(false) {
            CALLS.lock().unwrap().push(Backtrace::new_unresolved());
            IS_WATCHED.set(true);
        }
        IN_USE.fetch_add(layout.size(), Relaxed);
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, pointer: *mut u8, layout: Layout) {
        IN_USE.fetch_sub(layout.size(), Relaxed);
        unsafe { System.dealloc(pointer, layout) }
    }
}

/// Keeps other tests from running meanwhile.
pub fn alone() -> MutexGuard<'static, ()> {
    static TURN: Mutex<()> = Mutex::new(());
    TURN.lock().unwrap_or_else(PoisonError::into_inner)
}

pub fn bytes_in_use() -> usize {
    IN_USE.load(Relaxed)
}

/// For each allocation that `work` makes, the functions that led to it, innermost first.
pub fn allocations_in(work: impl FnOnce()) -> Vec<Vec<String>> {
    IS_WATCHED.set(true);
    work();
    IS_WATCHED.set(false);
    let functions = |mut call: Backtrace| {
        call.resolve();
        let names = call.frames().iter().flat_map(|frame| frame.symbols()).filter_map(|symbol| symbol.name());
        names.map(|name| format!("{name:#}").trim_start_matches('<').to_owned()).collect()
    };
    CALLS.lock().unwrap().drain(..).map(functions).collect()
}
