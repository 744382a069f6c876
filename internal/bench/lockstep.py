"""The driver that a tool's author would write: send a word, read its answer, write its row."""

import re
import subprocess
import sys

preset: str = sys.argv[1]
tool = subprocess.Popen(sys.argv[2:], stdin=subprocess.PIPE, stdout=subprocess.PIPE)


def from_columns(word: str) -> list[str]:
    tool.stdin.write(word.encode() + b"\n")
    tool.stdin.flush()
    analyses: list[str] = []
    while (line := tool.stdout.readline()) != b"\n":
        analyses.append(line.decode().rstrip("\n").split("\t")[1])
    return [analysis for analysis in analyses if not analysis.endswith("+?")]


def from_stream(word: str) -> list[str]:
    tool.stdin.write(word.encode() + b"\n\0")
    tool.stdin.flush()
    reply: bytes = b""
    while not reply.endswith(b"\0"):
        reply += tool.stdout.read1()
    analyses: list[str] = reply.decode().strip("^$\n\0").split("/")[1:]
    return [re.sub(r"<(.*?)>", r"+\1", analysis) for analysis in analyses if not analysis.startswith("*")]


look_up = from_stream if preset == "lttoolbox" else from_columns
for index, line in enumerate(sys.stdin):
    word: str = line.strip()
    signature: str = ";".join(sorted(f"{analysis}|{word}" for analysis in look_up(word))) or "-"
    sys.stdout.write(f"{index}\t{word}\t0\tok\t{signature}\n")
tool.stdin.close()
tool.wait()
