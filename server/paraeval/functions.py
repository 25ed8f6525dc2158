"""The public functions of the studies and scorers. The server offers each under the same name.

Modules are named and not imported, which keeps numpy, scipy and gRPC out of `import paraeval`.
"""

from typing import NamedTuple


class Function(NamedTuple):
    module: str
    """Below `paraeval`."""
    calls: str
    """The class whose RPC it answers, as `module:Class` in `paraeval_client.calls`."""
    warm: str = ""
    """If it is slow to start, a `module:function` that takes the engine and runs a small sample."""


_STUDIES, _COREFERENCE = "studies:StudyCalls", "coreference:CoreferenceCalls"
_SLOTS, _ENTAILMENT = "slots:SlotCalls", "entailment:EntailmentCalls"

FUNCTIONS = {
    "compare": Function("studies.compare.comparison", _STUDIES),
    "analyse": Function("studies.analyse.analysis", _STUDIES, "studies.warming:analysis"),
    "correlate": Function("studies.correlate.study", _STUDIES, "studies.warming:study"),
    "coref": Function("scorers.coreference.scoring", _COREFERENCE),
    "corefud": Function("scorers.coreference.corefud", _COREFERENCE),
    "entity_discovery": Function("scorers.coreference.entity_discovery", _COREFERENCE),
    "anaphora": Function("scorers.anaphora.scoring", _COREFERENCE),
    "slots": Function("scorers.slots.scoring", _SLOTS),
    "relations": Function("scorers.slots.relation_scoring", _SLOTS),
    "templates": Function("scorers.templates.scoring", "templates:TemplateCalls"),
    "entail_score": Function("scorers.entailment.scoring", _ENTAILMENT),
    "entail_predict": Function(
        "scorers.entailment.recognition", _ENTAILMENT, "scorers.entailment.warming:predict"
    ),
    "entail_train": Function(
        "scorers.entailment.recognition", _ENTAILMENT, "scorers.entailment.warming:predict"
    ),
    "redundancy": Function(
        "scorers.entailment.redundancy", _ENTAILMENT, "scorers.entailment.warming:find_redundancy"
    ),
}
