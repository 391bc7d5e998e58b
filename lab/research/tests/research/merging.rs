use std::path::Path;

use tactus_research::Problem::*;

use crate::*;

fn sealed(folder: &Folder, pseudonym: &str, change: impl FnOnce(&mut Value)) -> Vec<u8> {
    let (_, design) = folder.design().unwrap();
    let mut export = export_json(design.id.as_str(), pseudonym);
    change(&mut export);
    age::encrypt(&design.public_key, export.to_string().as_bytes()).unwrap()
}

#[test]
fn init_overwrites_nothing_and_keeps_the_key_private() {
    let (_guard, folder) = new_study();
    let key = fs::read_to_string(folder.key_file()).unwrap();
    #[cfg(unix)]
    assert_eq!(std::os::unix::fs::MetadataExt::mode(&fs::metadata(folder.key_file()).unwrap()) & 0o077, 0);
    fs::remove_file(folder.study_file()).unwrap();
    assert!(folder.init(Template::Paper, date(2026, 6, 1)).unwrap_err().to_string().contains("already exists"));
    assert_eq!(fs::read_to_string(folder.key_file()).unwrap(), key);
}

#[test]
fn another_studys_key_is_refused_by_name() {
    let [(_one, folder), (_other, other)] = [new_study(), new_study()];
    fs::copy(other.key_file(), folder.key_file()).unwrap();
    assert!(folder.merge(|_| ()).unwrap_err().to_string().contains("does not hold the private key"));
}

#[test]
fn unusable_files_are_named_and_the_rest_merged() {
    let [(_one, folder), (_other, other)] = [new_study(), new_study()];
    let good = sealed(&folder, "A", |_| ());
    let mut flipped = good.clone();
    flipped[good.len() - 30] ^= 1;
    let later = |export: &mut Value| (export["edition"], export["listens"]) = (json!(2), json!([]));
    let files = [
        ("a (1).age", good.clone(), Some(Duplicate)),
        ("a.age", good.clone(), None),
        ("b-first.age", sealed(&folder, "B", |_| ()), Some(Duplicate)),
        ("b-second.age", sealed(&folder, "B", later), None),
        ("cut.age", good[..good.len() / 2].into(), Some(Damaged)),
        ("empty.age", Vec::new(), Some(Damaged)),
        ("flipped.age", flipped, Some(Damaged)),
        ("newer.age", sealed(&folder, "C", |export| export["format"] = json!("tactus-study-export/3")), Some(Foreign)),
        ("notes.txt", b"call on Tuesday".into(), Some(Foreign)),
        ("other-id.age", sealed(&folder, "D", |export| export["study"] = json!("another")), Some(Foreign)),
        ("other-key.age", sealed(&other, "E", |_| ()), Some(Foreign)),
        ("rated-9.age", sealed(&folder, "F", |export| export["listens"][0]["rating"] = json!(9)), Some(Damaged)),
        ("simulated.age", sealed(&folder, "G", |export| export["simulated"] = json!(true)), Some(Rehearsal)),
    ];
    files.iter().for_each(|(name, bytes, _)| fs::write(folder.exports().join(name), bytes).unwrap());

    let merged = merge(&folder);
    let expected: Vec<_> = files.iter().filter_map(|(name, _, problem)| Some((*name, (*problem)?))).collect();
    assert_eq!(merged.set_aside.iter().map(|file| (&*file.file, file.problem)).collect::<Vec<_>>(), expected);
    let report = result(&folder, "report.html");
    assert!(expected.iter().all(|(name, _)| report.contains(name)) && !report.contains("This is a rehearsal"));
    let rows: Vec<_> = result(&folder, "listens.csv").lines().skip(1).map(String::from).collect();
    assert_eq!(rows, ["A,,,1,random,,m1,,4,-0.25,0.5,-0.25,0.5,,,,,,0,1"]);
    assert_eq!(merged.analysis.participants, 2);
}

/// The folder is a rehearsal by release 0.1.0, with the table that it merged.
#[test]
fn exports_of_the_first_release_merge_whole() {
    let first = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/research/first-release");
    let (_guard, folder) = new_study();
    fs::copy(first.join("study.toml"), folder.study_file()).unwrap();
    fs::copy(first.join("private-key.txt"), folder.key_file()).unwrap();
    for export in fs::read_dir(first.join("exports")).unwrap().map(Result::unwrap) {
        fs::copy(export.path(), folder.exports().join(export.file_name())).unwrap();
    }
    let merged = merge(&folder);
    assert_eq!((merged.first_format, merged.set_aside.len(), merged.mismatches.len()), (4, 0, 0));
    let table = result(&folder, "listens.csv");
    let without_last_column = table.lines().map(|row| row.rsplit_once(',').unwrap().0);
    assert!(without_last_column.eq(fs::read_to_string(first.join("listens.csv")).unwrap().lines()));
    assert!(result(&folder, "report.html").contains("4 of 4 exports are from release 0.1.0"));
}

#[test]
fn an_export_made_under_other_terms_is_used_and_reported() {
    let (_guard, folder) = new_study();
    let send = |pseudonym: &str| {
        let terms = json!(folder.design().unwrap().1.terms());
        fs::write(folder.exports().join(pseudonym), sealed(&folder, pseudonym, |export| export["terms"] = terms))
            .unwrap();
    };
    send("A");
    edit(&folder, "max_gap_minutes = 120", "max_gap_minutes = 90");
    send("B");
    edit(&folder, "your daily routine", "your routine");
    send("C");
    edit(&folder, "Music in daily life", "Another title");

    let merged = merge(&folder);
    let found: Vec<_> =
        merged.mismatches.iter().map(|one| (one.pseudonym.as_str(), one.protocol, one.consent)).collect();
    assert_eq!((found, merged.analysis.participants), (vec![("A", true, true), ("B", false, true)], 3));
    assert!(result(&folder, "report.html").contains("2 of 3 took part under another study file"));
    assert!(
        result(&folder, "participants.csv").lines().map(|row| row.ends_with(",1,0")).eq([false, false, false, true])
    );
}

#[test]
fn text_stays_text_in_the_table_and_the_page() {
    let (_guard, folder) = new_study();
    edit(&folder, "Music in daily life", "<script>{{ 7 * 7 }}");
    let odd = |export: &mut Value| {
        (export["listens"][0]["track"], export["listens"][0]["model"]) = (json!(" @a, \"b\""), json!("<script>"));
    };
    fs::write(folder.exports().join("a.age"), sealed(&folder, "=1+1", odd)).unwrap();
    fs::write(folder.exports().join("a&b.age"), "").unwrap();
    merge(&folder);

    let table = result(&folder, "listens.csv");
    let row = csv::Reader::from_reader(table.as_bytes()).records().next().unwrap().unwrap();
    assert_eq!((&row[0], &row[7]), ("'=1+1", "' @a, \"b\""));
    let report = result(&folder, "report.html");
    assert!(!report.contains("<script") && report.contains("&lt;script&gt;{{ 7 * 7 }}") && report.contains("a&amp;b"));
}
