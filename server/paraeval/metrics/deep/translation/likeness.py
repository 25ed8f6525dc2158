"""How alike each token of a piece is to the tokens of the other text, by the encoder's states."""

import numpy as np

from paraeval.arrays import Floats, Ints

_FLAGS = 10
_MATCHING_LAYERS = slice(1, 4)
"""Of the layers that are read, those whose mean cosine chooses a token's partner."""


def likeness_width(layers: int) -> int:
    return 3 * layers + _FLAGS


def likeness(
    ids: tuple[Ints, Ints], states: tuple[Floats, Floats]
) -> tuple[tuple[Floats, Ints], tuple[Floats, Ints]]:
    """Return each side's [tokens, likeness_width] features and [tokens] partners.

    `states` are [layers, tokens, width]. Opposite an empty text, features are 0 and partners -1.
    """
    if not all(map(len, ids)):
        width = likeness_width(len(states[0]))
        left, right = ((np.zeros((len(own), width)), np.full(len(own), -1)) for own in ids)
        return left, right
    units = [each / np.sqrt(np.einsum("ltw,ltw->lt", each, each))[..., None] for each in states]
    cosines = units[0] @ units[1].transpose(0, 2, 1)
    same = ids[0][:, None] == ids[1]
    overall = cosines[_MATCHING_LAYERS].mean(axis=0)
    own = _one_side(cosines, overall, same)
    return own, _one_side(cosines.transpose(0, 2, 1), overall.T, same.T)


def _one_side(cosines: Floats, overall: Floats, same: Floats) -> tuple[Floats, Ints]:
    """`cosines` are [layers, own tokens, other tokens], and the rest have no layers.

    Every feature changes smoothly with the cosines. A hard choice of partner would let the
    rounding of one batch or processor move a score.
    """
    own, other = overall.shape
    choice, chosen = _softmax(overall, axis=1), _softmax(overall, axis=0)
    # The texts' starts count as partners, and so do their ends.
    framed = np.zeros((own + 2, other + 2))
    framed[1:-1, 1:-1], framed[0, 0], framed[-1, -1] = choice, 1, 1
    places = np.abs(np.linspace(0, 1, own)[:, None] - np.linspace(0, 1, other))
    best = cosines.max(axis=2)
    beside = np.pad(best, ((0, 0), (1, 1)), constant_values=1)
    copies = same.sum(axis=1)
    flags = [
        copies > 0,
        (choice * same).sum(axis=1),
        (choice * chosen).sum(axis=1),
        (choice * framed[:-2, :-2]).sum(axis=1),
        (choice * framed[2:, 2:]).sum(axis=1),
        (choice * places).sum(axis=1),
        choice @ np.log1p(choice.sum(axis=0)),
        choice.max(axis=1),
        np.arange(own) == 0,
        np.arange(own) == own - 1,
    ]
    at_partner = np.einsum("lij,ij->li", cosines, choice)
    columns = np.vstack([best, at_partner, (beside[:, :-2] + beside[:, 2:]) / 2, *flags])
    return columns.T, overall.argmax(axis=1)


def _softmax(cosines: Floats, axis: int) -> Floats:
    raised = np.exp(30 * (cosines - 1))
    shares: Floats = raised / raised.sum(axis=axis, keepdims=True)
    return shares
