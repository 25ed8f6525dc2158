"""Texts and waiting, shared by the service's tests."""

import inspect
import random
import time

from paraeval_client import Client
from paraeval_client.remote import Remote

PAIR = {"hypotheses": ["the plant was blown up"], "references": ["the factory was blown up"]}
BLEU = {**PAIR, "metrics": ["bleu"]}
_WORDS = "the a plant factory was bombed blown up big large house café 1999 , . they of in"


def sentences(count, seed=0, words=12):
    draw, vocabulary = random.Random(seed), _WORDS.split()
    return [" ".join(draw.choices(vocabulary, k=draw.randint(1, 2 * words))) for _ in range(count)]


def corpus(count, seed=0, metrics=("bleu",)):
    """Arguments for `score`, with one to three references a segment."""
    texts = sentences(count + 2, seed + 1000)
    references = [texts[place : place + 1 + place % 3] for place in range(count)]
    return {"hypotheses": sentences(count, seed), "references": references, "metrics": [*metrics]}


def long_work(count=4000):
    """Arguments for `pairwise` that would keep a server busy for minutes."""
    texts = sentences(count, words=300)
    return {"hypotheses": texts, "references": texts, "metric": "bleu"}


def wait_until(condition, seconds=120):
    deadline = time.monotonic() + seconds
    while not condition():
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.05)


REMOTES = dict(inspect.getmembers(Client, lambda member: isinstance(member, Remote)))
