"""A real llama.cpp server on loopback, with a model small enough for any machine."""

import json
import socket
import subprocess
import tempfile
import time
from contextlib import contextmanager, suppress
from pathlib import Path

import gguf
import httpx
import numpy as np
import safetensors
from huggingface_hub import snapshot_download

MODEL = "HuggingFaceTB/SmolLM2-135M-Instruct"
_FILES = ["config.json", "tokenizer.json", "tokenizer_config.json", "model.safetensors"]
_START_SECONDS = 120


@contextmanager
def llama_server():
    """Yields its base URL. One thread and one slot, which caches the start of the prompt."""
    with tempfile.TemporaryDirectory() as scratch:
        yield from _serving(Path(scratch))


def _serving(scratch):
    weights = scratch / "model.gguf"
    _write_gguf(_download(), weights)
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        port = probe.getsockname()[1]
    options = f"--host 127.0.0.1 --port {port} --threads 1 --parallel 1 --ctx-size 8192 --temp 0".split()
    # A build for any x86 CPU is quick with 32-bit floats only.
    options += ["--flash-attn", "off", "--cache-type-k", "f32", "--cache-type-v", "f32"]
    with (scratch / "llama.log").open("w") as log:
        server = subprocess.Popen(["llama-server", "--model", weights, *options], stdout=log, stderr=log)
    try:
        _wait_for(server, f"http://127.0.0.1:{port}/health", scratch / "llama.log")
        yield f"http://127.0.0.1:{port}/v1"
    finally:
        server.kill()
        server.wait()


def _download():
    return Path(snapshot_download(MODEL, allow_patterns=_FILES))


def _wait_for(server, url, log):
    deadline = time.monotonic() + _START_SECONDS
    while server.poll() is None and time.monotonic() < deadline:
        with suppress(httpx.TransportError):
            if httpx.get(url).is_success:
                return
        time.sleep(0.5)
    raise SystemExit(f"llama-server did not start:\n{log.read_text()[-2000:]}")


def _write_gguf(folder, target):
    config, tokenizer, chat = (json.loads((folder / name).read_text(encoding="utf-8")) for name in _FILES[:3])
    writer = gguf.GGUFWriter(target, "llama")
    writer.add_block_count(config["num_hidden_layers"])
    writer.add_context_length(config["max_position_embeddings"])
    writer.add_embedding_length(config["hidden_size"])
    writer.add_feed_forward_length(config["intermediate_size"])
    writer.add_head_count(config["num_attention_heads"])
    writer.add_head_count_kv(config["num_key_value_heads"])
    writer.add_rope_freq_base(config["rope_theta"])
    writer.add_layer_norm_rms_eps(config["rms_norm_eps"])

    ids, special = tokenizer["model"]["vocab"], {each["content"] for each in tokenizer["added_tokens"]}
    tokens = sorted(ids, key=ids.get)
    writer.add_tokenizer_model("gpt2")
    writer.add_tokenizer_pre("smollm")
    writer.add_token_list(tokens)
    writer.add_token_types([gguf.TokenType.CONTROL if each in special else gguf.TokenType.NORMAL for each in tokens])
    writer.add_token_merges(tokenizer["model"]["merges"])
    writer.add_bos_token_id(config["bos_token_id"])
    writer.add_eos_token_id(config["eos_token_id"])
    writer.add_add_bos_token(False)
    writer.add_chat_template(chat["chat_template"])

    names = gguf.get_tensor_name_map(gguf.MODEL_ARCH.LLAMA, config["num_hidden_layers"])
    heads = {"q_proj": config["num_attention_heads"], "k_proj": config["num_key_value_heads"]}
    for name, stored in safetensors.deserialize((folder / "model.safetensors").read_bytes()):
        # A bfloat16 is the upper half of a float32.
        tensor = (np.frombuffer(stored["data"], np.uint16).astype(np.uint32) << 16).view(np.float32)
        tensor = tensor.reshape(stored["shape"])
        if count := heads.get(name.split(".")[-2]):
            # llama.cpp rotates neighbouring pairs, where the weights are laid out to rotate halves.
            tensor = tensor.reshape(count, 2, -1, tensor.shape[1]).swapaxes(1, 2).reshape(tensor.shape)

        writer.add_tensor(names.get_name(name, (".weight",)), tensor)
    writer.write_header_to_file()
    writer.write_kv_data_to_file()
    writer.write_tensors_to_file()
    writer.close()
