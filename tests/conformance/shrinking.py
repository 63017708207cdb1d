"""Cuts a generated world down for as long as it still shows some fault."""

import re
from itertools import count

LEAVES = ("0", "1", "yes", "no", "{}", "nothing")


def shrink(text, still_fails, most_attempts=3000):
    """`still_fails` also has to turn down the many candidates that are not well typed."""
    attempts, tried = count(), set()

    def accept(lines):
        candidate = "\n".join(lines) + "\n"
        if candidate in tried or next(attempts) >= most_attempts:
            return False
        tried.add(candidate)
        return still_fails(candidate)

    lines, before = text.splitlines(), None
    while lines != before:
        before = list(lines)
        for index in reversed(range(len(lines))):
            if accept(lines[:index] + lines[index + 1 :]):
                del lines[index]
        for index in reversed(range(len(lines))):
            for simpler in _simpler(lines[index]):
                if accept([*lines[:index], simpler, *lines[index + 1 :]]):
                    lines[index] = simpler
                    break
    return "\n".join(lines) + "\n"


def _simpler(line):
    """Shorter forms of a sentence, the shortest first."""
    groups = _bracketed(line)
    forms = {line[:start] + line[end:] for start, end in _clauses(line, groups)}
    for start, end in groups:
        inner = [line[a:b] for a, b in groups if start < a and b < end]
        words = re.findall(r"\b(?:[A-Z]\w*|it|each)\b", line[start:end])[:3]
        for replacement in (*LEAVES, *words, *sorted(inner, key=len)[-4:]):
            forms.add(line[:start] + replacement + line[end:])
    return sorted((form for form in forms if len(form) < len(line)), key=lambda f: (len(f), f))


def _bracketed(line):
    opened, groups = [], []
    for index, character in enumerate(line):
        if character in "({":
            opened.append(index)
        elif character in ")}":
            start = opened.pop()
            if not line[start - 1].isalnum():  # not a list of arguments
                groups.append((start, index + 1))
    return groups


def _clauses(line, groups):
    """The stretches between one joint and the next, at each depth of brackets."""
    joints = re.finditer(r",| (?:if|costs|when|initially|then)\b", line)
    joints = [(joint.start(), joint.end()) for joint in joints]
    for start, end in [(-1, len(line)), *groups]:
        inner = [(a, b) for a, b in groups if start < a and b < end]
        own = [j for j in joints if start < j[0] < end and not any(a < j[0] < b for a, b in inner)]
        for joint, following in zip(own, [*own[1:], (end - 1, end - 1)], strict=False):
            yield joint[0], following[0]
            yield joint[1], following[1]
