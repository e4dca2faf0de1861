"""Time and peak memory of a command, and the peers to measure beside."""

import site
import subprocess
import sys
from pathlib import Path

EVALSUITE = Path(sys.executable).with_name("evalsuite")

# A child's peak memory starts from its parent's, so a small process stands between.
LAUNCHER = """
import os, subprocess, sys, time
start = time.perf_counter()
child = subprocess.Popen(sys.argv[1:], stdin=subprocess.DEVNULL, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE)
crashed = b"Traceback" in child.stderr.read()  # Python then exits 1, as a gate that fails does
_, status, usage = os.wait4(child.pid, 0)
code = 4 if crashed else os.waitstatus_to_exitcode(status)
print(time.perf_counter() - start, usage.ru_utime + usage.ru_stime, usage.ru_maxrss // 1024, code)
"""


def measure(*command, folder=".", repeats=1, cpu=False):
    """The best of some runs in seconds, of the clock or of CPU time, and the peak memory in MB."""
    launch = [sys.executable, "-c", LAUNCHER, *map(str, command)]
    runs = [subprocess.check_output(launch, cwd=folder, text=True).split() for _ in range(repeats)]
    if failed := [code for *_, code in runs if code not in ("0", "1", "3")]:
        raise SystemExit(f"{command} exited {failed[0]}")
    return min(float(run[1 if cpu else 0]) for run in runs), max(int(run[2]) for run in runs)


def import_peers_from(environment):
    """Make another virtual environment's packages importable, after this one's."""
    for folder in Path(environment).glob("lib/*/site-packages"):
        site.addsitedir(str(folder))


def commit_all(repository):
    def git(*arguments):
        who = ["-c", "user.name=benchmark", "-c", "user.email=benchmark@example.invalid", "-c", "commit.gpgsign=false"]
        return subprocess.check_output(["git", "-C", repository, *who, *arguments], text=True).strip()

    git("init", "-q")
    git("add", "-A")
    git("commit", "-qm", "docs")
    return git("rev-parse", "HEAD")
