"""LightGBM and Vowpal Wabbit, as peers for `tactus backtest`.

Usage: backtest_peers.py WHOLE.csv SCORED.csv

Both files come from `tactus backtest LOGS --signals FILE`, the second with `--plays N`. Each peer is fitted on all the
other logs in the first, and scored on one log in the second, by the same rule. LightGBM's ranker is then frozen. Vowpal
Wabbit goes on learning after each block, and also has a weight for each track.
"""

import csv
import itertools
import statistics
import sys
from collections.abc import Callable, Iterator
from dataclasses import dataclass

import numpy as np
from lightgbm import LGBMRanker
from vowpalwabbit import Workspace


@dataclass
class Play:
    track: str
    finished: bool
    signals: list[float]


Block = list[Play]
Peer = Callable[[list[Block], list[Block]], Iterator[list[float]]]


def read(path: str) -> dict[str, list[Block]]:
    logs: dict[str, list[Block]] = {}
    with open(path, newline="") as file:
        rows = itertools.islice(csv.reader(file), 1, None)
        for (log, _), block in itertools.groupby(rows, lambda row: row[:2]):
            plays = [Play(f"{log}-{row[2]}", row[3] == "1", [float(cell) for cell in row[4:]]) for row in block]
            logs.setdefault(log, []).append(plays)
    return logs


def is_mixed(block: Block) -> bool:
    return len({play.finished for play in block}) == 2


def lightgbm(others: list[Block], blocks: list[Block]) -> Iterator[list[float]]:
    mixed = [block for block in others if is_mixed(block)]
    plays = [play for block in mixed for play in block]
    ranker = LGBMRanker(
        n_estimators=150, learning_rate=0.05, num_leaves=15, min_child_samples=100, n_jobs=1, verbose=-1
    )
    signals = np.array([play.signals for play in plays])
    ranker.fit(signals, [play.finished for play in plays], group=[len(block) for block in mixed])
    for block in blocks:
        yield list(ranker.booster_.predict(np.array([play.signals for play in block]), num_threads=1))


def vowpal_wabbit(others: list[Block], blocks: list[Block]) -> Iterator[list[float]]:
    learner = Workspace("--quiet --loss_function logistic --learning_rate 0.2")

    def features(play: Play) -> str:
        return f"|s {' '.join(f'{at}:{value}' for at, value in enumerate(play.signals))} |t {play.track}"

    def learn(block: Block) -> None:
        for play in block:
            learner.learn(f"{1 if play.finished else -1} {features(play)}")

    for at in np.random.default_rng(0).permutation(len(others)):
        learn(others[at])
    for block in blocks:
        yield [learner.predict(features(play)) for play in block]
        learn(block)


def score(blocks: list[Block], scores: Iterator[list[float]]) -> tuple[float, float]:
    concordances, top_skips, mean_skips = [], 0.0, 0.0
    for block, values in zip(blocks, scores, strict=True):
        plays = list(zip(values, (play.finished for play in block), strict=True))
        finished, skipped = ([value for value, outcome in plays if outcome == wanted] for wanted in (True, False))
        if finished and skipped:
            concordances.append(statistics.fmean((f > s) + (f == s) / 2 for f in finished for s in skipped))
        top_skips += statistics.fmean(not outcome for value, outcome in plays if value == max(values))
        mean_skips += len(skipped) / len(plays)
    return statistics.fmean(concordances), top_skips / mean_skips


def main() -> None:
    whole, scored = read(sys.argv[1]), read(sys.argv[2])
    peers: list[Peer] = [lightgbm, vowpal_wabbit]
    for peer in peers:
        figures = []
        for log, blocks in scored.items():
            others = [block for other, theirs in whole.items() if other != log for block in theirs]
            figures.append(score(blocks, peer(others, blocks)))
        concordance, skips = (statistics.fmean(column) for column in zip(*figures, strict=True))
        print(f"{peer.__name__}: concordance {concordance:.3f}, top pick's skips {skips:.3f}")


if __name__ == "__main__":
    main()
