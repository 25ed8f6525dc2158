import math

import pytest

from paraeval.scorers.coreference import spans


@pytest.fixture(scope="module")
def any_spans():
    """Random spans may by chance look as if one side's ends were exclusive."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(spans, "_LEAST_WITH_LATE_ENDS", math.inf)
        patch.setattr(spans, "_LEAST_FROM_ONE", math.inf)
        yield
