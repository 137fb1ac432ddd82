"""What the benchmarks share: running the program and reading its tables."""

import os
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path

PROGRAM = os.environ.get(
    "SENSEDRIFT_BIN", str(Path(__file__).parents[1] / "target/release/sensedrift")
)

Row = dict[str, str]


@dataclass
class Cost:
    seconds: float
    megabytes: float


# A child counts its parent's memory as its own until it starts, so a small one stands between.
MEASURE = """
import resource, subprocess, sys, time
started = time.perf_counter()
code = subprocess.run(sys.argv[1:], stdout=subprocess.DEVNULL).returncode
print(time.perf_counter() - started, resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)
sys.exit(code)
"""


def run(*arguments: str | Path) -> Cost:
    """Runs sensedrift quietly, and measures the whole process."""
    command: list[str | Path] = [sys.executable, "-c", MEASURE, PROGRAM, *arguments]
    child = subprocess.run(command, capture_output=True, text=True, check=False)
    if child.returncode:
        sys.exit(child.stderr)
    seconds, peak = map(float, child.stdout.split())
    return Cost(seconds, peak / 1e6 * (1 if sys.platform == "darwin" else 1024))


def read_table(path: Path) -> list[Row]:
    """An unquoted, tab-separated table."""
    lines = path.read_bytes().decode().split("\n")
    header, *rows = (line.rstrip("\r").split("\t") for line in lines if line.strip())
    return [dict(zip(header, row, strict=False)) for row in rows]


def write_table(path: Path, rows: list[Row]) -> None:
    lines = ["\t".join(rows[0]), *("\t".join(row.values()) for row in rows)]
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes("\n".join([*lines, ""]).encode())
