"""What training may read."""

import itertools

import pytest

from tools.adapter.examples import groups
from tools.datasets.held_out import split
from tools.datasets.translations import Row

HELD_OUT_DOCUMENT, OTHER_DOCUMENT = "talk.5", "talk.6"


def row(word: str, dataset: str = "bio-mqm-fromen", document: str | None = OTHER_DOCUMENT) -> Row:
    """Each of its texts has `word`, by which it can be traced into examples."""
    return Row(
        dataset=dataset,
        item=word,
        document=document,
        source_language="en",
        language="de",
        source=f"The {word} house stands beside the river.",
        references=(f"Das {word} Haus steht neben dem Fluss.",),
        translation=f"Neben dem Fluss liegt das {word} Haus.",
        human=0,
        target=1,
        errors=(),
    )


def test_held_out_texts_and_the_left_out_language_reach_no_example() -> None:
    kept = row("kept", document=HELD_OUT_DOCUMENT)
    allowed = [row("free"), row("train", "mlqe-pe", None)._replace(item="en-de:train:1")]
    barred = {
        "kept": kept,
        "requoted": row("requoted", "indicmt")._replace(source=f"“{kept.source.upper()}”"),
        "reversed": row("reversed", "bio-mqm-toen")._replace(references=(kept.source,)),
        "into": row("into")._replace(language="cs"),
        "from": row("from")._replace(source_language="cs"),
        "test": row("test", "mlqe-pe", None)._replace(item="en-de:test:1"),
        "dev": row("dev", "mlqe-pe", None)._replace(item="en-de:dev:1"),
        "hebrew": row("hebrew", "wmt23-mqm-heen"),
        "contrast": row("contrast", "contrasts"),
    }
    stream = groups(split([*allowed, *barred.values()]).training, {}, seed=0)
    pairs = [example.pair for group in itertools.islice(stream, 500) for example in group]
    words = {word for pair in pairs for word in f"{pair.basis} {pair.translation}".split()}
    assert words & {"free", "train", *barred} == {"free", "train"}


@pytest.mark.parametrize(("document", "count"), [(HELD_OUT_DOCUMENT, 2), (OTHER_DOCUMENT, 0)])
def test_a_row_without_a_document_follows_its_source(document: str, count: int) -> None:
    rows = [row("same", document=document), row("same", "indicmt", document=None)]
    assert len(split(rows).held_out) == count
