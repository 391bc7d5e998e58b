//! Kotlin's spelling of Rust's names.

use heck::{ToLowerCamelCase, ToShoutySnakeCase};

pub(crate) fn member(name: &str) -> String {
    name.to_lower_camel_case()
}

/// A number is a word of its own: `MiBand3` is `MI_BAND_3`.
pub(crate) fn constant(variant: &str) -> String {
    let (words, number) = variant.split_at(variant.find(char::is_numeric).unwrap_or(variant.len()));
    format!("{words}_{number}").to_shouty_snake_case()
}

/// A class without its package.
pub(crate) fn class(name: &str) -> &str {
    name.rsplit_once('.').map_or(name, |(_, class)| class)
}

pub(crate) fn is_generated(name: &str) -> bool {
    name.starts_with("internal.")
}
