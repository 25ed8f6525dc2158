"""The network and its training, with a tiny random base model."""

# ruff: noqa: E402

from pathlib import Path

import pytest

torch = pytest.importorskip("torch")

import tokenizers
from transformers import DebertaV2Config, DebertaV2Model

from paraeval.models.layers import Padded, padded
from paraeval.models.rater import Rater
from paraeval.models.tokenizer import Tokenizer
from tools.adapter.batches import MAJOR, MINOR, RIGHT, UNKNOWN, lessons, tokenise
from tools.adapter.examples import Example, Pair
from tools.adapter.loss import Loss
from tools.adapter.low_rank import trainable
from tools.adapter.training import Settings, Trainer
from tools.datasets.translations import Span

pytestmark = pytest.mark.torch

DEPTH, RANK = 5, 4
WORDS = ["[PAD]", "[CLS]", "[SEP]", *(f"▁{letter}" for letter in "abcdefg")]
_backend = tokenizers.Tokenizer(tokenizers.models.WordLevel({w: at for at, w in enumerate(WORDS)}))
_backend.pre_tokenizer = tokenizers.pre_tokenizers.Metaspace()
_backend.post_processor = tokenizers.processors.BertProcessing(("[SEP]", 2), ("[CLS]", 1))
TOKENIZER = Tokenizer(_backend.to_str())


@pytest.fixture(scope="module")
def base() -> DebertaV2Model:
    torch.manual_seed(0)
    config = DebertaV2Config(
        vocab_size=len(WORDS),
        hidden_size=128,
        num_attention_heads=2,
        num_hidden_layers=DEPTH,
        intermediate_size=64,
        initializer_range=0.1,
        relative_attention=True,
        position_buckets=256,
        position_biased_input=False,
        norm_rel_ebd="layer_norm",
        share_att_key=True,
        pos_att_type=["p2c", "c2p"],
    )
    return DebertaV2Model(config).eval()


def batch_of(*texts: str) -> Padded:
    basis, *others = (each.ids for each in TOKENIZER.split(["a b c", *texts]))
    return padded([TOKENIZER.for_rating(basis, ids, True) for ids in others])


def trained(base: DebertaV2Model, checkpoint: Path, stop: int | None = None) -> Rater:
    """`stop` ends the run early, while the rate is still that of the whole run."""
    groups = (
        [
            Example(Pair("a b c", "a b c", True), 1, (), ()),
            Example(
                Pair("a b c", "a" + " d" * size, True), 1 / size, (Span(2, 3, True),), None, "x"
            ),
        ]
        for size in range(1, 30)
    )
    torch.manual_seed(0)
    network = trainable(base.state_dict(), DEPTH, RANK, torch.float32)
    stream = lessons(groups, TOKENIZER, {"": 0, "x": 1}, tokens=10, seed=0)
    Trainer(network, Loss(2), Settings(examples=stop or 40, rate=0.02)).run(stream, checkpoint)
    return network


def test_an_untrained_adapter_gives_the_states_of_transformers(base: DebertaV2Model) -> None:
    # The long pair reaches distances that share rows, and the short one is padded.
    batch = batch_of(" ".join("gfedcba" * 30), "b a")
    expected = base(batch.ids, batch.present.long()).last_hidden_state[batch.present]
    found = trainable(base.state_dict(), DEPTH, RANK, torch.float32)(batch).states[-1]
    torch.testing.assert_close(found, expected, atol=1e-4, rtol=0)


def test_a_resumed_run_ends_as_an_unbroken_one(base: DebertaV2Model, tmp_path: Path) -> None:
    unbroken = trained(base, tmp_path / "unbroken").state_dict()
    halfway = trained(base, tmp_path / "broken", stop=20).state_dict()
    resumed = trained(base, tmp_path / "broken").state_dict()
    torch.testing.assert_close(resumed, unbroken, atol=0, rtol=0)
    assert not any(halfway[name].equal(unbroken[name]) for name in unbroken)
    # The run continues from the file, and does not merely repeat itself.
    finished = trained(base, tmp_path / "broken", stop=20).state_dict()
    torch.testing.assert_close(finished, unbroken, atol=0, rtol=0)


def test_a_checkpoint_refuses_other_settings(base: DebertaV2Model, tmp_path: Path) -> None:
    network = trained(base, tmp_path / "checkpoint", stop=4)
    with pytest.raises(ValueError, match="other settings"):
        Trainer(network, Loss(2), Settings(seed=1)).run(iter([]), tmp_path / "checkpoint")


def test_merging_and_padding_change_no_score(base: DebertaV2Model, tmp_path: Path) -> None:
    network = trained(base, tmp_path / "checkpoint")
    merged = Rater(base.state_dict(), DEPTH)
    merged.adapt(network.state_dict())
    texts = ["a d", " ".join("abcdefg" * 3)]
    alone = torch.cat([network(batch_of(text)).labels for text in texts])
    torch.testing.assert_close(merged(batch_of(*texts)).labels, alone)


def test_a_span_labels_its_own_tokens_and_not_the_next() -> None:
    example = Example(Pair("a b", "c d e", False), 0, (Span(2, 4, True),), (Span(0, 1, False),))
    labels = tokenise(TOKENIZER, example).labels
    assert labels == [UNKNOWN, MINOR, RIGHT, UNKNOWN, RIGHT, MAJOR, RIGHT, UNKNOWN]
