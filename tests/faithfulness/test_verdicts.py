"""A verdict is earned: numbers, headings, other languages and other checkers."""

import json

import pytest

import paraeval
from paraeval_client import Client
from paraeval_client.errors import InputError
from tests.faithfulness.test_faithfulness import DEEP, SOURCE, explain, name  # noqa: F401
from tests.neural.models import INFERENCE
from tests.servers import running_server

HALL, SALES = "The hall seats 1,840 people.", "Hardware sales fell 8%."
INCOME = "Net income declined to $310 million."
DOSES = "Start levofloxacin 750 mg daily. Continue metformin 500 mg."
SHARES = "Shares rose 4% on Monday. The firm warned of falling demand."
REVENUE = "Revenue rose 12% from a year earlier to $4.23 billion."


def verdicts(spec, summary, source, scorer=paraeval):
    return [claim.verdict for claim in explain(spec, summary, source, scorer).claims]


@pytest.mark.parametrize(
    ("source", "claim", "verdict"),
    [
        (HALL, "The hall seats more than 1,000 people.", "supported"),
        (HALL, "The hall seats nearly 2,000 people.", "supported"),
        (HALL, "The hall seats at least 1,840 people.", "supported"),
        (HALL, "The hall seats fewer than 1,840 people.", "contradicted"),
        (HALL, "The hall seats over 2,000 people.", "contradicted"),
        ("The hall seats over 900 people.", "The hall seats under 900 people.", "contradicted"),
        (SALES, "Hardware sales: -8%.", "supported"),
        (SALES, "Hardware sales: +8%.", "contradicted"),
        (
            "The night was as cold as -5 degrees.",
            "The night was as cold as 5 degrees.",
            "contradicted",
        ),
        ("Hardware sales fell **8%**.", "Hardware sales: -8%.", "supported"),
        ("Hardware sales fell **8%**.", "Hardware sales: ▲ 8%.", "contradicted"),
        ("50% of voters backed the plan.", ">50% of voters backed the plan.", "contradicted"),
        ("Nearly 500 people attended.", "More than 500 people attended.", "contradicted"),
        (INCOME, "Net income fell to $310M.", "supported"),
        (INCOME, "Net income was up to $310 million.", "contradicted"),
        (DOSES, "Start levofloxacin 500 mg daily.", "contradicted"),
        (DOSES, "Continue metformin 750 mg.", "contradicted"),
        (SHARES, "Shares fell 4%.", "contradicted"),
        (REVENUE, "Revenue rose 12% to $4.2 billion.", "supported"),
    ],
)
def test_numbers_have_bounds_signs_and_owners(name, source, claim, verdict):  # noqa: F811
    assert verdicts(name, claim, source) == [verdict]


@pytest.mark.parametrize(
    ("source", "claim"),
    [
        (HALL, "The hall seats 1,840 people and was designed by a Dane."),
        (SHARES, "Shares fell on Monday."),
        (INCOME, "Net income declined by $310 million."),
        ("Unemployment rose from 5% to 8%.", "Unemployment rose to 5%."),
        ("Sales rose 8% and costs rose 3%.", "Sales rose 3% and costs rose 8%."),
        ("Revenue was $5 in 2023. Revenue was $7 in 2024.", "Revenue was $7 in 2023."),
        ("The crash killed 3 people and injured 40 people.", "40 people were killed."),
        ("Up to 500 jobs will go.", "500 jobs will go."),
        ("It is free for children under 12.", "It is free for children under 16."),
        ("Police denied that the mayor took bribes.", "The mayor took bribes."),
    ],
)
def test_what_the_source_does_not_show_is_never_supported(name, source, claim):  # noqa: F811
    assert verdicts(name, claim, source) != ["supported"]


@pytest.mark.parametrize(
    ("source", "claim"),
    [
        (HALL, "The hall seats more than 500 people."),
        (HALL, "The hall seats between 1,000 and 2,000 people."),
        (HALL, "100. The [hall](https://example.com/a/17) <b>seats</b> 1,840 people."),
        ("Tesla sold 500 cars. Ford sold 900 cars.", "Ford sold more than 400 cars."),
        ("Costs did not exceed $500.", "Costs were at most $500."),
        ("On May 5, 300 people marched - police said.", "300 people marched."),
        (REVENUE, "Revenue rose to $4 billion."),
        (HALL, "Unable to answer based on the given passages."),
        (HALL, "The passages do not provide a date."),
        (HALL, f"# Report\n## Lessons learned\nBackground\n----------\n{HALL}\n## Conclusion"),
    ],
)
def test_what_is_true_is_not_condemned(source, claim):
    assert verdicts("faithfulness", claim, source) in (["supported"], ["uncertain"])


