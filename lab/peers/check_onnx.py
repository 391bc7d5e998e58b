"""Checks a model's files with onnx.checker, and that ONNX Runtime gives the expected numbers.

Usage: check_onnx.py MODEL_DIR CASES_JSON. The test `onnx_runtime_accepts_the_files_and_agrees` writes the cases.
"""

import json
import sys
from pathlib import Path

import numpy as np
import onnx
import onnxruntime
from numpy.typing import NDArray

Tensors = dict[str, NDArray[np.float32]]

TOLERANCE = 1e-4
BATCH_AXES = {"pulse": 0, "activity": 1, "environment": 0, "mood": 0, "mood_absent": 0}


class Graph:
    def __init__(self, path: Path) -> None:
        onnx.checker.check_model(path, full_check=True)
        self.session = onnxruntime.InferenceSession(path)

    def __call__(self, inputs: Tensors) -> Tensors:
        names = [output.name for output in self.session.get_outputs()]
        return dict(zip(names, self.session.run(names, inputs), strict=True))


def repeated_context(case: Tensors, times: int) -> Tensors:
    return {name: np.stack([case[name]] * times, axis) for name, axis in BATCH_AXES.items()}


def main(folder: Path, cases: Path) -> None:
    context, tracks, ranking, plain = (
        Graph(folder / f"{name}.onnx") for name in ("context", "tracks", "ranking", "plain")
    )
    differences = []
    for listed in json.loads(cases.read_text()):
        case = {name: np.array(values, np.float32) for name, values in listed.items()}
        features = {"features": case["features"]}
        for outputs in (
            ranking(context(repeated_context(case, 1)) | tracks(features)),
            plain(repeated_context(case, len(case["features"])) | features),
        ):
            differences.append(np.hstack([outputs["rating"], outputs["mood_after"]]) - case["expected"])
    largest = np.abs(differences).max()
    print(f"largest difference from ONNX Runtime: {largest:.1e}")
    sys.exit(0 if largest < TOLERANCE else 1)


if __name__ == "__main__":
    main(Path(sys.argv[1]), Path(sys.argv[2]))
