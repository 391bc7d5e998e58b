"""Times a ten-fold run of MUMR in PyTorch and in Tactus, on one thread each.

Usage: torch_mumr.py TACTUS_BINARY STUDY_DIR. The network, batches, optimiser and stopping rule are those of
`tactus evaluate --model mumr`. The inputs have the same shapes and like scales. Prints one JSON object.
"""

import csv
import json
import os
import subprocess
import sys
import time
from copy import deepcopy
from pathlib import Path

import numpy as np
import torch
from torch import Tensor, nn

UNUSED_COLUMNS = {"i_id_c", "key", "general_genre_id", "general_genre"}
PENALTY_FACTORS = {"environment": 10.0, "pulse": 10.0, "track": 3.0, "activity": 0.25}
BATCH, LEAST_EPOCHS, MOST_EPOCHS, PATIENCE, CLOSING_EPOCHS = 32, 20, 300, 20, 15


def standardised(values: Tensor) -> Tensor:
    centred = (values - values.nanmean(0)).nan_to_num()
    return (centred / centred.std(0)).clamp(-3, 3)


def one_hot(codes: Tensor) -> Tensor:
    return nn.functional.one_hot((codes - codes.min()).long()).float()


def load(folder: Path) -> list[Tensor]:
    """Listeners, tracks, environments, pulses, activities and labels, each with a row for each record."""
    listens, labels, surroundings = (
        list(json.loads((folder / "field_study" / f"{name}.json").read_text()).values())
        for name in ("interaction", "label", "env")
    )
    with (folder / "music_metadata/music_info.csv").open() as table:
        features = {
            float(row["i_id_c"]): [float(cell or "nan") for name, cell in row.items() if name not in UNUSED_COLUMNS]
            for row in csv.DictReader(table)
        }
    around = torch.tensor([[entry["time"], *entry["weather"], entry["GPS"][2]] for entry in surroundings])
    measured = standardised(around[:, 2:]) / 2
    pulse, intensity, steps, kind = torch.tensor(np.load(folder / "field_study/wrist.npy")).float().unbind(2)
    known = torch.ones_like(pulse)
    kinds = [kind < 2, (kind == 2) | (kind == 5), kind == 5, kind == 4]
    return [
        one_hot(torch.tensor([listener for listener, _ in listens])),
        standardised(torch.tensor([features[track] for _, track in listens])),
        torch.cat([one_hot(around[:, 0]), one_hot(around[:, 1]), measured, torch.ones_like(measured)], 1),
        torch.stack([pulse / 20, known], 1),
        torch.stack([steps.sqrt() / 5, known, (intensity.sqrt() - 3.5) / 3, known, *kinds], 2),
        torch.tensor([[min(max(stars, 2), 4) - 1, *moods] for stars, *moods in labels]),
    ]


def head(inputs: int, outputs: int) -> nn.Sequential:
    return nn.Sequential(nn.Linear(inputs, 128), nn.ReLU(), nn.Linear(128, outputs), nn.Tanh())


class Mumr(nn.Module):  # type: ignore[misc, unused-ignore]
    def __init__(self, listeners: int) -> None:
        super().__init__()
        self.listener, self.track, self.environment = nn.Linear(listeners, 16), nn.Linear(18, 16), nn.Linear(14, 4)
        self.pulse, self.activity = nn.Conv1d(2, 1, 9, stride=7), nn.GRU(8, 16, batch_first=True)
        self.before, self.after, self.rating = head(40, 2), head(58, 2), head(58, 1)

    def forward(self, listener: Tensor, track: Tensor, environment: Tensor, pulse: Tensor, activity: Tensor) -> Tensor:
        encoded = [self.listener(listener), self.environment(environment), self.pulse(pulse).flatten(1)]
        shared = torch.cat([torch.cat(encoded, 1).relu(), self.activity(activity)[1][0]], 1)
        music = self.track(track).relu()
        before = self.before(shared)
        after = self.after(torch.cat([shared, before, music], 1))
        return torch.cat([self.rating(torch.cat([shared, music, after], 1)) + 2, before, after], 1)


def fold_error(data: list[Tensor], train: Tensor, test: Tensor) -> float:
    model = Mumr(data[0].shape[1])
    averaging = torch.optim.swa_utils
    averaged = averaging.AveragedModel(model, multi_avg_fn=averaging.get_ema_multi_avg_fn(1 - 1 / 200))
    groups = [
        {"params": layer.parameters(), "weight_decay": 0.002 * PENALTY_FACTORS.get(name, 1.0)}
        for name, layer in model.named_children()
    ]
    optimiser = torch.optim.Adam(groups, lr=0.01, fused=True)
    task_weights = torch.tensor([1, 0.05, 0.05, 0.2, 0.2])

    def epoch(rows: Tensor) -> None:
        for batch in rows[torch.randperm(len(rows))].tensor_split(-(-len(rows) // BATCH)):
            listener, track, *context, labels = (column[batch] for column in data)
            listener = listener * (torch.rand(len(batch), 1) > 0.2)
            outputs = model(listener, track + 0.55 * torch.randn_like(track), *context)
            optimiser.zero_grad()
            ((outputs - labels).square() * task_weights).sum(1).mean().backward()
            optimiser.step()
            averaged.update_parameters(model)

    def error(rows: Tensor) -> float:
        *inputs, labels = (column[rows] for column in data)
        with torch.no_grad():
            return float((averaged(*inputs)[:, 0] - labels[:, 0]).square().mean())

    held_out, lessons = train[torch.randperm(len(train))].tensor_split([len(train) // 10])
    parts: list[nn.Module | torch.optim.Optimizer] = [model, averaged, optimiser]
    best_epoch, best_error, best_states = 0, float("inf"), []
    for number in range(1, MOST_EPOCHS + 1):
        epoch(lessons)
        if (found := error(held_out)) < best_error or number <= LEAST_EPOCHS:
            best_epoch, best_error, best_states = number, found, [deepcopy(part.state_dict()) for part in parts]
        elif number >= best_epoch + PATIENCE:
            break
    for part, state in zip(parts, best_states, strict=True):
        part.load_state_dict(state)
    for _ in range(CLOSING_EPOCHS):
        epoch(train)
    return error(test)


def main(tactus: str, folder: Path) -> None:
    command = [tactus, "--json", "evaluate", str(folder), "--model", "mumr"]
    [ours] = json.loads(subprocess.check_output(command, env=os.environ | {"RAYON_NUM_THREADS": "1"}))
    our_seconds = os.times().children_user + os.times().children_system

    torch.set_num_threads(1)
    torch.set_flush_denormal(True)
    torch.manual_seed(1)
    data, start = load(folder), time.process_time()
    errors = [
        fold_error(data, *(torch.tensor(np.load(folder / f"split/CV/fold{k}_{x}.npy")) - 1 for x in ("train", "test")))
        for k in range(10)
    ]
    peer = {"cpu_seconds": time.process_time() - start, "rating_mse": float(np.mean(errors))}
    print(json.dumps({"tactus": {"cpu_seconds": our_seconds, "rating_mse": ours["rating_mse"]}, "pytorch": peer}))


if __name__ == "__main__":
    main(sys.argv[1], Path(sys.argv[2]))
