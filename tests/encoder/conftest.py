"""A tiny RoBERTa with random weights, a hub on loopback that serves it, and a user who runs the command."""

import hashlib
import json
import os
import shutil
import subprocess
import sys
import threading
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import numpy as np
import pytest
import tokenizers
from safetensors.numpy import save_file

WIDTH, LAYERS, POSITIONS = 32, 2, 514
WORDS = "the a big large huge small old young dog cat house garden barked slept loudly"


def tiny_tokenizer():
    tokenizer = tokenizers.ByteLevelBPETokenizer()
    special = ["<s>", "<pad>", "</s>", "<unk>", "<mask>"]
    tokenizer.train_from_iterator([f" {WORDS}"] * 2, 500, special_tokens=special, show_progress=False)
    tokenizer.post_processor = tokenizers.processors.RobertaProcessing(("</s>", 2), ("<s>", 0))
    return tokenizer


def tiny_weights(vocabulary):
    linear = ["attention.self.query", "attention.self.key", "attention.self.value"]
    linear += ["attention.output.dense", "intermediate.dense", "output.dense"]
    norms = ["attention.output.LayerNorm", "output.LayerNorm"]
    modules = {"lm_head.dense": 2, "lm_head.layer_norm": 1, "roberta.embeddings.LayerNorm": 1}
    for layer in range(LAYERS):
        modules |= {f"roberta.encoder.layer.{layer}.{name}": 1 + (name in linear) for name in linear + norms}
    shapes = {"lm_head.bias": (vocabulary,)}
    for name, rows in (("word", vocabulary), ("position", POSITIONS), ("token_type", 1)):
        shapes[f"roberta.embeddings.{name}_embeddings.weight"] = rows, WIDTH
    for name, dimensions in modules.items():
        shapes |= {f"{name}.weight": (WIDTH,) * dimensions, f"{name}.bias": (WIDTH,)}
    random = np.random.default_rng(0)
    return {name: random.normal(0, 0.4, shape).astype(np.float32) for name, shape in shapes.items()}


@pytest.fixture(scope="session")
def tiny_original(tmp_path_factory):
    folder, tokenizer = tmp_path_factory.mktemp("tiny"), tiny_tokenizer()
    tokenizer.save(str(folder / "tokenizer.json"))
    save_file(tiny_weights(tokenizer.get_vocab_size()), folder / "model.safetensors")
    config = {"model_type": "roberta", "hidden_act": "gelu", "pad_token_id": 1, "num_attention_heads": 2}
    config |= {"num_hidden_layers": LAYERS, "max_position_embeddings": POSITIONS}
    (folder / "config.json").write_text(json.dumps(config))
    return folder


@pytest.fixture
def tiny(tiny_original, tmp_path):
    """The model's folder. A test may damage it."""
    return shutil.copytree(tiny_original, tmp_path / "tiny")


class Hub(ThreadingHTTPServer):
    """Serves one model. `status` fails every request; while `flowing` is clear, the weights stall halfway."""

    model = "someone/tiny"

    def __init__(self, folder):
        super().__init__(("127.0.0.1", 0), HubHandler)
        self.folder, self.requests, self.status = folder, [], None
        self.flowing, self.stalled = threading.Event(), threading.Event()
        self.flowing.set()


class HubHandler(BaseHTTPRequestHandler):
    def do_HEAD(self):
        hub, name = self.server, self.path.rpartition("/")[2]
        hub.requests.append((self.command, name))
        body, status, error = b"", hub.status or 200, None
        if not hub.status:
            if not self.path.startswith(f"/{hub.model}/resolve/"):
                status, error = 401, "RepoNotFound"  # As the real hub answers a stranger.
            elif not (hub.folder / name).is_file():
                status, error = 404, "EntryNotFound"
            else:
                body = (hub.folder / name).read_bytes()
        self.send_response(status)
        self.send_header("X-Repo-Commit", "a" * 40)
        self.send_header("ETag", f'"{hashlib.sha256(body).hexdigest()}"')
        self.send_header("Content-Length", str(len(body)))
        if error:
            self.send_header("X-Error-Code", error)
        self.end_headers()
        return body

    def do_GET(self):
        body = self.do_HEAD()
        with suppress(ConnectionError):  # The client may have been killed.
            self.wfile.write(body[: len(body) // 2])
            if self.path.endswith(".safetensors") and not self.server.flowing.is_set():
                self.server.stalled.set()
                self.server.flowing.wait()
            self.wfile.write(body[len(body) // 2 :])

    def log_message(self, *_):
        pass


@pytest.fixture
def hub(tiny):
    with Hub(tiny) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield server
        server.flowing.set()
        server.shutdown()


class User:
    """Has empty caches, no PyTorch, and no hub but ours."""

    def __init__(self, home, hub):
        self.cache, self.hub_cache, self.prefix, self.processes = home / "cache", home / "hf", [], []
        self.environment = {name: value for name, value in os.environ.items() if not name.startswith("HF_")}
        self.environment |= {
            "WORDSWAP_CACHE": str(self.cache),
            "HF_HOME": str(self.hub_cache),
            "HF_ENDPOINT": f"http://127.0.0.1:{hub.server_port}",
            "HF_HUB_DISABLE_TELEMETRY": "1",
            "no_proxy": "127.0.0.1",
        }

    def start(self, *arguments, first="", stdin=subprocess.PIPE):
        """`first` is Python to run before the command."""
        script = [
            "import signal, sys; sys.modules['torch'] = None",
            "signal.signal(signal.SIGINT, signal.default_int_handler)",  # A background job ignores it.
            first,
            "from wordswap.cli import main; main()",
        ]
        command = [*self.prefix, sys.executable, "-c", "\n".join(script), *map(str, arguments)]
        pipes = {"stdin": stdin, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
        self.processes.append(subprocess.Popen(command, env=self.environment, text=True, **pipes))
        return self.processes[-1]

    def start_suggesting(self, model, **options):
        return self.start("suggest", "The [big] dog barked.", "--model", model, **options)

    def finish(self, process):
        output, messages = process.communicate(timeout=120)
        return subprocess.CompletedProcess(process.args, process.returncode, output, messages)

    def suggest(self, model, **options):
        return self.finish(self.start_suggesting(model, **options))


@pytest.fixture
def user(hub, tmp_path):
    user = User(tmp_path, hub)
    yield user
    for process in user.processes:
        with process:
            process.kill()
