"""No thread outlives its call, so that a fork after it is safe."""

import subprocess
import sys

import pytest

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="counts threads in /proc")

PROGRAM = """
import os, signal
import numpy
from knightmoves import *

def count():
    return len(os.listdir("/proc/self/task"))

squares = numpy.random.default_rng(1).integers(4, 2000, size=(40_000, 2))
signal.signal(signal.SIGALRM, signal.default_int_handler)
before = count()
for _ in range({times}):
    signal.setitimer(signal.ITIMER_REAL, {seconds})
    try:
        {call}
    except KeyboardInterrupt:
        print("stopped")
    assert count() == before
"""


def run(**blanks):
    command = [sys.executable, "-c", PROGRAM.format(**blanks)]
    done = subprocess.run(command, capture_output=True, text=True, check=False, timeout=120)
    assert (done.stderr, done.returncode) == ("", 0)
    return done.stdout


@pytest.mark.parametrize(
    "call",
    [
        "distance((0, 0), (9, 9), board=20, block=[(3, 3)])",
        "distances(squares, (0, 0), board='infinite')",
        "tour('a1 h8 d4', board=20, block='c3')",
        "shuffle('3/N2', '2N/3')",
    ],
)
def test_threads_end_with_their_call(call):
    assert run(call=call, times=50, seconds=0) == ""


@pytest.mark.parametrize(
    "call",
    [
        "distances(squares, squares[::-1], board=2000, piece='zebra', block=[(3, 3)])",
        "shuffle('QRBNKBRQ/8/8/8/8/8/8/qrbnkbrq', 'qrbnkbrq/8/8/8/8/8/8/QRBNKBRQ')",
    ],
)
def test_threads_end_after_ctrl_c(call):
    assert run(call=call, times=1, seconds=0.2) == "stopped\n"
