"""Corrects the multilingual teacher with bilingual dictionaries: it often misreads a word that stands alone."""

import gzip
import re
from collections.abc import Iterator

import numpy as np
from algebra import lengths, unit
from scipy import sparse
from sources import debian_package

CODES = {"de": "deu", "fr": "fra", "es": "spa", "pt": "por", "it": "ita", "ru": "rus", "ja": "jpn"}
# Those of FreeDict's dictionaries that come from Wiktionary, under CC BY-SA.
DICTIONARIES = {"de": ["fr", "es", "ru"], "fr": ["de", "es", "pt", "it", "ru", "ja"]}
# The maximum total weight of a word's translations, beside 1 for the word itself.
MAX_TRANSLATION_WEIGHT = 2


def translations(source: str, target: str) -> Iterator[tuple[str, str, float]]:
    """Words with their translations, and a weight that falls from sense to sense."""
    directory = debian_package(f"dict-freedict-{CODES[source]}-{CODES[target]}")
    text = gzip.decompress(next(directory.rglob("*.dict.dz")).read_bytes()).decode().casefold()
    parts = re.split(r"(?m)^([^/\n]+) /.*\n", text)
    for word, entry in zip(parts[1::2], parts[2::2], strict=True):
        senses = re.findall(r"(?m)^\d+\. ([^\d\n]+)", entry) if entry.startswith("1. ") else entry.split("\n")[:1]
        for number, sense in enumerate(senses, 1):
            # Russian entries mark the stress with an accent.
            choices = sense.replace("\u0301", "").split(",")
            for choice in choices:
                yield word, choice.strip(), 1 / (number * len(choices))


def reconcile(words: dict[str, list[str]], vectors: dict[str, np.ndarray]) -> dict[str, np.ndarray]:
    """Turns each language's vectors toward those of their translations (Faruqui and others, 2015)."""
    everything = [(language, word) for language in words for word in words[language]]
    position = {key: index for index, key in enumerate(everything)}
    edges = [
        (weight, position[source, word], position[target, choice])
        for source, targets in DICTIONARIES.items()
        for target in targets
        for word, choice, weight in translations(source, target)
        if (source, word) in position and (target, choice) in position
    ]
    weights, *ends = zip(*edges, strict=True)
    links = sparse.csr_matrix((weights, ends), (len(position), len(position)), "f")
    links += links.T
    links = sparse.diags(MAX_TRANSLATION_WEIGHT / np.maximum(links.sum(1).A1, 1)) @ links
    own = np.vstack([vectors[language] for language in words])
    turned = own
    for _ in range(2):
        turned = unit(own + links @ turned) * lengths(own)
    return dict(zip(words, np.split(turned, np.cumsum([len(each) for each in words.values()])), strict=False))
