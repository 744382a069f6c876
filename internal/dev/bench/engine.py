"""A fast engine, so that the shim's own cost shows: one table lookup for each word."""

import json
import sys

for line in sys.stdin:
    request: dict = json.loads(line)
    reply: dict[str, object]
    if request["op"] == "load":
        with open(request["grammar"], encoding="utf-8") as roots:
            ids: dict[str, str] = {root.strip(): f"R{i}" for i, root in enumerate(roots)}
        reply = {"protocol": 1}
    else:
        found: str | None = ids.get(request["word"])
        reply = {"id": request["id"], "analyses": [{"morphs": [found]}] if found else []}
    print(json.dumps(reply), flush=True)
