#!/usr/bin/env python3
"""A parser plugin for reading lists with one work on each line:

    Blixen, Karen (1937). Den afrikanske Farm.

To use it, copy it to the plugins' folder and restart the server. See docs/plugins.md.
"""
import json
import re
import sys

HANDSHAKE = {"bibserver_plugin": True, "format": "reading-list", "display_name": "Reading list"}
WORK = re.compile(r"(?P<authors>.+?) \((?P<year>\d{4})\)\. (?P<title>.+?)\.?")


def records(lines):
    for number, line in enumerate(lines, start=1):
        if work := WORK.fullmatch(line.strip()):
            authors = [{"name": name.strip()} for name in work["authors"].split(";")]
            yield {"title": work["title"], "year": work["year"], "author": authors}
        elif line.strip():
            print(f"line {number} is not 'Authors (Year). Title.'", file=sys.stderr)


if sys.argv[1:] == ["-bibserver"]:
    json.dump(HANDSHAKE, sys.stdout)
else:
    sys.stdin.reconfigure(encoding="utf-8-sig")
    json.dump({"records": list(records(sys.stdin))}, sys.stdout)
