"""A profile in the formats of other viewers."""

import json
from collections import defaultdict
from pathlib import Path

from mupq.sim.profiler import Call, Profile


def speedscope(profile: Profile, title: str) -> str:
    """One weighted sample for each path through the call tree."""
    index = {start: n for n, start in enumerate(dict.fromkeys(c.function for c in profile.calls))}
    document = {
        "$schema": "https://www.speedscope.app/file-format-schema.json",
        "name": title,
        "shared": {"frames": [{"name": profile.image.function_name(start)} for start in index]},
        "profiles": [
            {
                "type": "sampled",
                "name": f"{title}, model cycles",
                "unit": "none",
                "startValue": 0,
                "endValue": profile.cycles,
                "samples": [[index[c.function] for c in call.path()] for call in profile.calls],
                "weights": [call.own for call in profile.calls],
            }
        ],
    }
    return json.dumps(document) + "\n"


def callgrind(profile: Profile, title: str) -> str:
    """Costs by instruction and source line, and the calls between functions."""
    image = profile.image

    def file(address: int) -> str:
        line = image.source_line(address)
        # callgrind_annotate shortens some paths in this way, and must see one name for a file.
        return str(line.path).removeprefix(f"{Path.cwd()}/") if line else "???"

    def position(address: int) -> str:
        line = image.source_line(address)
        return f"{address:#x} {line.line if line else 0}"

    made_at: dict[int, list[Call]] = defaultdict(list)
    for call in profile.calls[1:]:
        made_at[call.site].append(call)

    lines = ["# callgrind format", "version: 1", "creator: pqcortex", f"cmd: {title}"]
    lines += ["positions: instr line", "events: ModelCycles", f"summary: {profile.cycles}"]
    function, source = None, ""
    for site in profile.sites:
        if site.function != function:
            function, source = site.function, file(site.function)
            lines += ["", f"fl={source}", f"fn={image.function_name(function)}"]
        if file(site.address) != source:
            source = file(site.address)
            lines.append(f"fi={source}")
        lines.append(f"{position(site.address)} {site.cycles}")
        for call in made_at[site.address]:
            lines += [f"cfl={file(call.function)}", f"cfn={image.function_name(call.function)}"]
            lines.append(f"calls={call.count} {position(call.function)}")
            lines.append(f"{position(site.address)} {call.total}")
    return "\n".join(lines) + "\n"
