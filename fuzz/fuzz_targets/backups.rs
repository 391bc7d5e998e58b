//! Any bytes as a backup: no panic, a refusal changes nothing, and what is restored can be saved and restored again.
#![no_main]

use tactus_engine::{Engine, Options};

fn empty() -> Engine {
    Engine::in_memory(Options::default()).unwrap()
}

fn counts(engine: &Engine) -> (usize, usize) {
    (engine.tracks().unwrap().len(), engine.history(None).unwrap().len())
}

thread_local! {
    /// Making a store costs far more than refusing an input, so one serves until something is restored into it.
    static ENGINE: std::cell::RefCell<Engine> = empty().into();
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    ENGINE.with_borrow_mut(|engine| {
        if engine.restore(bytes).is_err() {
            return assert_eq!(counts(engine), (0, 0));
        }
        let (mut saved, copy) = (Vec::new(), empty());
        engine.backup(&mut saved).unwrap();
        copy.restore(saved.as_slice()).unwrap();
        assert_eq!(counts(&copy), counts(engine));
        *engine = empty();
    });
});
