from dataclasses import asdict
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

import paraeval
from paraeval.scorers.templates.reading import read_rulings, read_templates
from paraeval_client.errors import InputError, LimitError
from paraeval_client.results.templates import Fill, Ruling, Schema, Slot, Template, TemplatePair

EXAMPLES = Path(__file__).parents[2] / "examples" / "templates"
SIDES = {side: read_templates(EXAMPLES / f"{side}.txt") for side in ("key", "response")}
RULINGS = read_rulings(EXAMPLES / "rulings.jsonl")
ANCHOR = {"inc-type": [Fill("ATTACK")], "perp-org-id": [Fill("FMLN")]}


def slot_counts(slot, key, response, **options):
    """COR, PAR, INC, SPU, MIS and NON of one slot in two templates that pair up."""
    sides = {"key": key, "response": response}
    templates = {side: [Template("m", ANCHOR | {slot: fills})] for side, fills in sides.items()}
    row = paraeval.templates(**templates, **options).slots[slot]
    return row.correct, row.partial, row.incorrect, row.spurious, row.missing, row.noncommittal


@pytest.mark.parametrize(
    ("slot", "key", "response", "expected"),
    [
        ("phys-tgt-id", [Fill(["BUS", "COACH"])], [Fill("one of the  coach")], (1, 0, 0, 0, 0, 0)),
        ("phys-tgt-id", [Fill("CAFÉ")], [Fill("cafe\u0301")], (1, 0, 0, 0, 0, 0)),
        ("phys-tgt-id", [Fill("BUS", optional=True)], [], (0, 0, 0, 0, 0, 1)),
        ("phys-tgt-id", [Fill("BUS", optional=True)], [Fill("CAR")], (0, 0, 1, 0, 0, 0)),
        ("phys-tgt-id", [Fill("BUS")], [Fill("BUS"), Fill("BUS")], (1, 0, 0, 1, 0, 0)),
        ("phys-tgt-id", [Fill("BUS"), Fill("VAN")], [Fill("CAR")], (0, 0, 1, 0, 1, 0)),
        ("inc-type", [Fill("ARSON")], [Fill("ATTACK")], (0, 1, 0, 0, 0, 0)),
        ("inc-instr-type", [Fill("MINE", "X")], [Fill("EXPLOSIVE", "X")], (0, 1, 0, 0, 0, 0)),
        ("inc-instr-type", [Fill("BOMB", "X")], [Fill("MINE", "X")], (0, 0, 1, 0, 0, 0)),
        ("hum-tgt-effect", [Fill("DEATH", "X")], [Fill("DEATH", "Y")], (0, 1, 0, 0, 0, 0)),
        ("hum-tgt-num", [Fill("2", "X")], [Fill("2", "Y")], (0, 0, 1, 0, 0, 0)),
        ("inc-loc", [Fill("PERU: LIMA (CITY)")], [Fill("PERU : LIMA(CITY)")], (1, 0, 0, 0, 0, 0)),
        ("inc-loc", [Fill("PERU: LIMA (CITY)")], [Fill("PERU: ICA (CITY)")], (0, 1, 0, 0, 0, 0)),
        ("inc-loc", [Fill("PERU")], [Fill("PERU: ICA (CITY)")], (0, 0, 1, 0, 0, 0)),
        # The official scorer takes the last digits for premodifiers, and calls these equal.
        ("inc-date", [Fill("12 JUL 89")], [Fill("14 JUL 89")], (0, 0, 1, 0, 0, 0)),
    ],
)
def test_scoring_one_slot(slot, key, response, expected):
    assert slot_counts(slot, key, response) == expected


def test_a_ruling_can_credit_several_key_fills():
    key, response = [Fill("NUNS"), Fill("PRIESTS")], Fill("CLERGY")
    ruling = Ruling("m", "1", "hum-tgt-desc", response, "partial", key)
    assert slot_counts("hum-tgt-desc", key, [response], rulings=[ruling]) == (0, 2, 0, 0, 0, 0)


def test_a_ruling_on_a_string_reaches_the_fills_tagged_with_it():
    before, after = (
        paraeval.templates(**SIDES, rulings=rulings).slots for rulings in ([], RULINGS)
    )
    assert (before["phys-tgt-id"].incorrect, before["phys-tgt-effect"].partial) == (1, 1)
    assert (after["phys-tgt-id"].ruled_correct, after["phys-tgt-effect"].correct) == (1, 1)


def test_summary_rows_and_views_of_the_example():
    result = paraeval.templates(**SIDES, rulings=RULINGS)
    # The pair has 4 correct and 2 partial fills; 5 fills are missing, and 3 spurious.
    assert {name: (row.possible, row.actual) for name, row in list(result.summary.items())[:4]} == {
        "MATCHED/MISSING": (11, 6),
        "MATCHED/SPURIOUS": (6, 9),
        "MATCHED ONLY": (6, 6),
        "ALL TEMPLATES": (11, 9),
    }
    expected = [5 / 11, 5 / 6, 3 / 9, 0, 5 / 6, 5 / 6, 1 / 2, 1 / 4, 1 / 4]
    assert list(asdict(result.views).values()) == pytest.approx(expected)
    assert list(asdict(result.text_filtering).values()) == [0.5, 0.5, 0.5, 1]
    assert result.ignored == {"unanswered_optional_templates": 1}


