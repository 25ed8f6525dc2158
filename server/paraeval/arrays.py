"""Names for the array types that kernels take."""

from collections.abc import Mapping
from typing import Annotated, Any

import numpy as np
from numpy.typing import NDArray

Arrays = Mapping[str, NDArray[Any]]
Bools = NDArray[np.bool_]
Bytes = NDArray[np.uint8]
Floats = NDArray[np.float64]
Ints = NDArray[np.int64]
SmallInts = NDArray[np.int32]

# Kernels are compiled for their annotations, in which the arrays above have one dimension.
ByteMatrix = Annotated[Bytes, 2]
FloatMatrix = Annotated[Floats, 2]
IntMatrix = Annotated[Ints, 2]
SmallIntMatrix = Annotated[SmallInts, 2]
