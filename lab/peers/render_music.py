"""Renders MIDI and tracker music whose tempo is known, for comparing Tactus with its peers.

Usage: render_music.py SCORES OUT

SCORES holds unpacked Debian packages, one folder each. OUT gets a WAV file for each piece with a
steady tempo, and labels.csv. A hash of the title puts each piece in the part "tune" or "test".
Needs fluidsynth, fluid-soundfont-gm and libopenmpt0, and mido and numpy from PyPI.
"""

import csv
import ctypes
import io
import struct
import subprocess
import sys
import tempfile
import wave
import zlib
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import mido
import numpy as np

RATE = 22_050
SECONDS = 50
SOUNDFONT = "/usr/share/sounds/sf2/FluidR3_GM.sf2"
DRUM_CHANNEL = 9
# Major and minor profiles: Krumhansl and Kessler's, then Albrecht and Shanahan's.
PROFILES = [
    {
        "major": [6.35, 2.23, 3.48, 2.33, 4.38, 4.09, 2.52, 5.19, 2.39, 3.66, 2.29, 2.88],
        "minor": [6.33, 2.68, 3.52, 5.38, 2.60, 3.53, 2.54, 4.75, 3.98, 2.69, 3.34, 3.17],
    },
    {
        "major": [23.8, 0.6, 11.1, 0.6, 13.7, 9.4, 1.6, 21.4, 0.9, 8.0, 0.8, 8.1],
        "minor": [22.0, 0.6, 10.4, 12.3, 1.9, 10.3, 1.2, 21.4, 6.2, 2.2, 6.1, 5.2],
    },
]


@dataclass
class Piece:
    samples: bytes
    tempo: float | None
    key: tuple[int, str] | None = None


@dataclass
class Note:
    start: float
    beat: float
    pitch: int
    drum: bool
    seconds: float = 0.0


def steady(tempo_seconds: Counter[int]) -> float | None:
    """The tempo that holds for nine tenths of the time, if it is one that a listener could tap."""
    tempo, seconds = tempo_seconds.most_common(1)[0]
    return tempo if seconds >= 0.9 * tempo_seconds.total() and 50 <= tempo <= 220 else None


def key_of(notes: list[Note]) -> tuple[int, str] | None:
    """The key on which both profiles and the bass agree. Key signatures in these files are mostly unset."""
    pitches = np.array([note.pitch for note in notes if not note.drum], dtype=int)
    seconds = np.array([note.seconds for note in notes if not note.drum])
    if not seconds.any():
        return None
    held = np.bincount(pitches % 12, seconds, 12)
    bass = np.bincount(pitches % 12, seconds * (pitches <= np.quantile(pitches, 0.25)), 12)
    found = {
        max(
            (np.corrcoef(np.roll(profile, tonic), held)[0, 1], tonic, mode)
            for mode, profile in profiles.items()
            for tonic in range(12)
        )[1:]
        for profiles in PROFILES
    }
    key = found.pop()
    return key if not found and key[0] == bass.argmax() else None