def test_muc3_counts_template_ids_but_not_in_the_views_of_slots():
    plain, muc3 = (
        paraeval.templates(**SIDES, rulings=RULINGS, muc3=flag) for flag in (False, True)
    )
    row = muc3.summary["MATCHED/MISSING"]
    assert (row.possible, row.actual, row.correct, row.spurious) == (13, 8, 5, 1)
    assert muc3.views.slot_overgeneration == plain.views.slot_overgeneration
    assert muc3.views.fill_quality_precision == plain.views.fill_quality_precision


def test_chosen_slots_are_counted_under_the_alignment_of_all():
    whole = paraeval.templates(**SIDES)
    chosen = paraeval.templates(**SIDES, slots=["INCIDENT: LOCATION"], errors=True)
    assert chosen.summary["ALL TEMPLATES"] == whole.slots["inc-loc"]
    assert [error.kind for error in chosen.errors] == ["partial", "spurious", "missing"]


def test_templates_pair_by_type_and_a_participant_unless_a_pair_is_imposed():
    def paired(kind, target, **options):
        key, response = (
            [Template("m", {"inc-type": [Fill(each)], "phys-tgt-id": [Fill(name)]})]
            for each, name in (("ARSON", "THE CITY BUS"), (kind, target))
        )
        return (
            TemplatePair("m", "1", "1")
            in paraeval.templates(key=key, response=response, **options).alignment
        )

    assert paired("ARSON", "SCHOOL BUS")
    assert not paired("ARSON", "THE BANK")
    assert not paired("ROBBERY", "CITY BUS")
    assert paired("ROBBERY", "BANK", alignment=[TemplatePair("m", "1", "1")])


def test_an_inferred_schema_guesses_no_rules():
    key, response = (
        [Template("m", {"who": [Fill("Ann")], "what": [Fill(what)]})]
        for what in ("two vans", "ten vans")
    )
    result = paraeval.templates(key=key, response=response)
    assert (result.schema, result.f_measures["P&R"]) == ("inferred", 0.5)


def test_nothing_to_count_is_undefined():
    result = paraeval.templates(key=[Template("m")], response=[], schema=Schema([Slot("a")]))
    assert set(result.f_measures.values()) == {None}
    assert result.slots["template-id"].noncommittal == 1


WORDS = st.lists(st.sampled_from(["a", "b", "the b", "c"]), min_size=1, max_size=2)
FILLS = st.lists(st.builds(Fill, WORDS, st.just(()) | WORDS, st.booleans()), max_size=3)
FILLED = st.dictionaries(
    st.sampled_from(["inc-type", "inc-loc", "hum-tgt-name", "hum-tgt-num"]), FILLS, min_size=1
)
TEMPLATES = st.lists(
    st.builds(Template, st.sampled_from("mn"), FILLED, optional=st.booleans()),
    min_size=1,
    max_size=5,
)


@given(TEMPLATES)
def test_any_key_against_itself_is_perfect(key):
    result = paraeval.templates(key=key, response=key, errors=True)
    assert result.errors == []
    assert {row.f1 for row in result.summary.values()} <= {1, None}


def test_a_response_does_not_differ_from_its_copy():
    result = paraeval.templates(**SIDES, baseline=SIDES["response"])
    assert {estimate.p_value for estimate in result.estimates.values()} == {1}
    assert result.estimates["ALL TEMPLATES.f1"].score == pytest.approx(result.f_measures["P&R"])


def test_the_server_gives_the_same_result(client):
    given = SIDES | {"rulings": RULINGS, "baseline": [], "errors": True, "muc3": True}
    assert client.templates(**given) == paraeval.templates(**given)


def test_too_many_templates_in_one_message_are_refused_at_once():
    many = [Template("m", ANCHOR)] * 2000
    with pytest.raises(LimitError, match="PARAEVAL_MAX_CELLS"):
        paraeval.templates(key=many, response=many)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"response": [Template("DEMO-9")]}, r"response\[0\]: the key has no message 'DEMO-9'"),
        ({"response": [Template("DEMO-1", {"inc-type": ["ARSON"]})]}, "a list of Fill"),
        ({"slots": ["inc-typo"]}, "unknown slot 'inc-typo'; the schema has inc-date"),
        ({"alignment": [TemplatePair("DEMO-1", "1", "7")]}, "a template 7 that DEMO-1"),
        ({"schema": Schema([Slot("a", "set", parents={"x": "y", "y": "x"})])}, "a loop"),
        ({"paraphrases": True, "paraphrase_metric": "bleu"}, "a score from 0 to 1"),
    ],
)
def test_bad_arguments_are_refused(options, message):
    with pytest.raises(InputError, match=message):
        paraeval.templates(**SIDES | options)
