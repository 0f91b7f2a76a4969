//! Results of slow work that `watch` keeps from one build to the next. Other commands keep nothing.

use std::collections::BTreeMap;
use std::hash::{BuildHasher, Hash, Hasher};
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, Mutex, PoisonError};

use foldhash::quality::{FixedState, FoldHasher};

/// The number of the current build, or 0 where there will be only one.
static BUILD: AtomicU64 = AtomicU64::new(0);

/// A result outlives this many builds that do not use it, such as those that stop at a typing slip.
const BUILDS_KEPT: u64 = 8;

/// From here on results are kept.
pub fn start_build() {
    BUILD.fetch_add(1, Ordering::Relaxed);
}

/// A hash to put in many keys. It is not worked out where nothing is kept.
pub fn fingerprint(feed: impl FnOnce(&mut FoldHasher)) -> u64 {
    let mut hasher = FixedState::default().build_hasher();
    if BUILD.load(Ordering::Relaxed) > 0 {
        feed(&mut hasher);
    }
    hasher.finish()
}

pub struct Memo<T>(Mutex<Kept<T>>);

struct Kept<T> {
    /// By the hash of the key, each with the last build that used it.
    results: BTreeMap<u64, (u64, Arc<T>)>,
    swept_in: u64,
}

impl<T> Memo<T> {
    #[expect(clippy::new_without_default, reason = "a memo is always a static")]
    pub const fn new() -> Self {
        Self(Mutex::new(Kept { results: BTreeMap::new(), swept_in: 0 }))
    }

    /// `key` must hold everything that the result depends on.
    pub fn get(&self, key: &(impl Hash + ?Sized), compute: impl FnOnce() -> T) -> Arc<T> {
        let build = BUILD.load(Ordering::Relaxed);
        if build == 0 {
            return Arc::new(compute());
        }
        let (hash, kept) =
            (fingerprint(|hasher| key.hash(hasher)), || self.0.lock().unwrap_or_else(PoisonError::into_inner));
        if let Some((used_in, result)) = kept().results.get_mut(&hash) {
            *used_in = build;
            return result.clone();
        }
        let result = Arc::new(compute());
        let mut kept = kept();
        if std::mem::replace(&mut kept.swept_in, build) != build {
            kept.results.retain(|_, (used_in, _)| *used_in + BUILDS_KEPT >= build);
        }
        kept.results.insert(hash, (build, result.clone()));
        result
    }
}