def render_midi(data: bytes) -> Piece:
    score = mido.MidiFile(file=io.BytesIO(data), clip=True)
    opening = mido.MidiTrack()
    notes: list[Note] = []
    sounding: dict[tuple[int, int], Note] = {}
    tempi: Counter[int] = Counter()
    now, ticks, microseconds = 0.0, 0, 500_000
    for message in mido.merge_tracks(score.tracks):
        step = mido.tick2second(message.time, score.ticks_per_beat, microseconds)
        now, ticks = now + step, ticks + message.time
        if now > SECONDS:
            break
        opening.append(message)
        tempi[round(mido.tempo2bpm(microseconds))] += round(1000 * step)
        if message.type == "set_tempo":
            microseconds = message.tempo
        elif message.type in ("note_on", "note_off"):
            if ended := sounding.pop((message.channel, message.note), None):
                ended.seconds = now - ended.start
            if message.type == "note_on" and message.velocity:
                notes.append(Note(now, ticks / score.ticks_per_beat, message.note, message.channel == DRUM_CHANNEL))
                sounding[message.channel, message.note] = notes[-1]
    if now < 20 or not notes:
        return Piece(b"", None)
    # Music played in without a metronome ignores the file's tempo.
    on_grid = max(abs(np.mean([np.exp(2j * np.pi * n * note.beat) for note in notes])) for n in (2, 3, 4, 6))
    for channel in range(16):
        opening.append(mido.Message("control_change", channel=channel, control=120))
    with tempfile.TemporaryDirectory() as folder:
        midi, raw = Path(folder, "piece.mid"), Path(folder, "piece.raw")
        mido.MidiFile(ticks_per_beat=score.ticks_per_beat, tracks=[opening]).save(midi)
        options = f"-niq -g 0.5 -C0 -r {RATE} -T raw -O s16 -o synth.dynamic-sample-loading=1".split()
        subprocess.run(["fluidsynth", *options, "-F", raw, SOUNDFONT, midi], check=True, capture_output=True)
        stereo = np.fromfile(raw, np.int16).reshape(-1, 2)[: RATE * SECONDS]
    return Piece(
        stereo.mean(axis=1).astype(np.int16).tobytes(), steady(tempi) if on_grid > 0.4 else None, key_of(notes)
    )


def render_module(data: bytes) -> Piece:
    openmpt = ctypes.CDLL("libopenmpt.so.0")
    openmpt.openmpt_module_create_from_memory.restype = ctypes.c_void_p
    openmpt.openmpt_module_get_current_estimated_bpm.restype = ctypes.c_double
    pointer = openmpt.openmpt_module_create_from_memory(data, ctypes.c_size_t(len(data)), None, None, None)
    if not pointer:
        return Piece(b"", None)
    module, block = ctypes.c_void_p(pointer), (ctypes.c_int16 * (RATE // 10))()
    samples = bytearray()
    tempi: Counter[int] = Counter()
    for _ in range(SECONDS * 10):
        count = openmpt.openmpt_module_read_mono(module, RATE, ctypes.c_size_t(len(block)), block)
        samples += bytes(block)[: 2 * count]
        tempi[round(openmpt.openmpt_module_get_current_estimated_bpm(module))] += count
    openmpt.openmpt_module_destroy(module)
    return Piece(bytes(samples), steady(tempi) if tempi.total() >= 20 * RATE else None)


def scores(folder: Path) -> Iterator[tuple[str, bytes]]:
    for path in sorted(folder.rglob("*")):
        package, suffix = path.relative_to(folder).parts[0], path.suffix.lower()
        if suffix in (".mid", ".mod", ".xm", ".it", ".s3m"):
            yield f"{package}-{path.stem}", path.read_bytes()
        elif suffix == ".wad":
            wad = path.read_bytes()
            count, table = struct.unpack_from("<ii", wad, 4)
            for start, size, name in struct.iter_unpack("<ii8s", wad[table : table + 16 * count]):
                if wad[start : start + 4] == b"MThd" and size:
                    yield f"{path.stem}-{name.rstrip(bytes(1)).decode()}", wad[start : start + size]


def main() -> None:
    source, out = map(Path, sys.argv[1:])
    out.mkdir(parents=True, exist_ok=True)
    seen: set[bytes] = set()
    with (out / "labels.csv").open("w", newline="") as table:
        labels = csv.writer(table)
        labels.writerow(["file", "part", "tempo", "key", "mode"])
        for name, data in scores(source):
            if data in seen:
                continue
            seen.add(data)
            try:
                piece = render_midi(data) if data.startswith(b"MThd") else render_module(data)
            except (OSError, EOFError, ValueError, mido.KeySignatureError) as error:
                print(f"{name}: {error}", file=sys.stderr)
                continue
            if piece.tempo or piece.key:
                with wave.open(str(out / f"{name}.wav"), "wb") as audio:
                    audio.setparams((1, 2, RATE, 0, "NONE", ""))
                    audio.writeframes(piece.samples)
                part = ("tune", "test")[zlib.crc32(name.encode()) >> 8 & 1]
                labels.writerow([f"{name}.wav", part, piece.tempo, *(piece.key or (None, None))])


if __name__ == "__main__":
    main()
