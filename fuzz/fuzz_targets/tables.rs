//! Any bytes as a track table: no panic, and only valid tracks, each with an id of its own.
#![no_main]

use std::collections::HashSet;

/// Lets the fuzzer reach the rows without first having to spell a header.
const HEADER: &[u8] = b"id,title,artist,energy,key,mode,loudness,tempo,duration,popularity\n";

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let json = [br#"[{"id":"a","key":0,"artists":"#, bytes].concat();
    for file in [bytes, &[HEADER, bytes].concat(), &json] {
        let Ok(table) = tactus_import::parse_table(file) else { continue };
        let mut ids = HashSet::new();
        assert!(table.tracks.iter().all(|track| track.validate().is_ok() && ids.insert(&track.id)));
        assert!(table.rejected.is_sorted_by_key(|row| row.line));
        assert_eq!(table.lines.len(), table.tracks.len());
    }
});
