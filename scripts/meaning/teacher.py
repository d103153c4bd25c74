"""The models whose vectors the tables learn to predict."""

import hashlib
from collections import defaultdict
from functools import cache

import numpy as np
import torch
from sources import CACHE

MPNET = "sentence-transformers/all-mpnet-base-v2"
MINILM = "sentence-transformers/all-MiniLM-L6-v2"
MULTILINGUAL = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"

TEXTS_PER_FILE = 5000
TOKENS_PER_BATCH = 1024
MAX_TOKENS = 48


def embed(name: str, texts: list[str]) -> np.ndarray:
    """One unit vector for each text. Results are kept on disk, so a stopped run resumes."""
    parts = []
    for start in range(0, len(texts), TEXTS_PER_FILE):
        part = texts[start : start + TEXTS_PER_FILE]
        digest = hashlib.sha1("\n".join([name, *part]).encode()).hexdigest()
        path = CACHE / "vectors" / f"{digest}.npy"
        if not path.exists():
            path.parent.mkdir(parents=True, exist_ok=True)
            np.save(path, _run(name, part))
        parts.append(np.load(path))
    return np.concatenate(parts, dtype=np.float32)


def context_vectors(words: list[str]) -> dict[str, np.ndarray]:
    """Explosion's word vectors, which know what company a word keeps, in its commonest capitalisation."""
    import en_core_web_lg

    vectors = en_core_web_lg.load().vocab.vectors
    found = {}
    for word in words:
        rows = [row for form in (word, word.title(), word.upper()) if (row := vectors.find(key=form)) >= 0]
        if rows:
            found[word] = vectors.data[min(rows)]
    return found


@cache
def _load(name: str):
    from transformers import AutoModel, AutoTokenizer

    model = AutoModel.from_pretrained(name, dtype=torch.bfloat16)
    return AutoTokenizer.from_pretrained(name), model.eval()


@torch.inference_mode()
def _run(name: str, texts: list[str]) -> np.ndarray:
    tokenizer, model = _load(name)
    ids = tokenizer(texts, truncation=True, max_length=MAX_TOKENS).input_ids
    # Batches of one length need no padding.
    by_length = defaultdict(list)
    for index, row in enumerate(ids):
        by_length[len(row)].append(index)
    vectors = torch.empty(len(texts), model.config.hidden_size)
    for length, indices in by_length.items():
        for batch in torch.tensor(indices).split(TOKENS_PER_BATCH // length):
            states = model(torch.tensor([ids[index] for index in batch])).last_hidden_state
            vectors[batch] = states.float().mean(1)
    return torch.nn.functional.normalize(vectors).half().numpy()
