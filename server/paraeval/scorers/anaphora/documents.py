"""One document's annotations, checked and completed."""

from scipy.cluster.hierarchy import DisjointSet

from paraeval.scorers.coreference import spans
from paraeval.text.composing import compose
from paraeval_client.errors import InputTypeError
from paraeval_client.results.coreference import AnaphoraDocument

UNDETERMINED_LANGUAGE = "und"


def completed(document: AnaphoraDocument) -> AnaphoraDocument:
    if not isinstance(document, AnaphoraDocument):
        raise InputTypeError(f"must be an AnaphoraDocument, not {type(document).__name__}")
    links = spans.checked_links(document.links)
    linked = DisjointSet(span for link in links for span in link)
    for pronoun, antecedent in links:
        linked.merge(pronoun, antecedent)
    language = compose(document.language).strip().lower()
    return AnaphoraDocument(
        links=links,
        chains=spans.checked_chains(document.chains) or list(map(sorted, linked.subsets())),
        pleonastic=spans.checked_spans(document.pleonastic),
        elliptical=spans.checked_spans(document.elliptical),
        language=language or UNDETERMINED_LANGUAGE,
    )


def completed_key(document: AnaphoraDocument) -> AnaphoraDocument:
    document = completed(document)
    spans.check_key_links(document.links, document.chains)
    return document
