"""Every shipped file of weights or computed data, with what makes it and what that reads."""

from collections.abc import Callable
from functools import partial
from importlib import import_module
from pathlib import Path
from typing import NamedTuple

from paraeval.grading.parameters import PARAMETERS_FILE
from paraeval.languages import language_facts
from paraeval.metrics.deep.translation.encoding import DESIGNS
from paraeval.metrics.deep.translation.head import HEADS
from paraeval.metrics.standard.rouge.word_lists import IRREGULAR_FILE
from paraeval.metrics.support.judge.verdicts import weights_file
from paraeval.metrics.support.recognisers.models import BUNDLED
from tools.fits import inputs


class Fit(NamedTuple):
    file: Path
    module: str
    """Its `fitted_file` returns the file's text. It is imported late, since some need torch."""
    inputs: Callable[[], inputs.Inputs]
    arguments: tuple[str, ...] = ()

    def run(self) -> str:
        text: str = import_module(f"tools.fits.{self.module}").fitted_file(*self.arguments)
        return text


FITS = {
    "irregular-forms": Fit(IRREGULAR_FILE, "irregular_forms", dict),
    "english-roots": Fit(language_facts("en").roots_file, "english_roots", inputs.english_roots),
    "plus": Fit(PARAMETERS_FILE, "plus.fitting", inputs.plus),
    "entailment": Fit(BUNDLED, "entailment", inputs.entailment),
    **{
        metric: Fit(weights_file(metric.endswith("deep")), "faithfulness.fitting", reads, (metric,))
        for metric, reads in [
            ("faithfulness", inputs.faithfulness),
            ("faithfulness-deep", inputs.deep_faithfulness),
        ]
    },
    **{
        f"mt-deep-{design}": Fit(
            HEADS / f"{design}.json",
            "deep_translation.fitting",
            partial(inputs.deep_translation, design),
            (design,),
        )
        for design in DESIGNS
    },
}
"""Each comes after those whose files it reads."""
