"""What the benchmarks share: running the program and reading its tables."""

import os
import subprocess
import sys
import time
from dataclasses import dataclass
from pathlib import Path

PROGRAM = os.environ.get("SENSEDRIFT_BIN", str(Path(__file__).parents[1] / "target/release/sensedrift"))

Row = dict[str, str]


@dataclass
class Cost:
    seconds: float
    megabytes: float


def run(*arguments: str | Path) -> Cost:
    """Runs sensedrift quietly, and measures the whole process."""
    started = time.perf_counter()
    child = subprocess.Popen([PROGRAM, *arguments], stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, text=True)
    messages = child.stderr.read() if child.stderr else ""
    _, status, usage = os.wait4(child.pid, 0)
    if status:
        sys.exit(messages)
    kilobytes = usage.ru_maxrss / (1024 if sys.platform == "darwin" else 1)
    return Cost(time.perf_counter() - started, kilobytes / 1000)


def read_table(path: Path) -> list[Row]:
    """An unquoted, tab-separated table."""
    lines = path.read_bytes().decode().split("\n")
    header, *rows = (line.rstrip("\r").split("\t") for line in lines if line.strip())
    return [dict(zip(header, row, strict=False)) for row in rows]


def write_table(path: Path, rows: list[Row]) -> None:
    lines = ["\t".join(rows[0]), *("\t".join(row.values()) for row in rows)]
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes("\n".join([*lines, ""]).encode())