@pytest.mark.parametrize("layout", ["**{}:** {}", "# {}\n{}"])
def test_an_invented_heading_is_a_claim(name, layout):  # noqa: F811
    found = explain(name, layout.format("Mayor jailed for murder", HALL), HALL)
    assert [claim.verdict for claim in found.claims] == ["unsupported", "supported"]
    assert found.score < 0.1


def test_a_true_item_in_markdown_has_no_fault_and_prints_without_marks(name, cli):  # noqa: F811
    item = "- **Revenue:** $4.2B (+12% YoY)"
    assert verdicts(name, item, REVENUE) == ["supported" if name == DEEP else "uncertain"]
    assert "Revenue: $4.2B" in cli("explain", "-m", name, f"--hypothesis={item}", "-S", REVENUE).out


def test_without_a_model_another_language_is_uncertain_and_the_output_points_on(cli):
    german = "Die Fabrik in Varo wird im Juni geschlossen."
    assert verdicts("faithfulness", german, SOURCE) == ["uncertain"]
    assert DEEP in cli("explain", "-m", "faithfulness", "-H", german, "-S", SOURCE).out


GERMAN = "Die Firma schließt am 3. Juni ihr Werk in Varo. Dort arbeiten zurzeit 300 Menschen."
CHINESE = "该公司将于六月关闭位于瓦罗的工厂。这家工厂有300名工人。"


@pytest.mark.torch
@pytest.mark.parametrize(
    ("source", "true", "false"),
    [
        (GERMAN, "Das Werk in Varo wird geschlossen.", "Das Werk in Varo wird nicht geschlossen."),
        (
            "Dans le centre, le trafic a chuté de 34 % en un an.",
            "Le trafic dans le centre : −34 %",
            "Le trafic dans le centre : +34 %",
        ),
        (CHINESE, "瓦罗的工厂即将关闭。", "瓦罗的工厂有800名工人。"),
        (SOURCE, "Los beneficios bajaron el año pasado.", "Los beneficios subieron el año pasado."),
        (SOURCE, "这家工厂有300名工人。", "工会已经接受了遣散费方案。"),
        (
            GERMAN,
            "The company is closing its plant in Varo.",
            "The plant has more than 300 workers.",
        ),
    ],
)
def test_claims_are_judged_in_any_language_against_a_source_in_any(source, true, false):
    assert verdicts(DEEP, true, source) == ["supported"]
    assert verdicts(DEEP, false, source) == ["contradicted"]


@pytest.mark.torch
def test_a_pair_of_languages_may_be_stated():
    summary = "Die Fabrik beschäftigt 300 Arbeiter."
    [claim] = explain(f"{DEEP}:language=en-de", summary).claims
    assert claim.verdict == "supported"
    assert "The factory employs 300 workers." in [each.text for each in claim.evidence]


@pytest.fixture(scope="module")
def two_labels(tmp_path_factory):
    """A real checker whose labels say nothing: its second is entailment."""
    from huggingface_hub import hf_hub_download
    from safetensors.torch import load_file, save_file

    folder = tmp_path_factory.mktemp("checker")
    weights = load_file(hf_hub_download(INFERENCE, "model.safetensors"))
    for part in ("classifier.weight", "classifier.bias"):
        weights[part] = weights[part][[0, 1]].clone()
    save_file(weights, folder / "model.safetensors")
    (folder / "tokenizer.json").symlink_to(hf_hub_download(INFERENCE, "tokenizer.json"))
    with open(hf_hub_download(INFERENCE, "config.json")) as file:  # noqa: PTH123
        config = json.load(file) | {"id2label": {0: "LABEL_0", 1: "LABEL_1"}}
    (folder / "config.json").write_text(json.dumps(config))
    return folder


@pytest.mark.torch
def test_a_user_and_an_operator_can_name_another_checker(two_labels):
    summary = "Profits went down last year. Profits went up last year."
    here = explain(f"{DEEP}:model={two_labels}", summary)
    assert [claim.verdict for claim in here.claims] == ["supported", "unsupported"]
    assert here.signature != explain(DEEP, summary).signature
    flags = "--neural", f"{DEEP}:model=strict", "--encoder", f"strict={two_labels}"
    with running_server(*flags) as server, Client(server.address) as client:
        there = explain(f"{DEEP}:model=strict", summary, scorer=client)
        with pytest.raises(InputError, match="--neural"):
            explain(f"{DEEP}:model={INFERENCE}", summary, scorer=client)
    assert (there.score, there.signature) == (pytest.approx(here.score, abs=1e-4), here.signature)
