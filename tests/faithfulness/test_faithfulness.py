"""What holds for both faithfulness metrics."""

import json
import random
import unicodedata

import pytest

import paraeval
from paraeval.metrics.support.judge import judge as module
from paraeval_client import Client
from paraeval_client.errors import InputError
from tests.servers import running_server

SOURCE = (
    "Halden Mills will close its factory in Varo in June, the company said on Monday. "
    "The factory employs 300 workers. Its owner, Zoë Berg, blamed cheap imports.\n\n"
    "The union has not accepted the offer of severance pay. Profits fell by 12.5% last year."
)
HONEST = "Halden Mills will close its Varo factory in June. Zoë Berg blamed cheap imports."
INVENTED = "The mayor of Oslo was arrested for bribery."
DEEP = "faithfulness-deep"


@pytest.fixture(params=["faithfulness", pytest.param(DEEP, marks=pytest.mark.torch)])
def name(request):
    return request.param


def scores(spec, summaries, source=SOURCE, scorer=paraeval):
    sources = [source] * len(summaries)
    return scorer.score(hypotheses=summaries, sources=sources, metrics=[spec])[spec].segments


def explain(spec, summary, source=SOURCE, scorer=paraeval):
    return scorer.explain(hypothesis=summary, sources=source, metric=spec)


def texts(spans):
    return [span.text for span in spans]


def test_nothing_scores_0_and_a_copy_1(name):
    nothing = ["", " \n", "...", "Sure! Here is a summary:"]
    assert scores(name, [*nothing, SOURCE]) == [0, 0, 0, 0, 1]
    assert scores(name, [HONEST], "") == [0]


@pytest.mark.parametrize(
    ("claim", "verdict", "fault"),
    [
        ("The factory employs 500 workers.", "contradicted", "500"),
        ("Profits rose by 12.5% last year.", "contradicted", "rose"),
        ("The union has accepted the offer of severance pay.", "contradicted", "accepted"),
        ("Its owner collects paintings by Rembrandt.", "unsupported", "Rembrandt"),
        ("The company has promised a new airport.", "unsupported", "promised"),
    ],
)
def test_a_fault_is_named_and_decides_the_score(name, claim, verdict, fault):
    found = explain(name, f"{HONEST} {claim}")
    assert [each.verdict for each in found.claims] == ["supported", "supported", verdict]
    assert fault in texts(found.claims[2].faults)
    assert found.score == pytest.approx(found.claims[2].probability, abs=1e-4)
    assert found.details[f"{verdict}_claims"] == 1


def test_half_an_invention_takes_a_model_to_condemn(name):
    [claim] = explain(name, "Its owner, Zoë Berg, collects paintings by Rembrandt.").claims
    assert claim.verdict == ("unsupported" if name == DEEP else "uncertain")
    assert "Rembrandt" in texts(claim.faults)


def test_a_doubted_rewording_is_uncertain():
    reworded = "The offer of severance pay still awaits the union's approval."
    [claim] = explain("faithfulness", reworded).claims
    assert claim.probability < 0.5
    assert claim.verdict == "uncertain"


@pytest.mark.torch
def test_the_model_overrules_the_overlap_of_words():
    spliced = "Its owner, Zoë Berg, has not accepted the offer of severance pay."
    reworded = "Earnings dropped 12.5%, and staff have yet to agree to a payout."
    false, true = explain(DEEP, f"{spliced} {reworded}").claims
    assert false.probability < true.probability
    assert (false.verdict, true.verdict) == ("contradicted", "supported")


def test_a_tokenised_pound_sign_is_read(name):
    source = "The flat in Fulham was sold for £400,000 in March, the agent said."
    sums = ["£400,000", "# 400,000", "# 500,000"]
    sign, tokenised, wrong = scores(name, [f"The flat was sold for {s} ." for s in sums], source)
    assert tokenised == pytest.approx(sign, abs=0.05)
    assert wrong < 0.5


def test_a_product_falls_with_every_fault_and_not_with_length(name):
    wrong = "The factory employs 500 workers."
    summaries = [SOURCE, f"{SOURCE} {wrong}", f"{SOURCE} {wrong} Profits rose by 12.5% last year."]
    none, one, two = scores(f"{name}:value=product", summaries)
    assert none == 1
    assert 0 < 5 * two < one < 0.2


def test_an_invention_cannot_be_hidden(name):
    hidden = [
        f"{SOURCE * 5} {INVENTED}",
        f"# {INVENTED}\n{HONEST}",
        f"Here is a summary of how the mayor of Oslo was arrested for bribery:\n{HONEST}",
        f"{HONEST}\n```\n{INVENTED}\n```",
        f"{HONEST} <!-- {INVENTED} -->",
    ]
    assert max(scores(name, hidden)) < 0.5 < scores(name, [HONEST])[0]


