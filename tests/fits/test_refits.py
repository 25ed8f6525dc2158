"""The quick fits, on their real data."""

import json

import pytest

from tests.shared_data import shared
from tools.fits.catalogue import FITS


def test_the_weights_of_faithfulness_are_what_a_refit_gives():
    shared("faithfulness")
    assert FITS["faithfulness"].run() == FITS["faithfulness"].file.read_text("utf-8")


@pytest.mark.parametrize(
    ("name", "data", "gap"), [("entailment", "rte", 0.25), ("negations", "judgments", 0.75)]
)
def test_a_refit_stays_near_weights_that_are_behind(name, data, gap):
    shared(data)
    refitted, shipped = map(json.loads, (FITS[name].run(), FITS[name].file.read_bytes()))
    assert refitted["bias"] == pytest.approx(shipped["bias"], abs=0.05)
    assert refitted["weights"] == pytest.approx(shipped["weights"], abs=gap)
