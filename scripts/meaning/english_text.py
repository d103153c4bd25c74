"""The English words that a pack may hold, and the texts that show the teacher how they are used."""

import re
from collections import Counter
from functools import cache

import numpy as np
import wordfreq
from sources import debian_descriptions, wordnet

WORDS = 130_000
YEARS = range(1900, 2036)
# The shares of technical and of encyclopaedic writing in what a person reads.
TECHNICAL, ENCYCLOPAEDIC = 0.1, 0.03
# Tokens that wordfreq does not count, with rough shares.
SYMBOLS = {"c++": 5e-6, "c#": 2e-6, "f#": 2e-7, "g++": 1e-7} | {str(number): 3e-4 for number in range(101)}


@cache
def frequencies() -> dict[str, float]:
    """Each word's share of running text, commonest first."""
    shares = Counter(wordfreq.get_frequency_dict("en"))
    for texts, part in ((debian_descriptions(), TECHNICAL), (wordnet(), ENCYCLOPAEDIC)):
        counts = Counter(re.findall(r"\w+", " ".join(texts).lower()))
        total = counts.total()
        for word, count in counts.items():
            # One mention says little: most such words are identifiers and slips.
            shares[word] += part * (count - 0.9) / total
    # wordfreq writes every run of digits as zeros.
    words = Counter({w: s for w, s in shares.items() if re.fullmatch(r"(?!\d+$|.*00)[a-zà-ÿ\d]+", w)})
    words.update({str(year): wordfreq.word_frequency(str(year), "en") for year in YEARS})
    return dict(words.most_common(WORDS))


def word_groups(vectors: np.ndarray, count: int) -> list[str]:
    """Title-sized groups of words, partly on one subject, so that every word is seen in company.

    `vectors` has a row for each word of `frequencies()`.
    """
    words = np.array(list(frequencies()))
    shares = np.array(list(frequencies().values()))
    random = np.random.default_rng(0)

    def draw(power: float, size) -> np.ndarray:
        odds = shares**power
        return random.choice(len(words), size, p=odds / odds.sum())

    subjects = (vectors @ vectors[draw(0.4, 600)].T).argmax(1)
    related = draw(0.45, count * 4)
    related = related[subjects[related].argsort(kind="stable")].reshape(count, 4)
    groups = np.hstack([related, draw(0.45, (count, 2)), draw(0.9, (count, 2))])
    return [" ".join(group) for group in words[random.permuted(random.permutation(groups), axis=1)]]