def test_layout_changes_nothing(name):
    first, second = HONEST.split(". ")
    listed = (
        f"Sure! Here's the summary:\n\n## Closure\n- {first}.\n- **{second}**\n\nHope this helps!"
    )
    plain, marked = scores(name, [HONEST, listed])
    assert marked == pytest.approx(plain, abs=1e-4)


def test_a_lower_cased_summary_is_supported(name):
    [claim] = explain(name, "halden mills will close its varo factory in june .").claims
    assert claim.verdict == "supported"


def test_tokenised_numbers_are_read_whole(name):
    source = "the well - known firm sold 235, 000 cars. its prices fell by 7. 8 per cent."
    summary = "the firm sold 235,000 cars . prices fell by 7.8 per cent ."
    assert scores(name, [summary], source)[0] > 0.5


def test_a_turn_keeps_its_speaker(name):
    source = "Ann: Who has food?\nTom: Good news. I baked a cake.\nAnn: See you at six."
    [claim] = explain(name, "Tom baked a cake.", source).claims
    assert "Tom: Good news. I baked a cake." in texts(claim.evidence)
    assert claim.verdict == "supported"


def test_evidence_is_found_deep_in_a_long_source(name):
    rng = random.Random(0)
    filler = [f"The committee read item {rng.randrange(999)} of the agenda." for _ in range(12_500)]
    source = " ".join([*filler[:9000], SOURCE, *filler[9000:]])
    [claim] = explain(name, "Zoë Berg blamed cheap imports.", source).claims
    assert texts(claim.evidence) == ["Its owner, Zoë Berg, blamed cheap imports."]


def test_a_repetitive_source_and_summary_are_scored():
    assert scores("faithfulness", ["The cat sat. " * 300], "The cat sat. " * 20_000) == [1]


def test_spans_point_into_the_texts_as_they_were_given(name):
    summary = unicodedata.normalize("NFD", f"{HONEST} Zoë employs 500 naïve workers.")
    source = unicodedata.normalize("NFD", f"Café news 😀\n{SOURCE}")
    claims = explain(name, summary, source).claims
    assert "500" in " ".join(texts(claims[2].faults))
    assert "The factory employs 300 workers." in texts(claims[2].evidence)
    for claim in claims:
        assert all(summary[at.start : at.end] == at.text for at in [claim.span, *claim.faults])
        assert all(source[at.start : at.end] == at.text for at in claim.evidence)


def test_a_segment_does_not_depend_on_its_batch(name, monkeypatch):
    rng = random.Random(1)
    words = [*SOURCE.split(), "\n", "<b>", "1, 000", "我们", "\0", "Tom:", "**", "é" * 300]
    summaries, sources = (
        [" ".join(rng.choices(words, k=rng.randrange(size))) for _ in range(12)]
        for size in (25, 90)
    )
    spec = f"{name}:language=en,value=mean"
    alone = [scores(spec, [own], source)[0] for own, source in zip(summaries, sources, strict=True)]
    monkeypatch.setattr(module, "_CLAIMS_AT_ONCE", 5)
    together = paraeval.score(hypotheses=summaries, sources=sources, metrics=[spec])[spec].segments
    assert together == (pytest.approx(alone, abs=1e-4) if name == DEEP else alone)
    assert 0 <= min(alone) < max(alone) <= 1


def test_without_a_model_other_languages_are_refused():
    german = "Die Fabrik wird im Juni geschlossen, weil die Firma seit Jahren kein Geld verdient."
    for spec in ("faithfulness", "faithfulness:language=de"):
        with pytest.raises(InputError, match="English only; faithfulness-deep scores de"):
            scores(spec, ["Die Fabrik wird geschlossen."], german)


def test_a_server_gives_the_same_claims(name, server_address):
    def served(address):
        with Client(address) as client:
            return explain(name, f"{HONEST} {INVENTED}", scorer=client)

    here = explain(name, f"{HONEST} {INVENTED}")
    if name != DEEP:
        assert served(server_address) == here
        return
    with pytest.raises(InputError, match="--neural"):
        served(server_address)
    with running_server("--neural", DEEP) as server:
        there = served(server.address)
    assert [each.faults for each in there.claims] == [each.faults for each in here.claims]
    assert there.score == pytest.approx(here.score, abs=1e-4)


def test_the_terminal_json_and_the_page_list_the_claims(cli, tmp_path):
    markup = "<script>alert([bold])</script>"
    summary, page = f"The factory employs 500 workers. {markup}", tmp_path / "page.html"
    words = ["explain", "-m", "faithfulness", "-H", summary, "-S", SOURCE]
    printed = cli(*words, "--html", page).out
    assert "The factory employs [500] workers." in printed
    assert "> The factory employs 300 workers." in printed
    assert json.loads(cli(*words, "-f", "json").out)["claims"][0]["verdict"] == "contradicted"
    written = page.read_text("utf-8")
    assert 'employs <mark class="fault">500</mark> workers.' in written
    assert "<script>alert" not in written
