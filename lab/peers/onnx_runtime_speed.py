"""Times ONNX Runtime's forward pass on one thread, for `cargo xtask bench`.

Usage: onnx_runtime_speed.py MODEL_FOLDER. Prints one JSON object of median seconds.
"""

import json
import statistics
import sys
import time
from pathlib import Path

import numpy as np
import onnxruntime

SIZES = (1000, 20_000, 41_106, 200_000)
RUNS = 5
LEAST_SECONDS = 0.5


def median_seconds(graph: Path, tracks: int) -> float:
    """The warm pass alone: building the session and its inputs is not counted."""
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = options.inter_op_num_threads = 1
    session = onnxruntime.InferenceSession(str(graph), options, providers=["CPUExecutionProvider"])
    random = np.random.default_rng(1)
    inputs = {
        port.name: random.random([axis if isinstance(axis, int) else tracks for axis in port.shape], np.float32)
        for port in session.get_inputs()
    }
    session.run(None, inputs)
    seconds: list[float] = []
    while len(seconds) < RUNS or sum(seconds) < LEAST_SECONDS:
        start = time.perf_counter()
        session.run(None, inputs)
        seconds.append(time.perf_counter() - start)
    return statistics.median(seconds)


def main() -> None:
    folder = Path(sys.argv[1])
    figures = {
        f"peer {graph} {tracks}": median_seconds(folder / f"{graph}.onnx", tracks)
        for graph in ("plain", "ranking")
        for tracks in SIZES
    }
    print(json.dumps(figures))


if __name__ == "__main__":
    main()
