"""Writes src/redact/letter-pairs.txt: how much each pair of letters speaks for words, and against a random token.

Row a, column b holds a digit d, where log2(P(b | a) * 26) is about d - 7, over the whole words in BERT's vocabularies
(Apache-2.0).
The table decides which parts of a URL are hashed, so one that hashes less would change the identity of stored pages.
"""

import math
import string
import unicodedata
from itertools import pairwise
from pathlib import Path

from huggingface_hub import hf_hub_download

# An English vocabulary and one of a hundred languages, each with the weight of one of its words.
VOCABULARIES = {"sentence-transformers/all-MiniLM-L6-v2": 2, "google-bert/bert-base-multilingual-cased": 1}
LETTERS = string.ascii_lowercase
# The share of pairs that span two words written together, as in "newyorktimes".
JOINTS = 0.08

counts = {a: dict.fromkeys(LETTERS, 1.0) for a in LETTERS}
firsts = dict.fromkeys(LETTERS, 0.0)
for model, weight in VOCABULARIES.items():
    for entry in Path(hf_hub_download(model, "vocab.txt")).read_text().lower().split():
        word = "".join(c for c in unicodedata.normalize("NFKD", entry) if c in LETTERS)
        if entry.startswith(("##", "[")) or len(word) < 5:
            continue
        for a, b in pairwise(word):
            counts[a][b] += weight
        firsts[word[0]] += weight


def digit(a, b):
    chance = (1 - JOINTS) * counts[a][b] / sum(counts[a].values()) + JOINTS * firsts[b] / sum(firsts.values())
    return str(min(9, max(0, round(math.log2(chance * 26)) + 7)))


table = "".join("".join(digit(a, b) for b in LETTERS) + "\n" for a in LETTERS)
(Path(__file__).parents[2] / "src/redact/letter-pairs.txt").write_text(table)
