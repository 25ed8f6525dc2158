"""The public name of the readers of the template scorer's files."""

from paraeval.scorers.templates.reading import *  # noqa: F403
