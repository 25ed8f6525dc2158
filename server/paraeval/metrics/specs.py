"""Metric specs: `name` or `name:option=value,option=value`."""

import functools
import math
from dataclasses import fields
from typing import Any, Literal, get_args, get_origin, get_type_hints

from paraeval.languages.codes import read_language
from paraeval.metrics.contract import NOT_AN_OPTION, Metric, spell
from paraeval.metrics.registry import METRICS, metric_class
from paraeval.runtime.resources import Resources
from paraeval_client.errors import InputError
from paraeval_client.results.scores import MetricInfo
from paraeval_client.spellings import split_spec

_TRUTH = {"true": True, "yes": True, "1": True, "false": False, "no": False, "0": False}


def parse_metric(spec: str, resources: Resources) -> Metric[Any]:
    name, listed = split_spec(spec)
    kinds = option_types(name)
    options = {}
    for assignment in filter(str.strip, listed.split(",")):
        option, _, value = (part.strip() for part in assignment.partition("="))
        if option not in kinds:
            raise InputError(f"{name} has no option {option!r}; choose from {', '.join(kinds)}")
        if option in options:
            raise InputError(f"{name}: {option} is given twice")
        try:
            options[option] = _convert(value, kinds[option])
        except ValueError as error:
            raise InputError(f"{name}: {option} must be {error}, not {value!r}") from None
    if options.get("language"):
        options["language"], options["script"] = read_language(options["language"])
    return metric_class(name)(name=name, resources=resources, **options)


@functools.lru_cache(maxsize=len(METRICS))
def option_types(name: str) -> dict[str, Any]:
    metric = metric_class(name)
    hints = get_type_hints(metric)
    return {
        each.name: hints[each.name] for each in fields(metric) if each.metadata != NOT_AN_OPTION
    }


def describe_metric(name: str) -> MetricInfo:
    metric = metric_class(name)
    defaults = {option.name: option.default for option in fields(metric)}
    return MetricInfo(
        name=name,
        description=METRICS[name].description,
        options={option: spell(defaults[option]) for option in option_types(name)},
        minimum=0.0,
        maximum=metric.maximum,
        higher_is_better=metric.higher_is_better,
        needs=metric.needs,
    )


def _convert(value: str, kind: Any) -> Any:
    """Read `value` as the annotated type, or raise a ValueError that says what it should be."""
    if type(None) in get_args(kind):
        return None if value == spell(None) else _convert(value, get_args(kind)[0])
    if get_origin(kind) is Literal:
        if value not in get_args(kind):
            raise ValueError("one of " + ", ".join(get_args(kind)))
        return value
    if kind is bool:
        if value.lower() not in _TRUTH:
            raise ValueError("true or false")
        return _TRUTH[value.lower()]
    if kind is str:
        if not value:
            raise ValueError("a name")
        return value
    try:
        if math.isfinite(number := kind(value)):
            return number
    except (ValueError, OverflowError):
        pass
    raise ValueError("a whole number" if kind is int else "a number")
