"""Text that a tokenizer or a program left wrapped is refused, and text about such things is not."""

import json
import time

import pandas
import pytest

import paraeval
from paraeval_client import parts
from paraeval_client.errors import InputError
from paraeval_client.integrations import marian
from paraeval_client.integrations.trl import Reward
from paraeval_client.wrapped import check_unwrapped

PLAIN = [
    "The ferry leaves at noon.",
    "Nobody bought any bread today",
    "It's raining in the harbour.",
]
SUBWORDS = {
    "@@": lambda text: text.replace("a", "a@@ "),
    "▁": lambda text: "▁" + text.replace(" ", " ▁"),
    "##": lambda text: text.replace("a", "a ##"),
}
SEGMENTS = {
    "special tokens": lambda text: f"{text}<|im_end|><|endoftext|>",
    "special tokens, as": lambda text: f"<pad> {text}</s>",
    "a list's repr": lambda text: repr([text]),
    "list's repr": lambda text: repr(text.split()),
    "token ids": lambda text: repr(list(text.encode())),
    "JSON": lambda text: json.dumps({"id": 1, "text": text}),
    "a dict's repr": lambda text: repr([{"role": "assistant", "content": text}]),
    "bytes": lambda text: repr(text.encode()),
}
CORPORA = {
    "have special tokens": lambda text: f"<|im_start|>assistant {text}",
    "read have special tokens": lambda text: f"{text} </s>",
    "JSON string": json.dumps,
    "id and a tab": lambda text: f"{len(text)}\t{text}",
}
KINDS = SUBWORDS | SEGMENTS | CORPORA
PROSE = [
    "The model stops when it writes <|endoftext|> or reaches the limit.",
    "Every sentence ends with the token </s>",
    "<pad> is the token that fills a batch.",
    "[CLS] and [SEP] frame the input.",
    "A hunk of a diff begins with @@ -1,3 +1,4 @@ and its context.",
    "In Ruby, @@count is a class variable.",
    "## Installation",
    "Write ## before a heading, and a ## b to paste tokens.",
    "SentencePiece writes ▁ for a space.",
    "The call returns ['a', 'b'] for that input.",
    "['a', 'b'] is a list of two strings.",
    'Send {"name": "Ada"} as the body.',
    "{name} has {count} new messages",
    "{count, plural, one {# file} other {# files}}",
    "b'abc' is a literal for bytes.",
    "The price was <s>$20</s>",
    "<b>Save</b> the file <br>",
    "[Applause]",
    "[1] See the appendix [2]",
    "('Tis the season, they said.)",
    '"Stop here," she said, "and wait."',
]


@pytest.mark.parametrize("cause", KINDS)
def test_every_call_refuses_a_wrapped_corpus_unless_forced(scorer, cause):
    wrapped, chrf = list(map(KINDS[cause], PLAIN)), {"metrics": ["chrf"]}
    systems = {"systems": {"a": PLAIN, "b": wrapped}, "references": PLAIN, "resamples": 10, **chrf}
    calls = [
        (scorer.score, {"hypotheses": wrapped, "references": PLAIN, **chrf}),
        (
            scorer.score,
            {"hypotheses": PLAIN * 3, "references": [f"{w}" for w in wrapped] * 3, **chrf},
        ),
        (scorer.compare, systems),
        (scorer.analyse, systems),
        (
            scorer.correlate,
            {"hypotheses": wrapped, "references": PLAIN, "human": [1, 2, 3], **chrf},
        ),
    ]
    if cause not in CORPORA:
        calls += [
            (scorer.pairwise, {"hypotheses": wrapped, "references": PLAIN, "metric": "chrf"}),
            (scorer.mbr, {"hypotheses": wrapped, "metric": "chrf"}),
            (scorer.explain, {"hypothesis": wrapped[0], "references": PLAIN[0]}),
        ]
    for call, arguments in calls:
        with pytest.raises(InputError, match=f"{cause}.*force=True"):
            call(**arguments)
        call(**arguments, force=True)


