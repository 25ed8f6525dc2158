import math

import pytest

from paraeval.scorers.coreference import conventions


@pytest.fixture(scope="module")
def any_spans():
    """Random spans may by chance look as if one side's ends were exclusive."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(conventions, "_LEAST_WITH_LATE_ENDS", math.inf)
        patch.setattr(conventions, "_LEAST_FROM_ONE", math.inf)
        yield
