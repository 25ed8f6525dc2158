"""The quick fits, on their real data."""

import json

import pytest

from tests.shared_data import shared
from tools.fits.catalogue import FITS


@pytest.mark.parametrize(
    ("name", "data"),
    [("faithfulness", "faithfulness"), ("entailment", "rte")],
)
def test_the_shipped_weights_are_what_a_refit_gives(name, data):
    shared(data)
    refitted, shipped = map(json.loads, (FITS[name].run(), FITS[name].file.read_bytes()))
    assert refitted["bias"] == pytest.approx(shipped["bias"], abs=0.002)
    assert refitted["weights"] == pytest.approx(shipped["weights"], abs=0.002)