@pytest.mark.parametrize("cause", KINDS)
def test_commands_refuse_a_wrapped_file_unless_forced(cli, write, cause, capsys):
    write("ref", PLAIN)
    write("hyp.out", list(map(KINDS[cause], PLAIN)))
    for line in ("score ref -i hyp.out", "compare ref -i ref hyp.out --resamples 10"):
        refused = cli(*line.split(), "-m", "chrf")
        assert (refused.code, refused.out) == (2, "")
        assert all(word in refused.err for word in ("hyp.out", cause, "--force"))
        assert cli(*line.split(), "-m", "chrf", "--force").code == 0
    assert marian.main(["ref", "hyp.out", "-m", "chrf"]) == 2
    assert cause in capsys.readouterr().err
    assert marian.main(["ref", "hyp.out", "-m", "chrf", "--force"]) == 0


@pytest.mark.parametrize("name", ["a.csv", "a.parquet"])
@pytest.mark.parametrize("column", ["hypothesis", "reference"])
def test_cells_that_are_a_lists_repr_are_read_or_refused(cli, write, name, column):
    table = pandas.DataFrame({"hypothesis": PLAIN, "reference": PLAIN})
    table[column] = [repr([text]) for text in PLAIN]
    (table.to_csv if name == "a.csv" else table.to_parquet)(name, index=False)
    ran = cli("score", "--data", name, "-m", "bleu", "-b")
    assert ran.out == "100.0\n" or (ran.code == 2 and "a list's repr" in ran.err)


def test_registered_references_and_a_corpus_in_parts_are_checked(client, monkeypatch):
    wrapped = [repr([text]) for text in PLAIN]
    for characters in (parts.PART_CHARACTERS, 50):
        monkeypatch.setattr(parts, "PART_CHARACTERS", characters)
        for hypotheses, references in (wrapped, PLAIN), (PLAIN, wrapped):
            for given in (references, client.register(references=references)):
                with pytest.raises(InputError, match="a list's repr"):
                    client.score(hypotheses=hypotheses, references=given, metrics=["chrf"])


@pytest.mark.parametrize("cause", KINDS)
def test_a_reward_refuses_wrapped_references_but_no_completion(scorer, cause):
    wrapped, engine = (
        list(map(KINDS[cause], PLAIN)),
        paraeval.Engine() if scorer is paraeval else scorer,
    )
    assert len(Reward("chrf", scorer=scorer)(completions=wrapped, references=PLAIN)) == 3
    with pytest.raises(InputError, match=cause):
        Reward("chrf", scorer=scorer)(completions=PLAIN * 3, references=wrapped * 3)
    part = {"hypotheses": wrapped, "references": PLAIN, "metrics": ["chrf"]}
    if cause in SUBWORDS:
        with pytest.raises(InputError, match=cause):
            engine.measure(**part)
    assert engine.measure(**part, force=cause in SUBWORDS)


@pytest.mark.parametrize("cause", KINDS)
def test_one_odd_text_passes(cause):
    texts = [KINDS[cause](PLAIN[0]), *PLAIN[1:]]
    assert paraeval.score(hypotheses=texts, references=texts, metrics=["chrf"])["chrf"].score == 100


@pytest.mark.parametrize("texts", [PROSE, ['"Stop."', '"Why?"'], *([text] for text in PROSE)])
def test_prose_about_code_and_markup_is_text(texts):
    assert paraeval.score(hypotheses=texts, references=texts, metrics=["chrf"])["chrf"].score == 100


@pytest.mark.parametrize("piece", ["[", "['", '{"a":', "<s>", "<|", '"\\', " Ġa", "]", "1, ", "@"])
def test_the_check_is_quick_on_repetitive_text(piece):
    texts, start = (
        [f"{end}{piece * 100_000}{end}" for end in ("", "[", '"', ">")],
        time.process_time(),
    )
    try:
        check_unwrapped(texts)
    except InputError as error:
        assert "--force" in str(error)
    assert time.process_time() - start < 2
