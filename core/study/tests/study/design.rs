use tactus_study::{Design, MAX_FILE_BYTES};

use crate::{FILE, second_format, with_pool};

#[test]
fn each_mistake_is_reported_with_its_line() {
    let file = with_pool(2);
    for (right, wrong, expected) in [
        ("format = 1", "format = 3\nnovelty = 1", "line 2: this Tactus reads only formats 1 to 2"),
        ("\"A week of listening\"", "\"A week", "line 4: "),
        ("\"A week of listening\"", "\" \"", "line 4: title must not be empty"),
        ("\"age1", "\"age2", "line 6: public_key must be"),
        ("\"age1", "\"AGE-SECRET-KEY-1", "line 6: this is a private key"),
        ("2026-05-04", "\"04/05/2026\"", "line 7: a date must be year-month-day"),
        ("2026-05-04", "04/05/2026", "line 7: a date must be year-month-day"),
        ("2026-05-04", "4 May 2026", "line 7: a date must be year-month-day"),
        ("2026-05-10", "10.05.2026", "line 8: a date must be year-month-day"),
        ("\"22:00\"", "10pm", "line 14: a time must be on the 24-hour clock"),
        ("\"22:00\"", "22.00", "line 14: a time must be on the 24-hour clock"),
        ("\"22:00\"", "“22:00”", "line 14: this line has curly quotes"),
        ("listening\"", "listening”", "line 4: this line has curly quotes"),
        ("\"caapg\"", "‘caapg’", "line 20: this line has curly quotes"),
        ("\"I agree to take part.\"", "\"\"\"\nI “agree”\n”””", "line 11: this line has curly quotes"),
        ("= 120", "=\u{a0}120", "line 13: this line has a no-break space"),
        ("2026-05-10", "2026-05-03", "line 8: last_day must not be before first_day"),
        ("2026-05-10", "2028-05-03", "line 8: a study of over 366 days needs days_each"),
        ("min_gap_minutes", "min_gap", "line 12: unknown field `min_gap`"),
        ("= 120", "= 1.5", "line 13: invalid type: floating point `1.5`, expected a whole number"),
        ("= 120", "= 30", "line 13: max_gap_minutes must be from 60 to 720"),
        ("\"22:00\"", "\"10 pm\"", "line 14: a time must be on the 24-hour clock"),
        ("\"22:00\"", "\"08:30\"", "line 15: quiet hours must leave at least an hour"),
        ("= 45", "= 90", "line 16: answer_within_minutes must be from 1 to 60"),
        ("unprompted_tasks = true\n", "", "line 11: missing field `unprompted_tasks`"),
        ("\"caapg\"", "\n\"capg\"", "line 21: unknown variant `capg`, expected one of `random`"),
        ("\"caapg\"", "\"mumr\"", "line 20: this arm is listed twice"),
        ("context_consent", "# context_consent", "line 24: this level needs a context_consent"),
        ("audio-1", "audio-0", "line 28: another track in the pool has the same audio"),
    ] {
        let message = Design::parse(&file.replace(right, wrong)).unwrap_err().to_string();
        assert!(message.starts_with(expected), "{wrong}: {message}");
    }
}

#[test]
fn the_file_reads_the_same_however_it_was_saved() {
    let quoted_date = FILE.replace("2026-05-04", "\"2026-05-04\"");
    let [bare_time, short_time] = [FILE.replace("\"22:00\"", "22:00"), FILE.replace("08:00", "8:00")];
    for saved in [format!("\u{feff}{FILE}"), FILE.replace('\n', "\r\n"), bare_time, short_time, quoted_date] {
        assert_eq!(Design::parse(&saved).unwrap(), Design::parse(FILE).unwrap());
    }
}

#[test]
fn swapped_quiet_hours_are_refused_unless_they_are_meant() {
    let swapped = |file: &str| file.replace("from = \"22", "from = \"08").replace("until = \"08", "until = \"22");
    let file = swapped(&second_format());
    assert!(Design::parse(&file).unwrap_err().to_string().starts_with("line 14: prompts would come at night"));
    Design::parse(&file.replace("[prompts]", "[prompts]\nat_night = true")).unwrap();
    assert!(Design::parse(&swapped(FILE)).unwrap().prompts.come_at_night(), "a stored study must still open");
}

#[test]
fn the_terms_change_with_the_protocol_or_the_words_and_with_nothing_else() {
    let terms = |from, to| Design::parse(&FILE.replace(from, to)).unwrap().terms();
    let usual = terms("", "");
    assert_eq!(
        [usual.protocol.as_str(), usual.consent.as_str()],
        ["h79b2be5684f4bc29", "h1f6ba286aefd101f"],
        "phones in the field give these"
    );
    assert!(
        [terms("desk", "office"), terms("\n", "\r\n"), terms("to take", " to\\ntake")]
            .iter()
            .all(|same| *same == usual)
    );
    let (longer, reworded) = (terms("= 120", "= 121"), terms("take part", "join"));
    assert!(longer.protocol != usual.protocol && longer.consent == usual.consent);
    assert!(reworded.protocol == usual.protocol && reworded.consent != usual.consent);
}

#[test]
fn huge_deep_and_cut_files_are_refused_without_a_panic() {
    assert!(Design::parse(&format!("{FILE}{}", " ".repeat(MAX_FILE_BYTES))).is_err());
    assert!(Design::parse(&FILE.replace("2026-05-04", &"[".repeat(100_000))).is_err());
    assert!((0..FILE.len() - 1).all(|end| Design::parse(&FILE[..end]).is_err()));
}
