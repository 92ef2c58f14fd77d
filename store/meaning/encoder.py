"""Turning a text into a vector, and comparing vectors."""

import os
from collections.abc import Sequence
from pathlib import Path

from store.meaning.installation import TOKENIZER, WEIGHTS

_TOKENS = 256  # as many as the model was made for
_CHARACTERS = 16 * _TOKENS
_STORED = "<f2"  # 16-bit floats


class Encoder:
    def __init__(self, folder: Path) -> None:
        # Unless this is set before the import, ONNX Runtime reports its use to its makers.
        os.environ["ORT_DISABLE_TELEMETRY"] = "1"
        import onnxruntime  # type: ignore[import-untyped]
        from tokenizers import Tokenizer

        self._tokenizer = Tokenizer.from_str((folder / TOKENIZER).read_text(encoding="utf-8"))
        self._tokenizer.no_padding()
        self._tokenizer.enable_truncation(_TOKENS)
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1
        self._session = onnxruntime.InferenceSession(
            str(folder / WEIGHTS), options, providers=["CPUExecutionProvider"]
        )

    def vector(self, text: str) -> bytes:
        """Of length 1. One text at a time: in a batch, 8-bit rounding depends on the others."""
        import numpy as np

        encodable = text[:_CHARACTERS].encode(errors="replace").decode()
        tokens = np.array([self._tokenizer.encode(encodable).ids], dtype=np.int64)
        inputs = {
            "input_ids": tokens,
            "attention_mask": np.ones_like(tokens),
            "token_type_ids": np.zeros_like(tokens),
        }
        mean = self._session.run(None, inputs)[0][0].mean(axis=0)
        return bytes((mean / np.linalg.norm(mean)).astype(_STORED).tobytes())

    def cosines(self, text: str, vectors: Sequence[bytes]) -> list[float]:
        import numpy as np

        wanted = np.frombuffer(self.vector(text), _STORED).astype(np.float32)
        matrix = np.frombuffer(b"".join(vectors), _STORED).reshape(len(vectors), len(wanted))
        return [float(cosine) for cosine in np.einsum("ij,j->i", matrix, wanted)]
