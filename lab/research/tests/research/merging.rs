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
    assert!(folder.init(date(2026, 6, 1)).unwrap_err().to_string().contains("already exists"));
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
        ("newer.age", sealed(&folder, "C", |export| export["format"] = json!("tactus-study-export/2")), Some(Foreign)),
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
    assert_eq!(rows, ["A,1,1,1,random,0.001,m1,,4,-0.25,0.5,-0.25,0.5,2.1,-0.25,0.5,,,0"]);
    assert_eq!(merged.analysis.participants, 2);
}

#[test]
fn text_stays_text_in_the_table_and_the_page() {
    let (_guard, folder) = new_study();
    let study = fs::read_to_string(folder.study_file()).unwrap();
    fs::write(folder.study_file(), study.replace("Music in daily life", "<script>{{ 7 * 7 }}")).unwrap();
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
