"""Runs other audio tools for comparison. They are never part of Tactus.

Usage: audio_peers.py essentia FILE... > essentia.csv    tempo and key, for `audio-lab evaluate`
       audio_peers.py speed TACTUS FILE...               CPU time and memory of `tactus analyze` and bliss

Needs essentia and bliss-audio from PyPI, and GNU time.
"""

import csv
import json
import subprocess
import sys
from pathlib import Path

NOTES = {"C": 0, "D": 2, "E": 4, "F": 5, "G": 7, "A": 9, "B": 11}
BLISS = "import sys, bliss_audio\nfor file in sys.argv[1:]: bliss_audio.Song(file).analysis"


def essentia(files: list[str]) -> None:
    import essentia.standard as es

    table = csv.writer(sys.stdout)
    table.writerow(["file", "tempo", "percival_tempo", "key", "mode"])
    for file in files:
        samples = es.MonoLoader(filename=file, resampleQuality=4)()
        note, mode, _ = es.KeyExtractor()(samples)
        key = (NOTES[note[0]] + note.count("#") - note.count("b")) % 12
        tempi = es.RhythmExtractor2013()(samples)[0], es.PercivalBpmEstimator()(samples)
        table.writerow([Path(file).name, *tempi, key, mode])


def measure(command: list[str]) -> tuple[float, float, str]:
    """A command's CPU seconds, peak megabytes and output."""
    run = subprocess.run(["time", "-f", "%U %S %M", *command], check=True, capture_output=True, text=True)
    user, system, kilobytes = map(float, run.stderr.splitlines()[-1].split())
    return user + system, kilobytes / 1024, run.stdout


def speed(tactus: str, files: list[str]) -> None:
    seconds, megabytes, output = measure([tactus, "--json", "analyze", *files])
    audio = sum(row["duration"] for row in json.loads(output))
    print(f"{len(files)} files, {audio:.0f} s of audio")
    print(f"tactus: {seconds:.2f} s, {audio / seconds:.0f} times real time, {megabytes:.0f} MB")
    start_up = measure([sys.executable, "-c", BLISS])[0]
    peer, megabytes, _ = measure([sys.executable, "-c", BLISS, *files])
    peer -= start_up
    print(f"bliss:  {peer:.2f} s, {audio / peer:.0f} times real time, {megabytes:.0f} MB")
    print(f"ratio:  {peer / seconds:.1f}")


if __name__ == "__main__":
    match sys.argv[1:]:
        case ["essentia", *files]:
            essentia(files)
        case ["speed", tactus, *files]:
            speed(tactus, files)
        case _:
            sys.exit(__doc__)
