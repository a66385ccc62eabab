"""Times CuPy and PyTorch on the orders in plan.json, as timer.cpp does a CUDA program."""

import importlib
import importlib.util
import json
import math
import statistics
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

Json = dict[str, Any]


@dataclass
class Work:
    """`prepare` makes the coordinates, where a library wants them in memory; `apply` samples."""

    prepare: Callable[[], Any]
    apply: Callable[[Any], Any]


def shape_of(order: Json) -> tuple[int, ...]:
    width, height, depth = order["case"]["size"]
    return (height, width) if order["task"] == "rotate" else (depth, height, width)


def matrix_of(order: Json) -> list[list[float]]:
    """From a result's index to the source's, with x first and the offset last."""
    rank = len(shape_of(order))
    return [[*row[:rank], row[3]] for row in order["rows"][:rank]]


class CuPy:
    name = "CuPy"

    def __init__(self, plan: Json) -> None:
        self.module = importlib.import_module("cupy")
        self.ndimage = importlib.import_module("cupyx.scipy.ndimage")
        self.noise = self.module.fromfile(plan["noise"], dtype="float32")
        self.lens_side: int = plan["lens_side"]

    def event(self) -> Any:
        return self.module.cuda.Event()

    def elapsed_ms(self, start: Any, stop: Any) -> float:
        return float(self.module.cuda.get_elapsed_time(start, stop))

    def work(self, order: Json) -> Work:
        cp, shape, method = self.module, shape_of(order), order["method"]
        source = cp.resize(self.noise, shape)
        result = cp.full_like(source, math.nan)
        if order["task"] == "straighten":
            return self.straighten(source, result)
        rows = [[*row[-2::-1], row[-1]] for row in matrix_of(order)[::-1]]
        matrix = cp.asarray([*rows, [0] * len(shape) + [1]], dtype="float32")
        options = {
            "order": 3 if order["task"] == "cubic" else 1,
            "prefilter": False,
            # "grid-constant" blends with zero past the faces, as the chapters do.
            "mode": "grid-constant" if method == "cupy" else "constant",
            "texture_memory": method == "cupy-texture",
        }
        return Work(
            lambda: matrix,
            lambda m: self.ndimage.affine_transform(source, m, output=result, **options),
        )

    def straighten(self, frames: Any, results: Any) -> Work:
        cp, side = self.module, self.lens_side
        lens = self.noise[: 2 * side * side].reshape(side, side, 2)
        options = {"order": 1, "mode": "nearest"}

        def prepare() -> Any:
            places = cp.indices(frames.shape[1:], dtype="float32")
            on_map = cp.stack(
                [(places[i] + 0.5) * side / frames.shape[1 + i] - 0.5 for i in (0, 1)]
            )
            for axis in (0, 1):
                places[axis] += self.ndimage.map_coordinates(lens[..., 1 - axis], on_map, **options)
            return places

        def apply(places: Any) -> Any:
            for frame, result in zip(frames, results, strict=True):
                self.ndimage.map_coordinates(frame, places, output=result, **options)
            return results

        return Work(prepare, apply)


class PyTorch:
    name = "PyTorch"

    def __init__(self, plan: Json) -> None:
        self.module = importlib.import_module("torch")
        floats = bytearray(Path(plan["noise"]).read_bytes())
        self.noise = self.module.frombuffer(floats, dtype=self.module.float32).cuda()
        self.lens_side: int = plan["lens_side"]

    def event(self) -> Any:
        return self.module.cuda.Event(enable_timing=True)

    def elapsed_ms(self, start: Any, stop: Any) -> float:
        return float(start.elapsed_time(stop))

    def work(self, order: Json) -> Work:
        torch, shape = self.module, shape_of(order)
        functional, count = torch.nn.functional, math.prod(shape)
        source = self.noise.repeat(count // len(self.noise) + 1)[:count].reshape(1, 1, *shape)
        if order["task"] == "straighten":
            return self.straighten(source[0])
        # PyTorch's coordinates run from -1 at the first centre to 1 at the last.
        matrix = torch.tensor(matrix_of(order), dtype=torch.float64)
        half = (torch.tensor(shape[::-1], dtype=torch.float64) - 1) / 2
        linear = matrix[:, :-1] * half / half[:, None]
        offset = linear.sum(1) + matrix[:, -1] / half - 1
        theta = torch.column_stack([linear, offset])[None].float().cuda()
        return Work(
            lambda: functional.affine_grid(theta, source.shape, align_corners=True),
            lambda grid: functional.grid_sample(source, grid, align_corners=True),
        )

    def straighten(self, frames: Any) -> Work:
        """The frames are the channels of one image."""
        torch, side = self.module, self.lens_side
        functional, size = torch.nn.functional, frames.shape[2:]
        lens = self.noise[: 2 * side * side].reshape(1, side, side, 2).permute(0, 3, 1, 2)
        scale = 2 / torch.tensor(size[::-1], device="cuda")
        identity = torch.eye(2, 3, device="cuda")[None]

        def prepare() -> Any:
            shifts = functional.interpolate(lens, size, mode="bilinear").permute(0, 2, 3, 1)
            return functional.affine_grid(identity, frames.shape, False) + shifts * scale

        return Work(
            prepare,
            lambda grid: functional.grid_sample(frames, grid, "bilinear", "border", False),
        )


def median_ms(library: CuPy | PyTorch, plan: Json, action: Callable[[], Any]) -> float:
    stretches = []
    for _ in range(plan["warm_ups"] + plan["timed_runs"]):
        start, stop = library.event(), library.event()
        start.record()
        action()
        stop.record()
        stretches.append((start, stop))
    stretches[-1][1].synchronize()
    return statistics.median(library.elapsed_ms(*pair) for pair in stretches[plan["warm_ups"] :])


def measure(library: CuPy | PyTorch, plan: Json, order: Json) -> Json:
    work = library.work(order)
    call_ms = median_ms(library, plan, lambda: work.apply(work.prepare()))
    prepared = work.prepare()
    values = work.apply(prepared).reshape(-1)[order["samples"]].tolist()
    return {
        "call_ms": call_ms,
        "kernel_ms": median_ms(library, plan, lambda: work.apply(prepared)),
        "values": [value if math.isfinite(value) else None for value in values],
        "versions": {library.name: library.module.__version__},
    }


def main() -> None:
    plan = json.loads(Path("plan.json").read_text(encoding="utf-8"))
    libraries: dict[str, CuPy | PyTorch] = {}
    results: list[Json] = []
    for order in plan["orders"]:
        module = order["method"].split("-")[0]
        if importlib.util.find_spec(module) is None:
            results.append({"missing": "not installed"})
            continue
        try:
            if module not in libraries:
                libraries[module] = CuPy(plan) if module == "cupy" else PyTorch(plan)
            results.append(measure(libraries[module], plan, order))
        except Exception as error:  # noqa: BLE001 - one library's fault must not hide the rest
            results.append({"failure": f"{type(error).__name__}: {error}"})
    Path("results.json").write_text(json.dumps(results), encoding="utf-8")


if __name__ == "__main__":
    main()
