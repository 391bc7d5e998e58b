//! Checks of what no test here can run: the arm64 library, the AAR and the APK.

use std::{collections::BTreeSet, path::Path};

use anyhow::{Context, Result, ensure};
use xshell::{Shell, cmd};

use super::{
    btleplug,
    native::{Abi, FILE_NAME, PAGE_BYTES, llvm_tool},
};
use crate::tools::{MIN_API, Tools, files_under};

const MAX_LIBRARY_BYTES: usize = 11_000_000;
const SYSTEM_LIBRARIES: [&str; 4] = ["libc", "libdl", "liblog", "libm"];
const NETWORK_IMPORTS: [&str; 4] = ["socket", "connect", "sendto", "getaddrinfo"];
const NETWORK_PERMISSIONS: [&str; 2] = ["android.permission.INTERNET", "android.permission.ACCESS_NETWORK_STATE"];
/// A text that only the test hooks hold.
const TEST_HOOK: &[u8] = b"a panic that a test asked for";
const NATIVE_KOTLIN: &str = "android-bindings/tactus/src/main/kotlin/dev/tactus/internal/Native.kt";
/// Our classes and members that native code reaches by name. All of btleplug's count too.
const CALLED_FROM_NATIVE: [(&str, &[&str]); 5] = [
    ("dev/tactus/internal/Native", &["failure"]),
    ("dev/tactus/internal/NativeHost", &["bluetoothBlocker", "onBandChanged", "onReading", "onRecovery", "unixMillis"]),
    ("com/nonpolynomial/btleplug/android/impl/Adapter", &["handle", "startScan", "stopScan", "reportScanResult"]),
    ("com/nonpolynomial/btleplug/android/impl/Peripheral", &["connect", "write", "getNotifications"]),
    ("io/github/gedgygedgy/rust/ops/FnAdapter", &["data", "callInternal", "closeInternal"]),
];

/// Prints and counts what held, and stops at the first thing that did not.
#[derive(Default)]
struct Checks(usize);

impl Checks {
    fn that(&mut self, claim: &str, holds: bool) -> Result<()> {
        ensure!(holds, "it is not so that {claim}");
        println!("ok: {claim}");
        self.0 += 1;
        Ok(())
    }

    fn none(&mut self, claim: &str, exceptions: impl Iterator<Item = impl AsRef<str>>) -> Result<()> {
        let exceptions: Vec<_> = exceptions.map(|exception| exception.as_ref().to_owned()).collect();
        self.that(claim, exceptions.is_empty()).with_context(|| exceptions.join(", "))
    }
}

pub(super) fn library(tools: &Tools, library: &Path) -> Result<usize> {
    let shell = tools.shell;
    let readelf = llvm_tool(tools, "readelf");
    let report = cmd!(shell, "{readelf} --wide --program-headers --dynamic --dyn-syms {library}").read()?;
    let rows: Vec<Vec<&str>> = report.lines().map(|line| line.split_whitespace().collect()).collect();
    let last_of = |keep: &dyn Fn(&[&str]) -> bool| -> BTreeSet<&str> {
        rows.iter().filter(|row| keep(row)).filter_map(|row| row.last()?.split('@').next()).collect()
    };
    let imports = last_of(&|row| row.get(6) == Some(&"UND") && row[4] == "GLOBAL");
    let exports = last_of(&|row| row.len() == 8 && row[4] == "GLOBAL" && row[6] != "UND");
    let needed = last_of(&|row| row.get(1) == Some(&"(NEEDED)"));
    let alignments = last_of(&|row| row.first() == Some(&"LOAD"));
    ensure!(!(imports.is_empty() || needed.is_empty() || alignments.is_empty()), "readelf's output was not understood");

    let mut checks = Checks::default();
    let is_system = |name: &str| SYSTEM_LIBRARIES.iter().any(|library| name == format!("[{library}.so]"));
    checks.none("the arm64 library needs only Android's own libraries", needed.iter().filter(|n| !is_system(n)))?;
    // The NDK's own stubs hold the link to API 30.
    if tools.ndk.is_none() {
        let lists = SYSTEM_LIBRARIES.map(|library| shell.read_file(format!("xtask/android/no-ndk/{library}.syms")));
        let bionic = lists.into_iter().collect::<Result<String, _>>()?;
        let unknown = imports.iter().filter(|import| !bionic.lines().any(|symbol| symbol == **import));
        checks.none(&format!("its {} imports are on the list for API {MIN_API}", imports.len()), unknown)?;
    }
    checks.none("it imports no network call", NETWORK_IMPORTS.iter().filter(|name| imports.contains(*name)))?;
    let is_aligned = |hex: &str| u64::from_str_radix(&hex[2..], 16).is_ok_and(|alignment| alignment >= PAGE_BYTES);
    checks.none("its segments are aligned for 16 KB pages", alignments.iter().filter(|hex| !is_aligned(hex)))?;

    let declared: BTreeSet<_> =
        external_functions(shell)?.iter().map(|name| format!("Java_dev_tactus_internal_Native_{name}")).collect();
    let exported = exports.iter().filter(|name| name.starts_with("Java_")).map(|name| name.to_string()).collect();
    checks.none("its exports match Kotlin's external functions", declared.symmetric_difference(&exported))?;

    let bytes = shell.read_binary_file(library)?;
    checks.that("it has no test hooks", !bytes.windows(TEST_HOOK.len()).any(|window| window == TEST_HOOK))?;
    checks
        .that(&format!("its {} bytes are within {MAX_LIBRARY_BYTES}", bytes.len()), bytes.len() <= MAX_LIBRARY_BYTES)?;
    Ok(checks.0)
}

