"""Fits both meaning packs and the list of common words. docs/meaning.md says how to run it."""

import common_words
import english
import glossary
import multilingual
import pack
import topics
from sources import ROOT

# People who read English often read a second language, so the English pack knows the commonest words of these too.
NEIGHBOURS, NEIGHBOUR_WORDS = ["de", "fr", "es", "pt", "it", "nl"], 2500


def main() -> None:
    common_words.write()
    table = english.fit()
    tree = topics.build_tree(table)
    others = multilingual.fit(table)

    small = multilingual.merge(table, [others[language].commonest(NEIGHBOUR_WORDS) for language in NEIGHBOURS])
    (ROOT / "meaning/en.bin").write_bytes(glossary.add_to(pack.encode(small.with_pieces(10_000), tree, 40_000, 14_250)))
    large = multilingual.merge(table, list(others.values()))
    (ROOT / "meaning/multi.bin").write_bytes(
        glossary.add_to(pack.encode(large.with_pieces(50_000), tree, 65_536, 70_000))
    )


if __name__ == "__main__":
    main()
