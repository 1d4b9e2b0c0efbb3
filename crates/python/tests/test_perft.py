import pickle

import pytest
from knightmoves import Board, PerftParts

KIWIPETE = "r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq - 0 1"


def test_every_way_to_count_agrees():
    board = Board(KIWIPETE)
    assert board.perft(4, reuse=True, hash_mb=1) == sum(board.perft_divide(4).values()) == 4085603
    assert list(board.perft_stats(4).values()) == [4085603, 757163, 1929, 128013, 15172, 25523, 6, 43]


def test_records_pass_through_a_file(tmp_path):
    path = tmp_path / "parts.txt"
    records = [
        record for nth in (2, 1) for record in PerftParts(Board(), 5).count(shard=(nth, 2), reuse=True)
    ]
    path.write_text("\n".join(records)[:-3])
    parts = PerftParts(Board(), 5)
    with path.open() as lines:
        assert (parts.restore(lines), len(parts), parts.left(), parts.total()) == (1, 20, 1, None)
    assert (list(parts.count()), parts.total()) == (records[-1:], 4865609)
    with pytest.raises(ValueError, match="shard"):
        parts.count(shard=(0, 2))


def test_parts_pickle_with_what_is_known():
    parts = PerftParts(Board(), 5)
    list(parts.count(shard=(1, 2)))
    other = pickle.loads(pickle.dumps(parts))
    assert (other.left(), len(list(other.count())), other.total()) == (10, 10, 4865609)
