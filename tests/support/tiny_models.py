"""A model folder with random weights, and the same model computed plainly in float32."""

import json
import math

import numpy as np
from safetensors.numpy import save_file
from tokenizers import Tokenizer, models, pre_tokenizers, processors

WORDS = ["<s>", "<pad>", "</s>", "<unk>", "query:", "passage:", "otters", "swim", "in", "the", "river", "who"]
WIDTH, HEADS, POSITIONS = 32, 2, 20
_LAYER = "encoder.layer.0"


class TinyModel:
    def __init__(self, folder, model_type="bert", labels=0, seed=0, **config):
        self.folder, self.is_bert, self.weights = folder, model_type == "bert", {}
        self._random = np.random.default_rng(seed)
        self._head = ("pooler.dense", "classifier") if self.is_bert else ("classifier.dense", "classifier.out_proj")
        types = 2 if self.is_bert else 1
        for kind, rows in (("word", len(WORDS)), ("position", POSITIONS), ("token_type", types)):
            self._add(f"embeddings.{kind}_embeddings.weight", rows, WIDTH)
        parts = ("attention.self.query", "attention.self.key", "attention.self.value", "attention.output.dense")
        layers = {f"{_LAYER}.{part}": WIDTH for part in (*parts, "intermediate.dense", "output.dense")}
        for name, size in (layers | (dict(zip(self._head, (WIDTH, labels), strict=True)) if labels else {})).items():
            # One large weight a row: with many, int8 sums overflow on a CPU that has only AVX2.
            large = self._random.permutation(np.eye(WIDTH))[:size]
            self.weights[f"{name}.weight"] = self._random.normal(large, 0.03)
            self._add(f"{name}.bias", size)
        for name in ("embeddings", f"{_LAYER}.attention.output", f"{_LAYER}.output"):
            self._add(f"{name}.LayerNorm.weight", WIDTH, mean=1)
            self._add(f"{name}.LayerNorm.bias", WIDTH)
        self.write(
            "config.json",
            {
                "model_type": model_type,
                "architectures": ["TinyForSequenceClassification" if labels else "TinyModel"],
                "num_hidden_layers": 1,
                "num_attention_heads": HEADS,
                "hidden_size": WIDTH,
                "max_position_embeddings": POSITIONS,
                "type_vocab_size": types,
                "pad_token_id": 1,
                **config,
            },
        )
        self.save()
        self.tokenizer = Tokenizer(models.WordLevel({word: n for n, word in enumerate(WORDS)}, "<unk>"))
        self.tokenizer.pre_tokenizer = pre_tokenizers.WhitespaceSplit()
        framing = processors.BertProcessing if self.is_bert else processors.RobertaProcessing
        self.tokenizer.post_processor = framing(("</s>", 2), ("<s>", 0))
        self.tokenizer.save(str(folder / "tokenizer.json"))

    def write(self, name, content):
        (self.folder / name).parent.mkdir(parents=True, exist_ok=True)
        (self.folder / name).write_text(json.dumps(content))

    def save(self, dtype=np.float32):
        save_file({name: w.astype(dtype) for name, w in self.weights.items()}, self.folder / "model.safetensors")

    def states(self, *texts):
        tokens = self.tokenizer.encode(*texts)
        positions = np.arange(len(tokens)) + (0 if self.is_bert else 2)
        rows = {"word": tokens.ids, "position": positions, "token_type": tokens.type_ids}
        x = self._norm("embeddings", sum(self.weights[f"embeddings.{k}_embeddings.weight"][n] for k, n in rows.items()))
        query, key, value = (
            self._dense(f"{_LAYER}.attention.self.{part}", x).reshape(len(x), HEADS, -1).swapaxes(0, 1)
            for part in ("query", "key", "value")
        )
        attention = np.exp(query @ key.swapaxes(1, 2) / math.sqrt(WIDTH / HEADS))
        mixed = (attention / attention.sum(axis=2, keepdims=True) @ value).swapaxes(0, 1).reshape(x.shape)
        x = self._norm(f"{_LAYER}.attention.output", x + self._dense(f"{_LAYER}.attention.output.dense", mixed))
        wide = self._dense(f"{_LAYER}.intermediate.dense", x)
        wide = wide * (1 + np.vectorize(math.erf)(wide / math.sqrt(2))) / 2
        return self._norm(f"{_LAYER}.output", x + self._dense(f"{_LAYER}.output.dense", wide))

    def score(self, question, passage):
        pool, score = self._head
        return self._dense(score, np.tanh(self._dense(pool, self.states(question, passage)[0])))[0]

    def _add(self, name, *shape, mean=0):
        self.weights[name] = self._random.normal(mean, 0.2, shape)

    def _dense(self, name, x):
        return x @ self.weights[f"{name}.weight"].T + self.weights[f"{name}.bias"]

    def _norm(self, name, x):
        standard = (x - x.mean(axis=1, keepdims=True)) / x.std(axis=1, keepdims=True)
        return standard * self.weights[f"{name}.LayerNorm.weight"] + self.weights[f"{name}.LayerNorm.bias"]
