"""Cuts recorded speech into ten-second clips, in several rooms, for fitting the test for speech.

Usage: cut_speech.py RECORDINGS OUT

RECORDINGS holds unpacked Debian packages, one folder each. OUT gets WAV files, and labels.csv with each one's source.
Needs ffmpeg, and numpy from PyPI.
"""

import csv
import subprocess
import sys
import wave
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

Samples = NDArray[np.float64]

RATE = 16_000
SECONDS = 10
CLIPS_A_SOURCE = 40
# Whole sentences. The packages also hold single words, tones and modem signals.
SOURCES = {
    "asterisk-core-sounds-*": ["demo-*.g722", "conf-*menu*.g722", "vm-*opts*.g722", "vm-instructions.g722"],
    "codec2-examples": ["all.wav", "speech_orig_16k.wav", "ve9qrp.wav", "vk5qi.wav"],
    "pocketsphinx-testdata": ["sense_and_sensibility*.wav", "00?.wav"],
}


def decode(path: Path) -> Samples:
    command = ["ffmpeg", "-v", "error", "-i", str(path), "-ac", "1", "-ar", str(RATE), "-f", "f64le", "-"]
    return np.frombuffer(subprocess.run(command, check=True, capture_output=True).stdout)


def clip(speech: Samples, random: np.random.Generator) -> Samples:
    """A stretch at another speed, and so another pitch, with an echo and a hiss."""
    times = np.arange(SECONDS * RATE) * random.uniform(0.75, 1.1)
    samples = np.interp(times + random.uniform(0, len(speech) - times[-1]), np.arange(len(speech)), speech)
    echo = random.normal(size=RATE) * np.exp(-7 * np.arange(RATE) / (RATE * random.uniform(0.1, 0.7)))
    echo *= 10 ** random.uniform(-2, -0.2) / np.linalg.norm(echo)
    echo[0] = 1
    samples = np.fft.irfft(np.fft.rfft(samples) * np.fft.rfft(echo, len(samples)))
    samples += random.normal(size=len(samples)) * samples.std() * 10 ** random.uniform(-3, -1)
    return np.asarray(samples / np.abs(samples).max())


def main() -> None:
    recordings, out = map(Path, sys.argv[1:])
    out.mkdir(parents=True, exist_ok=True)
    random = np.random.default_rng(1)
    with (out / "labels.csv").open("w", newline="") as table:
        labels = csv.writer(table)
        labels.writerow(["file", "source"])
        for packages, patterns in SOURCES.items():
            for package in sorted(recordings.glob(packages)):
                paths = [path for pattern in patterns for path in sorted(package.rglob(pattern))]
                speech = np.concatenate([decode(path) for path in paths])
                for number in range(CLIPS_A_SOURCE):
                    name = f"{package.name}-{number}.wav"
                    with wave.open(str(out / name), "wb") as audio:
                        audio.setparams((1, 2, RATE, 0, "NONE", ""))
                        audio.writeframes((32_000 * clip(speech, random)).astype(np.int16).tobytes())
                    labels.writerow([name, package.name])


if __name__ == "__main__":
    main()
