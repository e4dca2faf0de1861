"""Time and peak memory of a command."""

import os
import subprocess
import sys
import time
from pathlib import Path

EVALSUITE = Path(sys.executable).with_name("evalsuite")


def measure(*command, folder=".", repeats=1):
    """The best of some runs in seconds, and the peak memory in MB."""
    times, peak = [], 0
    for _ in range(repeats):
        start = time.perf_counter()
        quiet = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.DEVNULL)
        process = subprocess.Popen(list(map(str, command)), cwd=folder, **quiet)
        _, status, usage = os.wait4(process.pid, 0)
        process.returncode = os.waitstatus_to_exitcode(status)
        if process.returncode not in (0, 1, 3):
            raise SystemExit(f"{command} exited {process.returncode}")
        times.append(time.perf_counter() - start)
        peak = max(peak, usage.ru_maxrss // 1024)
    return min(times), peak


def commit_all(repository):
    def git(*arguments):
        who = ["-c", "user.name=benchmark", "-c", "user.email=benchmark@example.invalid", "-c", "commit.gpgsign=false"]
        return subprocess.check_output(["git", "-C", repository, *who, *arguments], text=True).strip()

    git("init", "-q")
    git("add", "-A")
    git("commit", "-qm", "docs")
    return git("rev-parse", "HEAD")
