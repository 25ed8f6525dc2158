"""Finding the answer in a model's completion.

A policy in training tries every shape of text, so marks are found by plain search. A regular
expression such as `<a>(.*?)</a>` takes quadratic time on a completion that repeats `<a>`.
"""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from paraeval_client import segments
from paraeval_client.errors import InputError, InputTypeError
from paraeval_client.wrapped import SPECIAL_TOKEN

Completion = str | Sequence[Mapping[str, Any]]

PLACEHOLDER = "{answer}"
THINK_TAGS = ("<think>", "</think>")

_REASONING_FIELDS = ("reasoning_content", "thinking", "reasoning")
_TOKEN = re.compile(SPECIAL_TOKEN)
_START = re.compile(rf"\s*(?:<\|im_start\|>assistant\n|<s>|{SPECIAL_TOKEN})")
# gpt-oss writes in channels. Decoded without its special tokens, their names run into the text.
_ANALYSIS = re.compile(r"\s*(?:<\|channel\|>analysis|analysis(?=[A-Z]))")
_FINAL = re.compile(r"<\|channel\|>final<\|message\|>|assistantfinal")
_OPEN_ANALYSIS = "<|channel|>analysis<|message|>"


@dataclass
class AnswerFinder:
    """Leaves out a leading reasoning block, and then whatever lies outside `pattern`."""

    pattern: str
    reasoning_tags: tuple[str, str] | None
    require_reasoning: bool
    _is_parsing: bool | None = None
    """Whether the run's trainer takes the reasoning out of chats, once they have shown it."""

    def __post_init__(self) -> None:
        if not isinstance(self.pattern, str) or self.pattern.count(PLACEHOLDER) != 1:
            raise InputError(
                f"answer_pattern must be plain text with {PLACEHOLDER} in it once, such as "
                f"'<answer>{PLACEHOLDER}</answer>', and not a regular expression; "
                f"got {self.pattern!r}"
            )
        if self.reasoning_tags is None:
            if self.require_reasoning:
                raise InputError("require_reasoning needs reasoning_tags")
        elif not _are_tags(self.reasoning_tags):
            raise InputError(
                f"reasoning_tags must be an opening and a closing tag, such as {THINK_TAGS}, "
                f"or None; got {self.reasoning_tags!r}"
            )

    def answers(
        self, completions: Sequence[Completion], prompts: object = None, ids: Any = None
    ) -> list[str]:
        """Return each completion's answer, which is empty if it has none, or several."""
        if isinstance(completions, str):
            raise InputTypeError("completions must be a list, not str")
        messages = list(map(_last_message, segments.ordered(completions, "completions")))
        texts = segments.text_list([each["content"] for each in messages], "completions")
        if self.reasoning_tags:
            if not isinstance(prompts, list | tuple) or len(prompts) != len(texts):
                prompts = [None] * len(texts)
            opened = self._must_close(messages, ids, self.reasoning_tags[1])
            rows = zip(texts, messages, prompts, opened, strict=True)
            texts = [_after_reasoning(self.reasoning_tags, *row) for row in rows]
        return [self._within_pattern(_without_tokens(text)) for text in texts]

    def _must_close(self, messages: list[Mapping[str, Any]], ids: Any, closing: str) -> list[bool]:
        """Whether each completion is reasoning until it says otherwise.

        A trainer that parses chats leaves no trace of an empty block, so there a bare answer
        counts, unless it was cut off.
        """
        if not self.require_reasoning:
            return [False] * len(messages)
        if any(name in each for each in messages for name in _REASONING_FIELDS):
            self._is_parsing = True
        elif not self._is_parsing and any(closing in each["content"] for each in messages):
            self._is_parsing = False
        has_ids = isinstance(ids, list) and len(ids) == len(messages)
        ended = _have_ended(ids) if has_ids else [bool(self._is_parsing)] * len(messages)
        may_be_bare = self._is_parsing is not False
        return [
            not (_is_parsed(each) or (may_be_bare and is_whole and "role" in each))
            for each, is_whole in zip(messages, ended, strict=True)
        ]

    def _within_pattern(self, text: str) -> str:
        opening, closing = (mark.strip() for mark in self.pattern.split(PLACEHOLDER))
        if not opening and not closing:
            return text
        answer, rest = text.partition(opening)[2] if opening else text, ""
        if closing:
            answer, is_closed, rest = answer.partition(closing)
            if not is_closed:
                return ""
        marks = filter(None, (opening, closing))
        return "" if any(mark in answer or mark in rest for mark in marks) else answer.strip()


