//! Finding, pairing with and forgetting a device.

use std::{fs, path::PathBuf, time::Duration};

use anyhow::{Context, Result, bail};
use serde_json::json;
use tactus_link::{BandError, Device, Event, Key, Model};

use super::session::{LinkArgs, Session};
use crate::shell::{Shell, or_dash, printable, table};

#[derive(clap::Args)]
pub(super) struct ScanArgs {
    /// How long to look
    #[arg(long, default_value_t = 5, value_parser = clap::value_parser!(u64).range(1..=30))]
    seconds: u64,
}

#[derive(clap::Args)]
pub(super) struct PairArgs {
    /// The address that `band scan` shows [default: the only device nearby]
    address: Option<String>,
    /// A key that the band already holds, as 32 hexadecimal digits. Mi Band 4 and 5 need one
    #[arg(long, conflicts_with = "key_file")]
    key: Option<String>,
    /// Read that key from a file, which keeps it out of the shell's history
    #[arg(long, value_name = "FILE")]
    key_file: Option<PathBuf>,
    /// Take only the pulse that the band shares. This needs no key, and leaves the band with its app
    #[arg(long, conflicts_with_all = ["key", "key_file"])]
    pulse_only: bool,
    #[command(flatten)]
    scan: ScanArgs,
    #[command(flatten)]
    link: LinkArgs,
}

pub(super) fn scan(args: ScanArgs, shell: &Shell) -> Result<()> {
    let devices = nearby(&Session::open(LinkArgs::default(), shell)?, &args)?;
    shell.print(&devices, || {
        if devices.is_empty() { format!("Nothing: {}.", BandError::NotFound) } else { list(&devices) }
    })
}

pub(super) fn pair(args: PairArgs, shell: &Shell) -> Result<()> {
    let read = |path: &PathBuf| fs::read_to_string(path).with_context(|| format!("cannot read {}", path.display()));
    // Parsed here, because clap would quote a mistyped key in its error.
    let key = args.key_file.as_ref().map(read).transpose()?.or(args.key);
    let key = key.map(|text| text.trim_start_matches('\u{feff}').parse::<Key>()).transpose()?;

    let mut session = Session::open(args.link, shell)?;
    let mut devices = nearby(&session, &args.scan)?;
    devices.retain(|device| args.address.as_ref().is_none_or(|address| address.eq_ignore_ascii_case(&device.address)));
    // A device that the system only remembers may be anywhere.
    if devices.iter().any(|device| device.rssi.is_some()) {
        devices.retain(|device| device.rssi.is_some());
    }
    let device = &match &devices[..] {
        [] => bail!(BandError::NotFound),
        [device] if args.pulse_only => Device { model: Model::HeartRateMonitor, ..device.clone() },
        [device] => device.clone(),
        _ => bail!("several devices are nearby; give the address of yours\n{}", list(&devices)),
    };
    session.catch_interruption()?;
    // A refusal that needs no radio comes with no event.
    if device.model.needs_server_key() && key.is_none() {
        bail!("{}, or take its shared pulse with --pulse-only", BandError::KeyRequired);
    }
    session.link.pair(device.clone(), key);
    let paired = session.wait_for(|event| if let Event::Paired(result) = event { Some(result) } else { None });
    session.close()?;
    paired?;
    shell.print(device, || {
        let next =
            if device.model.is_band() { "tactus band sync, or tactus band record" } else { "tactus band record" };
        format!("Paired with {}. Next: {next}.", printable(&device.name))
    })
}

pub(super) fn forget(shell: &Shell) -> Result<()> {
    let session = Session::open(LinkArgs::default(), shell)?;
    let was_paired = session.link.status().device.is_some();
    session.link.forget().wait()?;
    shell.print(&json!({ "forgotten": was_paired }), || if was_paired { "Forgotten." } else { "No band was paired." })
}

fn nearby(session: &Session, args: &ScanArgs) -> Result<Vec<Device>> {
    session.note(&format!("Scanning for {} s...", args.seconds));
    Ok(session.link.scan(Duration::from_secs(args.seconds)).wait()?)
}

fn list(devices: &[Device]) -> String {
    let row = |it: &Device| [it.address.clone(), it.name.clone(), it.model.name().into(), or_dash(it.rssi)];
    table(["Address", "Name", "Model", "dBm"], devices.iter().map(row))
}
