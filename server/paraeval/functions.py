"""The public functions of the studies and scorers, each with its module below `paraeval`.

The server answers the client's method of the same name with each. Modules are named and not
imported, which keeps numpy, scipy and gRPC out of `import paraeval`.
"""

FUNCTIONS = {
    "compare": "studies.compare.comparison",
    "analyse": "studies.analyse.analysis",
    "correlate": "studies.correlate.study",
    "coref": "scorers.coreference.scoring",
    "corefud": "scorers.coreference.corefud",
    "entity_discovery": "scorers.coreference.entity_discovery",
    "anaphora": "scorers.anaphora.scoring",
    "slots": "scorers.slots.scoring",
    "relations": "scorers.slots.relation_scoring",
    "templates": "scorers.templates.scoring",
    "entail_score": "scorers.entailment.scoring",
    "entail_predict": "scorers.entailment.recognition",
    "entail_train": "scorers.entailment.recognition",
    "redundancy": "scorers.entailment.redundancy",
}
