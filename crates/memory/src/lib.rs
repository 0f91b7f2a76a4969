//! The allocator of any program that links this crate: mimalloc, with a limit.
//!
//! A scenario that doubles a value again and again would fill the machine's memory before it passed any other limit.
//! So the allocator counts the bytes in use, and stops the program with a message.

use std::alloc::{GlobalAlloc, Layout};
use std::cell::Cell;
use std::ffi::{c_int, c_long};
use std::io::Write;
use std::sync::atomic::{AtomicBool, AtomicI64, Ordering};

use libmimalloc_sys::{mi_free, mi_malloc, mi_malloc_aligned, mi_realloc, mi_realloc_aligned, mi_zalloc_aligned};
use twinec_common::limits;

/// A thread reports only once it has this much to report, so that threads seldom meet.
const BATCH: i64 = 1 << 20;

/// Every block of mimalloc's is aligned to this, and its calls that take an alignment are slower.
const USUAL_ALIGNMENT: usize = size_of::<usize>();

static IN_USE: AtomicI64 = AtomicI64::new(0);
static IS_STOPPING: AtomicBool = AtomicBool::new(false);

thread_local! {
    static UNREPORTED: Cell<i64> = const { Cell::new(0) };
}

struct Limited;

#[global_allocator]
static ALLOCATOR: Limited = Limited;

/// mimalloc holds on to freed memory for a second, which is longer than a build, so each stage would add to the last.
pub fn release_early() {
    const PURGE_DELAY: c_int = 15;
    unsafe extern "C" {
        fn mi_option_set(option: c_int, milliseconds: c_long);
    }
    // SAFETY: it sets a number in mimalloc's table of options, before any other thread has started.
    unsafe { mi_option_set(PURGE_DELAY, 100) }
}

#[inline]
fn count(change: i64) {
    let pending = UNREPORTED.with(|pending| {
        pending.set(pending.get().saturating_add(change));
        pending.get()
    });
    if pending.abs() >= BATCH {
        report();
    }
}

#[cold]
fn report() {
    let pending = UNREPORTED.take();
    let in_use = IN_USE.fetch_add(pending, Ordering::Relaxed).saturating_add(pending);
    // The message itself takes memory.
    if in_use > limits::MEMORY as i64 && !IS_STOPPING.swap(true, Ordering::Relaxed) {
        let most = limits::size(limits::MEMORY);
        let hint = "look for a template or a function that makes a value grow without end";
        let _ = writeln!(std::io::stderr(), "error: stopped at the limit of {most} of memory\n  = help: {hint}");
        std::process::exit(1);
    }
}

// SAFETY: mimalloc gives blocks of the size and alignment asked for, and the counting never unwinds.
unsafe impl GlobalAlloc for Limited {
    #[inline]
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        count(layout.size() as i64);
        match layout.align() {
            ..=USUAL_ALIGNMENT => unsafe { mi_malloc(layout.size()).cast() },
            alignment => unsafe { mi_malloc_aligned(layout.size(), alignment).cast() },
        }
    }

    #[inline]
    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        count(layout.size() as i64);
        unsafe { mi_zalloc_aligned(layout.size(), layout.align()).cast() }
    }

    #[inline]
    unsafe fn realloc(&self, block: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        count(size as i64 - layout.size() as i64);
        match layout.align() {
            ..=USUAL_ALIGNMENT => unsafe { mi_realloc(block.cast(), size).cast() },
            alignment => unsafe { mi_realloc_aligned(block.cast(), size, alignment).cast() },
        }
    }

    #[inline]
    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        count(-(layout.size() as i64));
        unsafe { mi_free(block.cast()) }
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_block_keeps_its_alignment_and_its_bytes_as_it_grows() {
        #[derive(Clone, Copy, PartialEq, Debug)]
        #[repr(align(256))]
        struct Wide(u8);
        let mut blocks = vec![Wide(7)];
        blocks.resize(10_000, Wide(0));
        assert_eq!((blocks.as_ptr().addr() % 256, blocks[0]), (0, Wide(7)));
    }
}
