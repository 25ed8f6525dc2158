"""What every neural metric has: a model, and a device to run it on."""

from dataclasses import dataclass

from paraeval.metrics.contract import Metric, Prepared
from paraeval.models.encoder import Encoder, open_encoder
from paraeval.models.files import check_extra
from paraeval.models.pinned import Pretrained
from paraeval_client.errors import InputError


@dataclass(frozen=True, kw_only=True)
class NeuralMetric(Metric[Prepared]):
    model: str | None = None
    device: str | None = None
    """As torch names it, such as `cpu` or `cuda:1`."""

    def __post_init__(self) -> None:
        check_extra(self.name)

    @property
    def runs_model(self) -> bool:
        return True

    def options(self) -> dict[str, object]:
        """The device stays out of the signature, which a trainer's ranks must share."""
        return {name: value for name, value in super().options().items() if name != "device"}

    def open(self, wanted: Pretrained) -> Encoder:
        return open_encoder(self.resources, wanted._replace(device=self.device))

    def open_fitted(self, usual: Pretrained, checksum: str) -> Encoder:
        """Open the `usual` model, or the copy that `model` names, and refuse any other."""
        wanted = usual._replace(name=self.model, revision=None) if self.model else usual
        if (encoder := self.open(wanted)).checksum != checksum:
            raise InputError(
                f"{wanted.name} has other weights or another tokenizer.json than {self.name} was "
                f"fitted to; it needs {usual.name} at revision {usual.revision}, file for file"
            )
        return encoder
