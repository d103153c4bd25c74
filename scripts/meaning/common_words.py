"""Writes the short list of common words that stands in for word frequencies when there is no pack.

The list is compiled into the wasm, so nothing under a share-alike licence may go into it.
"""

import json
import math
from collections import Counter
from pathlib import Path

from huggingface_hub import hf_hub_download
from sources import ROOT
from tokens import split

# Its tokenizer (Apache-2.0) gives each word's share of web text, most of it English.
SOURCE = "google-t5/t5-small"
# Level 0 is the function words. Levels 1 to 3 are the source's other words, up to these ranks.
LEVEL_ENDS = (260, 640, 1300)
# Model-written: articles, pronouns, auxiliaries, conjunctions, particles and the plainest prepositions and adverbs.
# Those that are also English words of substance ("die", "war", "son") are left out.
FUNCTION_WORDS = {
    "en": """a an the this that these those some any all other no not more most much only very just also even so too
        i me my you your he him his she her it its we us our they them their who what which when where how there here
        be am is are was were been have has had do does did don will would can could should may get like one now then
        and or but if as than because of to in on at by for from with about into over after up out s t m re ve ll""",
    "de": """der das den dem des ein eine einen einem einer ich du er sie es wir sich ist sind wird werden haben nicht
        und oder aber dass wenn wie als auch nur noch im zu zum zur mit von auf aus bei nach für um über vor
        durch kann diese""",
    "fr": """le la les un une du de des au aux ce cette ces je tu il elle nous vous ils se sa ses est sont ne pas
        et ou mais que qui dans sur pour par avec en leur tout comme sans être""",
    "es": """el los las una lo al del su sus mi te yo este esta es ha y pero como cuando si más muy ya con por para
        sobre entre desde hasta porque todo todos otro puede fue""",
    "pt": """o os um uma do da dos das no na nos nas ao em com eu ele ela você seu sua isso e é são foi ser tem não
        mas muito pelo pela seus suas meu nosso nossa esse essa está estão pode vai quando onde qual quem sem até já
        também""",
    "it": """il gli di della delle dei nel nella alla che chi ci si questo sono ha ma anche più non sul sulla tra essere""",
    "nl": """het een van ik je hij ze zij dit dat deze zijn heeft hebben niet geen maar ook nog op te voor aan bij
        naar uit om""",
    "ru": """я ты он она мы вы они его её их меня мне это этот все что кто как когда был была было бы не и а но или
        если же ли то так уже ещё только в на с к у о по из за от до для при""",
    "zh": """我 你 他 她 们 这 那 个 的 了 着 吗 呢 是 有 在 不 没 和 与 或 而 也 都 就 还 很
        会 要 为 对 从 到 被 把 等 上 中""",
    "ja": """の は が を に へ と で も や か ね よ な だ た て
        から まで です ます する した して いる ある ない この その こと""",
}


def commonest() -> list[str]:
    """The source's words, commonest first, whatever their case."""
    pieces = json.loads(Path(hf_hub_download(SOURCE, "tokenizer.json")).read_text())["model"]["vocab"]
    shares = Counter()
    for piece, log_share in pieces:
        word = piece.removeprefix("▁")
        if word != piece and word.isascii() and word.isalpha():
            shares[word.lower()] += math.exp(log_share)
    return [word for word, _ in shares.most_common(LEVEL_ENDS[-1])]


def write() -> None:
    """Writes src/analysis/text/common-words.txt: a line of tokens for each level, from the commonest."""
    levels = {token: 0 for tokens in split(list(FUNCTION_WORDS.values())) for token in tokens}
    for rank, word in enumerate(commonest()):
        levels.setdefault(word, 1 + sum(rank >= end for end in LEVEL_ENDS))
    lines = (sorted(token for token in levels if levels[token] == level) for level in range(len(LEVEL_ENDS) + 1))
    text = "".join(" ".join(line) + "\n" for line in lines)
    (ROOT / "src/analysis/text/common-words.txt").write_text(text)


if __name__ == "__main__":
    write()
