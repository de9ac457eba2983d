from collections import Counter
from itertools import islice

import pytest

from firephase.protocol.shares import Party, commitment, dice_from, fingerprint, reveal
from tests.support.logs import SECRETS


def dice(roll, count, **other_secrets):
    shares = {party: reveal(other_secrets.get(party, SECRETS[party]), roll) for party in Party}
    return tuple(islice(dice_from(shares), count))


def chi_squared(seen, kinds):
    counts, expected = Counter(seen), len(seen) / kinds
    assert len(counts) == kinds
    return sum((count - expected) ** 2 / expected for count in counts.values())


def test_dice_are_uniform_and_independent():
    """The bounds are for p = 0.001. A plain `byte % 6` scores about 70 on the first."""
    assert chi_squared(dice(0, 600_000), 6) < 20.5
    firsts = [dice(roll, 2) for roll in range(7200)]
    assert chi_squared(firsts, 36) < 66.6


@pytest.mark.parametrize("honest", Party)
def test_one_honest_party_is_enough(honest):
    seen = [dice(0, 1, **{honest: f"{n:064x}"}) for n in range(3000)]
    assert chi_squared(seen, 6) < 20.5


def test_each_share_honours_the_commitment_before_it():
    secret = SECRETS[Party.STEEL]
    assert fingerprint(reveal(secret, 0).share) == commitment(secret, 0)
    assert fingerprint(reveal(secret, 1).share) == reveal(secret, 0).next
