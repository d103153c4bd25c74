"""Brings other languages into the English table's space, so that English itself loses nothing."""

import gzip
import itertools
from collections import defaultdict

import msgpack
import numpy as np
import teacher
import wordfreq
from algebra import lengths, linear_map, nearest, ridge, sums_by, unit
from dictionaries import reconcile
from english_text import frequencies
from scipy import sparse
from table import Table
from tokens import counts, split

# How many words each language gets. Compounds and inflections need more.
SPACED = {"de": 60_000, "fr": 40_000, "es": 40_000, "pt": 40_000, "it": 30_000, "nl": 25_000, "ru": 60_000}
UNSPACED = {"zh": 50_000, "ja": 35_000}
ANCHORS = 40_000
TRANSLATIONS = 6
# A spelling that two languages share ("chat", "gift") stays English unless it is this much commoner in the other.
ENGLISH_LEAD = 20
# Another language's shares are scaled by this when tokens compete for room.
OTHER_SHARE = 0.3


class Bridge:
    """Places a word of any language among the English words that a multilingual teacher finds nearest to it."""

    def __init__(self, english: Table):
        words = list(frequencies())[:ANCHORS]
        seen = teacher.embed(teacher.MULTILINGUAL, words)
        self.seen = unit(seen - seen.mean(0))
        self.placed = counts(words, english.tokens) @ english.vectors
        self.map = linear_map(self.seen, self.placed)

    def embed_words(self, words: list[str]) -> np.ndarray:
        """The vectors of one language's words."""
        seen = teacher.embed(teacher.MULTILINGUAL, words)
        seen = unit(seen - seen.mean(0))
        # Some English words are near everything, and are marked down for it (Conneau and others, 2018).
        crowding = nearest(self.seen, seen[:15_000], 10)[0].mean(1, keepdims=True)
        ones = np.ones((len(seen), 1), "f")
        scores, indices = nearest(np.hstack([seen, ones]), np.hstack([self.seen, -crowding / 2]), TRANSLATIONS)
        odds = np.exp(30 * scores)
        odds /= odds.sum(1, keepdims=True)
        translated = sum(odds[:, [rank]] * self.placed[indices[:, rank]] for rank in range(TRANSLATIONS))
        return 0.7 * translated + 0.4 * seen @ self.map


def fit(english: Table) -> dict[str, Table]:
    """A table for each language. Chinese and Japanese share characters, and so one table."""
    bridge = Bridge(english)
    words = {language: wordfreq.top_n_list(language, count) for language, count in (SPACED | UNSPACED).items()}
    vectors = {language: bridge.embed_words(words[language]) for language in words}
    # The teacher knows German nouns by their capital, which wordfreq drops.
    vectors["de"] = (vectors["de"] + bridge.embed_words([word.capitalize() for word in words["de"]])) / 2
    vectors, shares = reconcile(words, vectors), {}
    for language, spellings in words.items():
        share_of = wordfreq.get_frequency_dict(language)
        shares[language] = np.array([share_of[word] for word in spellings], "f")
        # A function word stays light, whatever it was translated as.
        vectors[language] *= (1e-3 / (1e-3 + shares[language]))[:, None]

    tables = {language: _spaced(words[language], vectors[language], shares[language]) for language in SPACED}
    both = _unspaced(*(np.concatenate([part[language] for language in UNSPACED]) for part in (words, vectors, shares)))
    return tables | {"zh+ja": _with_traditional(both)}


def _spaced(words: list[str], vectors: np.ndarray, shares: np.ndarray) -> Table:
    single = {index: tokens[0] for index, tokens in enumerate(split(words)) if len(tokens) == 1}
    return Table(list(single.values()), vectors[list(single)], shares[list(single)], np.ones(len(single), bool))


def _unspaced(words: np.ndarray, vectors: np.ndarray, shares: np.ndarray) -> Table:
    """Fits characters and their pairs so that those of each word add up to the word's vector."""
    tokens = list(dict.fromkeys(token for tokens in split(words) for token in tokens if not token.isascii()))
    members = counts(words, tokens)
    weights = (shares / shares.min()) ** 0.15
    prior = np.zeros((len(tokens), vectors.shape[1]), "f")
    fitted = ridge(sparse.diags(weights) @ members, weights[:, None] * vectors, prior, pull=0.7, steps=30)
    return Table(tokens, fitted, members.T @ shares, np.ones(len(tokens), bool))


def _with_traditional(table: Table) -> Table:
    """Adds the traditional spellings of simplified Chinese, which is all that wordfreq lists."""
    mapping = gzip.decompress((wordfreq.DATA_PATH / "_chinese_mapping.msgpack.gz").read_bytes())
    forms = defaultdict(list)
    for traditional, simplified in msgpack.unpackb(mapping, strict_map_key=False).items():
        forms[simplified].append(chr(traditional))
    source = {token: index for index, token in enumerate(table.tokens)}
    for index, token in enumerate(table.tokens):
        for characters in itertools.product(*([character, *forms[character]] for character in token)):
            # Mixed spellings are kept too: a character may be its own traditional form as well as another's.
            source.setdefault("".join(characters), index)
    tokens = [token for token, found in zip(source, split(list(source)), strict=True) if token in found]
    indices = [source[token] for token in tokens]
    return Table(tokens, table.vectors[indices], table.shares[indices], table.is_word[indices])


def merge(english: Table, others: list[Table]) -> Table:
    """One vector for each token, in which the language that uses it most has nearly all the weight."""
    tables, position = [english, *others], {}
    groups = np.array([position.setdefault(token, len(position)) for table in tables for token in table.tokens])
    claims = np.concatenate([ENGLISH_LEAD * english.shares, *(table.shares for table in others)]).astype("d") ** 2
    claims /= np.bincount(groups, claims)[groups]
    vectors = sums_by(groups, np.vstack([table.vectors for table in tables]), claims.astype("f"), len(position))
    shares = np.zeros(len(position), "f")
    np.maximum.at(shares, groups, np.concatenate([english.shares, *(OTHER_SHARE * table.shares for table in others)]))
    return Table(list(position), vectors / np.maximum(lengths(vectors), 1), shares, np.ones(len(position), bool))
