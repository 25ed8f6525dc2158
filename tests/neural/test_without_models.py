"""What holds for the neural metrics where no model is loaded."""

import sys

import pytest

from paraeval.engine import Engine
from paraeval.metrics.deep.translation.head import fitted_head
from paraeval.metrics.plus import PlusMT
from paraeval.metrics.registry import NEURAL
from paraeval.runtime.resources import Resources
from paraeval_client.errors import InputError
from tests.neural.models import SPECS, WITHOUT_REFERENCES

TEXTS = {"hypotheses": ["a cat"], "references": ["a dog"], "sources": ["a dog"]}


def test_every_neural_metric_has_a_spec_in_these_tests():
    assert set(SPECS) | WITHOUT_REFERENCES == set(NEURAL)


@pytest.mark.parametrize("name", NEURAL)
def test_a_missing_extra_is_named(name, monkeypatch):
    monkeypatch.setitem(sys.modules, "torch", None)
    with pytest.raises(InputError, match=r"pip install 'paraeval\[neural\]'"):
        Engine(Resources(allow_paths=True)).measure(
            hypotheses=[], references=[], sources=[], metrics=[name]
        )


@pytest.mark.parametrize("name", NEURAL)
def test_a_server_offers_none_unless_asked(name, client):
    assert name not in [metric.name for metric in client.list_metrics()]
    with pytest.raises(InputError, match=f"paraeval serve --neural {name}"):
        client.score(**TEXTS, metrics=[name])


@pytest.mark.torch
def test_the_signature_names_the_encoder_the_head_and_the_fast_metric(monkeypatch):
    def signature(language):
        return Engine().metric(f"paraeval-mt-deep:language={language}").signature

    english, head = signature("en"), fitted_head("english")
    assert f"|model:{head.encoder}|head:{head.checksum}|" in english
    assert head.encoder not in signature("de")
    fit = Engine().metric("paraeval-mt++").parameters
    monkeypatch.setattr(PlusMT, "parameters", fit._replace(idf=fit.idf + 0.01))
    refitted = signature("en")
    monkeypatch.setattr(PlusMT, "revision", PlusMT.revision + 1)
    assert len({english, refitted, signature("en")}) == 3
