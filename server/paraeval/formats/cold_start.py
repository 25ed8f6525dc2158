"""The public name of the readers of TAC Cold Start's files."""

from paraeval.scorers.slots.reading import *  # noqa: F403
