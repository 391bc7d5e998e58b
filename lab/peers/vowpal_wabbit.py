"""Vowpal Wabbit's contextual bandit, as a peer for `tactus simulate --peer python vowpal_wabbit.py`.

Each track is an action described by its features, artist and emotion, crossed with the context. Further arguments
replace the learner's options, which were the best of those tried on the listeners that Tactus was tuned on.
"""

import json
import math
import random
import statistics
import sys
from collections import deque
from typing import Any

from vowpalwabbit import Workspace

OPTIONS = "--squarecb --gamma_scale 1000 --learning_rate 4"
FEATURES = ("valence", "energy", "tempo", "loudness", "danceability", "acousticness")
# Scoring every track at every play is too slow, and the best of a hundred is already in the top percent.
SLATE = 100
# As many as rest in Tactus: three hours of listening.
RESTING = 45


def describe(tracks: list[dict[str, Any]]) -> list[str]:
    """One action for each track. Squares let a linear learner find a region."""
    lines = ["|t" for _ in tracks]
    for name in FEATURES:
        known = [(index, track["features"][name]) for index, track in enumerate(tracks) if name in track["features"]]
        values = [value for _, value in known] or [0.0]
        mean, deviation = statistics.fmean(values), statistics.pstdev(values) or 1.0
        for index, value in known:
            standard = (value - mean) / deviation
            lines[index] += f" {name}:{standard:.3f} {name}2:{standard * standard - 1:.3f}"
    artists = {name: number for number, name in enumerate(dict.fromkeys(track["artist"] for track in tracks))}
    for index, track in enumerate(tracks):
        valence, arousal = (track["features"].get(name, 0.5) - 0.5 for name in FEATURES[:2])
        emotion = round(math.atan2(arousal, valence) / (math.pi / 4)) % 8
        lines[index] += f" emotion{emotion} |a artist{artists[track['artist']]}"
    return lines


def main() -> None:
    start = json.loads(input())
    actions, chance = describe(start["tracks"]), random.Random(start["seed"])
    learner = Workspace(f"--cb_explore_adf --quiet -q ct {' '.join(sys.argv[1:]) or OPTIONS}")
    resting: deque[int] = deque(maxlen=min(RESTING, len(actions) // 2))
    for line in sys.stdin:
        drawn = chance.sample(range(len(actions)), min(SLATE + RESTING, len(actions)))
        slate = [track for track in drawn if track not in resting][:SLATE]
        example = [f"shared |c {json.loads(line)['context'].replace(',', '')}", *(actions[track] for track in slate)]
        chances = learner.predict(example)
        choice = chance.choices(range(len(slate)), chances)[0]
        print(slate[choice], flush=True)
        resting.append(slate[choice])
        cost = -json.loads(input())["reward"] / 100
        example[choice + 1] = f"0:{cost}:{chances[choice]} {example[choice + 1]}"
        learner.learn(example)


if __name__ == "__main__":
    main()