pub(super) fn aar(tools: &Tools, aar: &Path) -> Result<usize> {
    let shell = tools.shell;
    let folder = shell.create_temp_dir()?;
    let unpacked = folder.path();
    cmd!(shell, "unzip -q {aar} -d {unpacked}").quiet().run()?;
    let mut checks = Checks::default();

    let lacks_library = |abi: &&str| !unpacked.join("jni").join(abi).join(FILE_NAME).exists();
    checks.none("the AAR has the library for both ABIs", Abi::ALL.map(Abi::name).into_iter().filter(lacks_library))?;
    let classes = cmd!(shell, "unzip -Z1 {unpacked}/classes.jar").read()?;
    let missing = btleplug_classes(shell).into_iter().filter(|class| !classes.contains(&format!("{class}.class")));
    checks.none("it has btleplug's classes", missing)?;
    checks.that("it has R8 rules", shell.read_file(unpacked.join("proguard.txt"))?.contains("-keep"))?;
    let manifest = shell.read_file(unpacked.join("AndroidManifest.xml"))?;
    checks.none("it asks for no network permission", NETWORK_PERMISSIONS.iter().filter(|p| manifest.contains(*p)))?;
    Ok(checks.0)
}

pub(super) fn apk(tools: &Tools, apk: &Path) -> Result<usize> {
    let shell = tools.shell;
    let mut checks = Checks::default();

    let aapt2 = tools.build_tool("aapt2", "aapt")?;
    let manifest = cmd!(shell, "{aapt2} dump xmltree --file AndroidManifest.xml {apk}").read()?;
    let granted = NETWORK_PERMISSIONS.iter().filter(|permission| manifest.contains(*permission));
    checks.none("the APK's merged manifest asks for no network permission", granted)?;
    let forbids_backup = manifest.lines().any(|line| line.contains(":allowBackup(") && line.ends_with("=false"));
    checks.that("it forbids backup and is not debuggable", forbids_backup && !manifest.contains(":debuggable("))?;

    let files = cmd!(shell, "unzip -Z1 {apk}").read()?;
    let abis = files.lines().filter_map(|file| file.strip_prefix("lib/")?.split('/').next());
    let abis: BTreeSet<_> = abis.chain(Abi::ALL.map(Abi::name)).collect();
    let bare = abis.iter().filter(|abi| !files.contains(&format!("lib/{abi}/{FILE_NAME}")));
    checks.none("every ABI in it has our library", bare)?;

    let dexdump = tools.build_tool("dexdump", "dexdump")?;
    let dump = String::from_utf8_lossy(&cmd!(shell, "{dexdump} {apk}").quiet().output()?.stdout).into_owned();
    let class = |name: &str| dump.split("Class descriptor  : 'L").find(|text| text.starts_with(&format!("{name};'")));
    checks.that("R8 shrank it", class("dev/tactus/internal/Bridge").is_none())?;
    checks.none("R8 kept btleplug's classes", btleplug_classes(shell).iter().filter(|name| class(name).is_none()))?;
    let externals = external_functions(shell)?;
    let members =
        CALLED_FROM_NATIVE.iter().flat_map(|(owner, members)| members.iter().map(move |name| (*owner, *name)));
    let lost = members
        .chain(externals.iter().map(|name| (CALLED_FROM_NATIVE[0].0, name.as_str())))
        .filter(|(owner, name)| !class(owner).is_some_and(|text| text.contains(&format!(": '{name}'"))))
        .map(|(owner, name)| format!("{owner}.{name}"));
    checks.none("R8 kept the members that native code reaches by name", lost)?;

    let apksigner = tools.build_tool("apksigner", "apksigner")?;
    let signers = cmd!(shell, "{apksigner} verify --print-certs {apk}").read()?;
    checks.that("its signature holds, and is not a debug key's", !signers.contains("CN=Android Debug"))?;
    Ok(checks.0)
}

/// The names of the library's `external fun`s, which all belong in one file.
fn external_functions(shell: &Shell) -> Result<Vec<String>> {
    let mut names = Vec::new();
    for path in files_under(&shell.current_dir().join("android-bindings/tactus/src/main"), "kt") {
        for declaration in shell.read_file(&path)?.split("external fun ").skip(1) {
            ensure!(path.ends_with(NATIVE_KOTLIN), "{} has an external fun outside Native", path.display());
            names.extend(declaration.split('(').next().map(String::from));
        }
    }
    Ok(names)
}

fn btleplug_classes(shell: &Shell) -> Vec<String> {
    let folder = shell.current_dir().join(btleplug::FOLDER);
    let class = |file: &Path| Some(file.strip_prefix(&folder).ok()?.with_extension("").to_str()?.to_owned());
    files_under(&folder, "java").iter().filter_map(|file| class(file)).collect()
}
