//! The HTML guide to a spec.
