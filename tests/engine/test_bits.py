import numpy as np
import pytest

from cardlab.engine import bits


@pytest.mark.parametrize("wanted", [[], [0], [63], [0, 5, 62, 63]])
def test_a_set_fits_a_state_and_gives_its_members_back(wanted):
    held = np.zeros(1, np.int64)
    for member in wanted:
        bits.add_to(held, member)
    [packed] = held.tolist()
    assert list(bits.members(packed)) == wanted and bits.bit_count(packed) == len(wanted)
    assert [member for member in range(64) if bits.has(packed, member)] == wanted


def test_a_large_set_spans_blocks():
    held = [0] * bits.blocks_for(129)
    for member in (63, 64, 127, 128):
        bits.add_to(held, member)
    bits.remove_from(held, 127)
    bits.remove_if(held, 63, False)
    assert [member for member in range(192) if bits.is_in(held, member)] == [63, 64, 128]
