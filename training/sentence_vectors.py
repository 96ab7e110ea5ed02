"""Sentence models' embeddings of short texts, each computed once and kept in the cache folder."""

import numpy as np

from wordswap.encoder.cache import cache_folder

MPNET = "sentence-transformers/all-mpnet-base-v2"
MINILM = "sentence-transformers/all-MiniLM-L6-v2"


def embed(model: str, texts: list[str], dtype: str = "float32") -> np.ndarray:
    """[texts, width], at unit length."""
    file = cache_folder() / "training" / f"{model.rpartition('/')[2]}.npz"
    known = {}
    if file.exists():
        with np.load(file) as stored:
            known = dict(zip(stored["texts"].tobytes().decode().split("\n"), stored["vectors"], strict=True))
    if missing := sorted(set(texts) - known.keys()):
        from sentence_transformers import SentenceTransformer

        vectors = SentenceTransformer(model, device="cpu", model_kwargs={"dtype": dtype}).encode(
            missing, batch_size=64, normalize_embeddings=True
        )
        known.update(zip(missing, vectors.astype(np.float16), strict=True))
        file.parent.mkdir(parents=True, exist_ok=True)
        np.savez(file, texts=np.frombuffer("\n".join(known).encode(), np.uint8), vectors=list(known.values()))
    return np.array([known[text] for text in texts], np.float32)
