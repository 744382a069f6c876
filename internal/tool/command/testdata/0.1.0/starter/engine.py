"""A starter engine for generic-shim. A word is an optional prefix, one or more roots and an optional
suffix, all from lexicon.txt. Replace load and parse with calls to your own parser."""

from __future__ import annotations

import json
import sys
from typing import Iterator, NamedTuple


class Morph(NamedTuple):
    kind: str
    id: str
    form: str


def load(path: str) -> list[Morph]:
    lexicon: list[Morph] = []
    with open(path, encoding="utf-8-sig") as lines:
        for number, line in enumerate(lines, 1):
            fields = line.split()
            if not fields or fields[0].startswith("#"):
                continue
            if len(fields) != 3 or fields[0] not in ("prefix", "root", "suffix"):
                raise ValueError(f"{path}: line {number}: write prefix, root or suffix, then an id and a form")
            lexicon.append(Morph(*fields))
    return lexicon


def parse(lexicon: list[Morph], max_roots: int, rest: str, found: list[Morph]) -> Iterator[list[Morph]]:
    """Yield the analyses of rest that continue the morphs found so far."""
    roots = sum(morph.kind == "root" for morph in found)
    if not rest and roots:
        yield found
    for morph in lexicon:
        fits = {"prefix": not found, "root": roots < max_roots, "suffix": roots > 0 and rest == morph.form}
        if rest.startswith(morph.form) and fits[morph.kind]:
            yield from parse(lexicon, max_roots, rest[len(morph.form):], found + [morph])


def main() -> None:
    lexicon: list[Morph] = []
    max_roots = 0
    for line in sys.stdin:
        request = json.loads(line)
        reply: dict[str, object]
        if request["op"] == "parse":
            # The form has boundaries; the shim renders the shape from it.
            analyses = [
                {"morphs": [morph.id for morph in morphs], "form": "+".join(morph.form for morph in morphs)}
                for morphs in parse(lexicon, max_roots, request["word"], [])
            ]
            reply = {"id": request["id"], "analyses": analyses}
        else:
            try:
                lexicon, max_roots = load(request["grammar"]), request["morpher"]["MaxRoots"]
                reply = {"protocol": 1, "settings": ["MaxRoots"], "reload": True}
            except (OSError, ValueError) as error:
                reply = {"error": str(error)}
        print(json.dumps(reply), flush=True)


if __name__ == "__main__":
    main()
