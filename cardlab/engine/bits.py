"""Bit sets, and the 64-bit arithmetic that they and chance need.

A compiled integer wraps at 64 bits and Python's does not, so whatever could reach bit 63 is done here.
A bit set holds members from 0 to 63. Two are joined by `|`, and `&` gives what they share.
"""

from collections.abc import Iterator

from cardlab.engine.compiling.marks import hot
from cardlab.engine.state import Ints

BLOCK = 64  # members in one bit set

# The compiler has a machine instruction or two in place of each of these five.


def unsigned(number: int) -> int:
    """The low 64 bits, as a number from 0 up."""
    return int(number) & 0xFFFF_FFFF_FFFF_FFFF


def signed(number: int) -> int:
    """The low 64 bits, as a number that a state can hold."""
    return (int(number) + 2**63) % 2**64 - 2**63


def lowest(bits: int) -> int:
    """The smallest member of a bit set that has one."""
    return (bits & -bits).bit_length() - 1


def bit_count(bits: int) -> int:
    return unsigned(bits).bit_count()


def members(bits: int) -> Iterator[int]:
    """A bit set's members, smallest first."""
    while bits:
        yield lowest(bits)
        bits = without_lowest(bits)


@hot
def only(member: int) -> int:
    """The bit set of one member."""
    return signed(1 << member)


@hot
def only_if(member: int, wanted: bool) -> int:
    """The bit set of one member, or the empty one: without a branch for the processor to guess."""
    return signed(wanted << member)


@hot
def all_below(limit: int) -> int:
    """The bit set of the members from 0 to `limit` - 1, where the limit is under 63."""
    return (1 << limit) - 1


@hot
def has(bits: int, member: int) -> bool:
    return bits >> member & 1 != 0


@hot
def without(bits: int, others: int) -> int:
    return bits & ~others


@hot
def without_lowest(bits: int) -> int:
    return signed(bits & bits - 1)


# A larger set is a row of bit sets, each a block of 64 members.


def blocks_for(size: int) -> int:
    return (size + BLOCK - 1) // BLOCK


@hot
def member_at(block: int, place: int) -> int:
    return block * BLOCK + place


@hot
def is_in(blocks: Ints, member: int) -> bool:
    return has(blocks[member >> 6], member & 63)


@hot
def add_to(blocks: Ints, member: int) -> None:
    blocks[member >> 6] |= only(member & 63)


@hot
def remove_from(blocks: Ints, member: int) -> None:
    blocks[member >> 6] &= ~only(member & 63)


@hot
def remove_if(blocks: Ints, member: int, wanted: bool) -> None:
    """`remove_from`, without a branch for the processor to guess."""
    blocks[member >> 6] &= ~only_if(member & 63, wanted)
