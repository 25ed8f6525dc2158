"""The one judge of whether a text supports a claim: evidence, measures, a model, a verdict."""
