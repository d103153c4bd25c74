"""Measures how well each pack finds a text's English original, on Debian's translated package summaries."""

import re
import subprocess

import numpy as np
from algebra import unit
from sources import ROOT, debian_index, shuffled
from table import DIMENSIONS

LANGUAGES = ["de", "fr", "es", "pt_BR", "it", "nl", "ru", "zh_CN", "ja"]
CHOICES = 100
MAX_PAIRS = 1000


def embed(pack: str, texts: list[str]) -> np.ndarray:
    """Unit vectors from the product's own reader."""
    command = ["cargo", "run", "--quiet", "--example", "vectors", f"meaning/{pack}.bin"]
    lines = "".join(f"{text}\n" for text in texts).encode()
    output = subprocess.run(command, input=lines, cwd=ROOT, check=True, stdout=subprocess.PIPE).stdout
    return unit(np.frombuffer(output, "f").reshape(-1, DIMENSIONS))


def pairs(language: str, originals: dict[str, str]) -> list[tuple[str, str]]:
    """Translations with their originals. Words in both are removed from the translation, so names give no hint."""
    found = {}
    for key, summary, _ in debian_index(language):
        original = originals.get(key, "").lower()
        shared = set(re.findall(r"[a-z\d]+", original))
        rest = "".join(part for part in re.split(r"([a-z\d]+)", summary.lower()) if part not in shared)
        if len(shared) >= 4 and len(re.sub(r"\W", "", rest).encode()) >= 15:
            found.setdefault(" ".join(original.split()[:2]), (rest, original))
    return shuffled(list(found.values()))[: min(MAX_PAIRS, len(found) // CHOICES * CHOICES)]


def found_first(pack: str, texts: list[tuple[str, str]]) -> float:
    """The share of translations whose original is the nearest of `CHOICES` English summaries."""
    queries, originals = (embed(pack, side).reshape(-1, CHOICES, DIMENSIONS) for side in zip(*texts, strict=True))
    return ((queries @ originals.transpose(0, 2, 1)).argmax(2) == np.arange(CHOICES)).mean()


def main() -> None:
    originals = {key: summary for key, summary, _ in debian_index("en")}
    print("language pairs en.bin multi.bin")
    for language in LANGUAGES:
        texts = pairs(language, originals)
        print(language, len(texts), *(f"{found_first(pack, texts):.2f}" for pack in ("en", "multi")))


if __name__ == "__main__":
    main()
