//! Packets and traces, for bug reports.

use std::{fs::File, io::BufReader, path::Path};

use anyhow::{Context, Result};
use serde_json::json;
use tactus_bracelet::{Channel, Model, packet, trace};
use uuid::Uuid;

use crate::shell::{Shell, or_dash, printable};

#[derive(clap::Args)]
pub(super) struct DecodeArgs {
    /// The characteristic that it came from
    uuid: Uuid,
    /// Its bytes in hexadecimal, with or without spaces or colons
    #[arg(required = true)]
    hex: Vec<String>,
    /// Read history as the Mi Band 5 sends it, in samples of eight bytes
    #[arg(long)]
    long_samples: bool,
}

pub(super) fn decode(args: DecodeArgs, shell: &Shell) -> Result<()> {
    let channel = Channel::from_uuid(args.uuid).context("Tactus knows no characteristic with this UUID")?;
    let digits = args.hex.concat().replace(|it: char| it.is_whitespace() || it == ':', "");
    let bytes = hex::decode(digits.trim_start_matches("0x")).context("the packet is not hexadecimal bytes")?;
    let model = if args.long_samples { Model::MiBand5 } else { Model::MiBand3 };
    let packet = packet::decode(model, channel, &bytes)
        .with_context(|| format!("these {} bytes fit no packet of the {channel:?} characteristic", bytes.len()))?;
    let fields = serde_json::to_string_pretty(&packet)?;
    shell.print(&packet, || format!("{channel:?} {fields}"))
}

pub(super) fn replay(file: &Path, shell: &Shell) -> Result<()> {
    let reader = File::open(file).with_context(|| format!("cannot open {}", file.display()))?;
    let trace::Replay { firmware, failures, samples, minutes, discarded_rounds, unreadable_packets } =
        trace::replay(BufReader::new(reader))?;
    let value = json!({
        "firmware": firmware, "failures": failures, "samples": samples, "minutes": minutes,
        "discarded_rounds": discarded_rounds, "unreadable_packets": unreadable_packets,
    });
    shell.print(&value, || {
        let totals = [
            format!("Firmware: {}", or_dash(firmware.as_deref().map(printable))),
            format!("Live seconds: {}", samples.len()),
            format!("Minutes of history: {}", minutes.len()),
            format!("Discarded rounds: {discarded_rounds}"),
            format!("Unreadable packets: {unreadable_packets}"),
        ];
        let failures = failures.iter().map(|(cause, times)| format!("{times} x {}", printable(cause)));
        totals.into_iter().chain(failures).collect::<Vec<_>>().join("\n")
    })
}
