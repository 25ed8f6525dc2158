"""Each shipped weight was fitted to the inputs that it gets today."""

import dataclasses
import shutil
from pathlib import Path

import pytest

import paraeval
from paraeval.metrics.plus import Plus
from paraeval.metrics.support.judge import signs as claims
from paraeval.metrics.support.recognisers import alignment
from tools.fits import inputs, ledger, running
from tools.fits.catalogue import FITS

WRITTEN_BY_HAND = {"muc4.json"}


@pytest.mark.parametrize("name", FITS)
def test_neither_the_file_nor_its_inputs_have_changed(name):
    assert not ledger.changes(name), f"run `make fit FITS={name}`, or see docs/architecture.md"


def test_every_shipped_file_of_numbers_has_a_fit():
    package = Path(paraeval.__file__).parent
    shipped = {file for pattern in ("*.json", "*.tsv") for file in package.rglob(pattern)}
    unexplained = shipped - {fit.file for fit in FITS.values()}
    assert {file.name for file in unexplained} == WRITTEN_BY_HAND


def changed():
    return {name: found for name in FITS if (found := ledger.changes(name))}


def test_a_new_revision_of_the_alignment_outdates_all_that_read_it(monkeypatch):
    monkeypatch.setattr(Plus, "revision", Plus.revision + 1)
    readers = FITS.keys() - {"irregular-forms", "english-roots"}
    assert changed() == {name: ["fast_revision"] for name in readers}


def test_new_parameters_outdate_the_deep_heads(monkeypatch):
    shipped = Plus.parameters.fget
    monkeypatch.setattr(Plus, "parameters", property(lambda own: shipped(own)._replace(idf=0.1)))
    assert changed().keys() == {name for name in FITS if "mt-deep" in name}


def test_an_edited_word_list_outdates_only_the_fits_in_that_language(monkeypatch):
    shipped = inputs.language_facts

    def edited(code):
        return dataclasses.replace(shipped(code), checksum="") if code == "ru" else shipped(code)

    monkeypatch.setattr(inputs, "language_facts", edited)
    assert changed() == {"plus": ["word_lists"], "mt-deep-multilingual": ["word_lists"]}


@pytest.mark.parametrize(
    ("module", "attribute", "spoil", "names"),
    [
        (alignment, "measure", lambda old: lambda *pair: old(*pair) * 1.01, {"entailment"}),
        (claims, "UNMATCHED", lambda code: code + 1, {"faithfulness", "faithfulness-deep"}),
    ],
)
def test_a_changed_feature_shows_with_no_new_revision(monkeypatch, module, attribute, spoil, names):
    monkeypatch.setattr(module, attribute, spoil(getattr(module, attribute)))
    assert changed() == {name: ["features"] for name in names}


@pytest.fixture
def copy(monkeypatch, tmp_path):
    """Copies of the irregular forms and of the ledger, and a fit that needs no data."""
    file = Path(shutil.copy(FITS["irregular-forms"].file, tmp_path))
    monkeypatch.setattr(ledger, "LEDGER", Path(shutil.copy(ledger.LEDGER, tmp_path)))
    monkeypatch.setitem(FITS, "irregular-forms", FITS["irregular-forms"]._replace(file=file))
    monkeypatch.setattr("tools.fits.irregular_forms.fitted_file", lambda: "refitted")
    return file


def test_an_edited_file_is_refitted_once(copy):
    copy.write_text("edited")
    assert ledger.changes("irregular-forms") == ["file"]
    assert running.update("irregular-forms") == "fitted, and irregular.tsv has changed"
    assert (copy.read_text(), running.update("irregular-forms")) == ("refitted", "up to date")
