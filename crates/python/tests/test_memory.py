"""Running out of memory raises MemoryError, in the search and in making its answer."""

import subprocess
import sys

import pytest

SQUEEZE = """
import resource
import numpy
from knightmoves import *

many = numpy.zeros((12_000_000, 2), numpy.int64)
grid = ("#." * 20_000 + "\\n") * 8000
distance((0, 0), (9, 9), board=99, block=[(3, 3)])
with open("/proc/self/statm") as sizes:
    used = int(sizes.read().split()[0]) * resource.getpagesize()
resource.setrlimit(resource.RLIMIT_AS, (used + ({mebibytes} << 20), resource.RLIM_INFINITY))
try:
    {question}
except MemoryError:
    print("refused")
"""


@pytest.mark.skipif(sys.platform != "linux", reason="needs Linux's limit on address space")
@pytest.mark.parametrize(
    ("question", "mebibytes"),
    [
        ("route((0, 0), (1_900_000, 0), board='infinite')", 8),
        ("route((0, 0), (1_900_000, 0), board='infinite')", 60),
        ("route('0,0', '1900000,0', board='infinite')", 50),
        ("distance_map((0, 0), board=4000)", 60),
        *(("distance_map((0, 0), board=12_000)", mebibytes) for mebibytes in (8, 100, 300)),
        ("distance_map((0, 0), board=30_000, block=[(3, 3)])", 200),
        ("distance_map((0, 0), board=(50_000_000, 1), piece='camel')", 100),
        ("distances(many, many, board='infinite')", 20),
        ("distances(many, many, board=99, block=[(3, 3)])", 100),
        ("distance((0, 0), (29_999, 29_999), board=30_000, piece='zebra', block=[(3, 3)])", 200),
        ("distance((1, 0), (1, 0), grid=grid)", 8),
    ],
)
def test_running_out_raises(question, mebibytes):
    script = SQUEEZE.format(question=question, mebibytes=mebibytes)
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=False)
    assert (done.stdout, done.stderr, done.returncode) == ("refused\n", "", 0)
