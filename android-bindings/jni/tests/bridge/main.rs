//! Keeps the generated Kotlin in step with the calls and types that it comes from.

mod kotlin;
mod names;

use std::{collections::HashSet, fs, path::Path};

use kotlin::Generator;

const MAIN: &str = "../tactus/src/main/kotlin/dev/tactus/internal";
const TEST: &str = "../tactus/src/test/kotlin/dev/tactus/internal";

/// Rewrites what is stale, so that a second run passes.
#[test]
fn the_generated_kotlin_is_up_to_date() {
    let mut generator = Generator::default();
    let calls = generator.calls("Calls", &tactus_jni::describe_calls(), &tactus_jni::describe_unasked());
    let hooks = generator.calls("Hooks", &tactus_jni::describe_hooks(), &[]);
    let files = [(MAIN, "Calls.kt", calls), (TEST, "Hooks.kt", hooks), (TEST, "Fields.kt", generator.fields())];

    let mut stale = Vec::new();
    for (folder, name, text) in files {
        let path = Path::new(env!("CARGO_MANIFEST_DIR")).join(folder).join(name);
        if fs::read_to_string(&path).ok().as_ref() != Some(&text) {
            fs::write(path, text).unwrap();
            stale.push(name);
        }
    }
    assert!(stale.is_empty(), "{stale:?} were stale, and have been rewritten; commit them");
}

#[test]
fn no_call_hides_another() {
    let mut names = HashSet::new();
    for call in [tactus_jni::describe_calls(), tactus_jni::describe_hooks()].concat() {
        assert!(names.insert(call.name), "two calls are named {}", call.name);
    }
}
