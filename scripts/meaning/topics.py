"""Places the topics and decoys of meaning/topics.toml in a table's space."""

import tomllib
from dataclasses import dataclass

import numpy as np
from algebra import unit
from sources import ROOT
from table import Table


@dataclass
class Tree:
    names: dict[str, str]
    """By id, with each broad topic before its narrow ones."""
    anchors: np.ndarray
    """A unit vector for each name, then one for each decoy."""


def build_tree(table: Table) -> Tree:
    """A narrow topic lies at the sum of its words, and a broad one at the mean of its narrow ones."""
    source = tomllib.loads((ROOT / "meaning/topics.toml").read_text())
    names, anchors = {}, []
    for broad, narrow in source["topics"].items():
        names[broad] = narrow.pop("name")
        names |= {f"{broad}/{key}": name for key, (name, _) in narrow.items()}
        vectors = table.embed([words for _, words in narrow.values()])
        anchors += [unit(vectors.sum(0)), *vectors]
    decoys = table.embed([words for subject in source["decoys"].values() for words in subject])
    return Tree(names, np.vstack([*anchors, decoys]))
