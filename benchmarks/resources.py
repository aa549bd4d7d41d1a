"""The time and peak memory of a command with all its processes. Linux only.

python benchmarks/resources.py unbarb run quickstart --out runs/demo
"""

import subprocess
import sys
import time
from contextlib import suppress

import psutil

SECONDS_BETWEEN_SAMPLES = 2


def measure(command: list[str]) -> dict[str, float]:
    """Memory is the proportional set size, so that shared pages count once."""
    started, peak, driver_peak = time.monotonic(), 0, 0
    with subprocess.Popen(command) as process:
        driver = psutil.Process(process.pid)
        while process.poll() is None:
            with suppress(psutil.Error):
                sizes = [p.memory_full_info().pss for p in (driver, *driver.children(True))]
                peak, driver_peak = max(peak, sum(sizes)), max(driver_peak, sizes[0])
            with suppress(subprocess.TimeoutExpired):
                process.wait(SECONDS_BETWEEN_SAMPLES)
    if process.returncode:
        sys.exit(process.returncode)
    figures = {"minutes": (time.monotonic() - started) / 60, "peak GiB": peak / 2**30}
    figures["driver's peak GiB"] = driver_peak / 2**30
    return {name: round(value, 2) for name, value in figures.items()}


if __name__ == "__main__":
    print(measure(sys.argv[1:]))