def _after_reasoning(
    tags: tuple[str, str], text: str, message: Mapping[str, Any], prompt: object, is_open: bool
) -> str:
    opening, closing = tags
    asked = "" if prompt is None else _last_words(prompt)
    if asked.endswith(_OPEN_ANALYSIS) or _ANALYSIS.match(text) or _FINAL.match(text):
        return "".join(_FINAL.split(text, maxsplit=1)[1:])
    if not (is_open or closing in text or opening in text or asked.endswith(opening)):
        return text
    start = text.lstrip() if text.lstrip().startswith(opening) else _without_start(text).lstrip()
    is_parsed = _is_parsed(message)
    is_open |= start.startswith(opening) or (asked.endswith(opening) and not is_parsed)
    # The first closing tag counts, so that all that a reader might be shown is scored.
    before, is_closed, after = start.removeprefix(opening).partition(closing)
    was_opened_by_template = is_closed and opening not in before and not is_parsed
    return after.strip() if is_open or was_opened_by_template else text


def _is_parsed(message: Mapping[str, Any]) -> bool:
    return any(message.get(name) is not None for name in _REASONING_FIELDS)


def _last_words(prompt: object) -> str:
    """The end of a prompt, or of the message that a chat gives the model to go on with."""
    if isinstance(prompt, list) and prompt and isinstance(prompt[-1], Mapping):
        is_begun = prompt[-1].get("role") == "assistant"
        prompt = _last_message(prompt[-1:])["content"] if is_begun else ""
    return prompt.rstrip() if isinstance(prompt, str) else ""


def _have_ended(ids: Sequence[Sequence[int]]) -> list[bool]:
    """A batch's longest completions were cut off, unless they end in the token that others do."""
    longest = max(map(len, ids), default=0)
    ends = {own[-1] for own in ids if 0 < len(own) < longest}
    if not ends and len(ids) > 1 and longest and len({own[-1] for own in ids if own}) == 1:
        return [True] * len(ids)
    return [len(own) < longest or (bool(own) and own[-1] in ends) for own in ids]


def _without_start(text: str) -> str:
    start = 0
    while found := _START.match(text, start):
        start = found.end()
    return text[start:]


def _without_tokens(text: str) -> str:
    """Take off the special tokens at both ends. An <s> that is closed within the text is HTML."""
    if "<" not in text and "[" not in text:
        return text
    last_run, end = len(text), 0
    for found in _TOKEN.finditer(text):
        if last_run == len(text) or text[end : found.start()].strip():
            last_run = found.start()
        end = found.end()
    bare = text if text[end:].strip() else text[:last_run]
    if "</s>" not in bare:
        bare = _without_start(bare)
    if bare.count("<s>") > bare.count("</s>") and text.startswith("</s>", last_run):
        bare += "</s>"
    return text if bare == text else bare.strip()


def _are_tags(tags: object) -> bool:
    if not isinstance(tags, list | tuple) or len(tags) != 2:
        return False
    return all(isinstance(tag, str) and tag.strip() for tag in tags)


def _last_message(completion: Completion) -> Mapping[str, Any]:
    """A chat's last assistant message. Anything but a chat becomes a message's content."""
    if not isinstance(completion, list) or not all(isinstance(m, Mapping) for m in completion):
        return {"content": completion}
    said = [message for message in completion if message.get("role") == "assistant"]
    last = said[-1] if said else {"role": "assistant"}
    content = last.get("content") or ""
    if isinstance(content, list):
        content = "".join(part["text"] for part in content if part["type"] == "text")
    return {**last, "content": content}
