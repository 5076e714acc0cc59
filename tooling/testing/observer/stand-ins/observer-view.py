"""Stands in for a newer foreman's observer-view.py. Its state holds each section's rows, and faults to act out."""
import argparse
import json
import sys
import time

parser = argparse.ArgumentParser()
parser.add_argument("--state", required=True)
parser.add_argument("--section", default="current")
parser.add_argument("--offset", type=int, default=0)
parser.add_argument("--limit", type=int, default=50)
asked = parser.parse_args()

with open(asked.state, encoding="utf-8") as file:
    state = json.load(file)
with open(asked.state + ".calls", "a", encoding="utf-8") as file:
    print(asked.section, asked.offset, file=file)

everything = state["sections"][asked.section]
rows = everything[asked.offset : asked.offset + asked.limit]
end = asked.offset + len(rows)
fault = state.get("faults", {}).get(asked.section)
if fault == "hang":
    time.sleep(600)
if fault == "crash":
    raise RuntimeError(state["brief"])
if fault == "refuse":
    print(json.dumps({"error": "owner_schema_unsupported", "recovery": state["brief"]}), file=sys.stderr)
    sys.exit(2)

page = {
    "schema_version": 3 if fault == "version" else 2,
    "kind": "observer_projection",
    "section": asked.section,
    "rows": rows,
    "pagination": {
        "total": len(everything),
        "offset": asked.offset,
        "limit": asked.limit,
        "returned": len(rows),
        "omitted": len(everything) - len(rows),
        "next_offset": asked.offset if fault == "stuck" else end if end < len(everything) else None,
    },
    "gaps": [],
    "context_complete": len(rows) == len(everything),
    "authorizes_dispatch": False,
    "authorizes_progression": False,
    "budget": {"output_bytes": 16384},
}
print(json.dumps(page, indent=200 if fault == "flood" else 2))
