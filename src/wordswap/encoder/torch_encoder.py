"""The PyTorch engine: any masked language model that transformers loads, on any device."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any

import numpy as np
import torch

from wordswap.encoder.interface import LAYER_STRIDE, Bools, Encoded, Floats, Head, Ints, Tokens
from wordswap.encoder.tokenizer import Tokenizer
from wordswap.encoder.torch_loading import checked_device, load_pretrained

_BATCH_TOKENS = {"cpu": 1024}
_ACCELERATOR_BATCH_TOKENS = 8192
_MOST_PADDING = 1.25
# The physical cores, or OMP_NUM_THREADS. PyTorch's threads spin while they wait, so more only slow it.
_MOST_THREADS = torch.get_num_threads()


class TorchEncoder:
    """An `Encoder` in float32. A result may differ in its last digits with the batch and the device."""

    threads = 1  # PyTorch spreads each batch over the cores itself.

    def __init__(self, model: str, device: str = "cpu", threads: int | None = None) -> None:
        """`threads` sets PyTorch's thread count, which is one setting for the whole process."""
        self._device = checked_device(device)
        if threads:
            torch.set_num_threads(min(threads, _MOST_THREADS))
        network, tokenizer = load_pretrained(model)
        self._network = network.to(self._device)
        self._padding_id = tokenizer.pad_token_id or 0
        self._first_position = _first_position(network)
        positions = getattr(network.config, "max_position_embeddings", tokenizer.model_max_length)
        max_tokens = min(tokenizer.model_max_length, positions - self._first_position)
        self.tokenizer = Tokenizer(tokenizer.backend_tokenizer, tokenizer.mask_token_id, max_tokens)
        self._decoder = self._detach_decoder()

    def encode(self, sequences: Sequence[Tokens]) -> list[Encoded]:
        """A cache here is the kept tokens themselves, which are encoded again."""
        whole = [_with_past(sequence) for sequence in sequences]
        results = {}
        for indices, output in self._run_batches(whole):
            layers = torch.stack(output.hidden_states[LAYER_STRIDE::LAYER_STRIDE], dim=2)
            for row, index in enumerate(indices):
                wanted = self._tensor(whole[index].wanted)
                results[index] = Encoded(
                    _array(layers[row, wanted]), _array(output.logits[row, wanted]), _kept(sequences[index])
                )
        return [results[index] for index in range(len(sequences))]

    def head(self, token_ids: Ints) -> Head:
        if self._decoder is None:
            return lambda logits: logits[:, token_ids]
        weights = self._decoder.weight[self._tensor(token_ids)].T
        biases = 0 if self._decoder.bias is None else self._decoder.bias[self._tensor(token_ids)]
        return lambda states: _array(torch.tensor(states, device=self._device) @ weights + biases)

    def embeddings(self, token_ids: Ints) -> Floats:
        table = self._decoder or self._network.get_input_embeddings()
        return _array(table.weight[self._tensor(token_ids)])

    def last_layers(self, sequences: Sequence[Sequence[int]], count: int) -> list[Floats]:
        """For each sequence, [tokens, count * width]: the outputs of the last layers, joined."""
        results: dict[int, Floats] = {}
        for indices, output in self._run_batches([Tokens(ids, ()) for ids in sequences]):
            joined = _array(torch.cat(output.hidden_states[-count:], dim=2))
            results |= {index: joined[row, : len(sequences[index])] for row, index in enumerate(indices)}
        return [results[index] for index in range(len(sequences))]

    @torch.inference_mode()
    def attention(self, ids: Sequence[int]) -> Floats:
        """[tokens, tokens]: how much the row's token attends to the column's, over all heads and layers."""
        output = self._network(input_ids=self._tensor([ids]), output_attentions=True)
        return _array(torch.cat(output.attentions).mean(dim=(0, 1)))

    def input_embeddings(self, ids: Sequence[int]) -> Floats:
        """[tokens, width]: the vectors that the network reads for these tokens, before positions."""
        return _array(self._network.get_input_embeddings()(self._tensor(ids)))

    @torch.inference_mode()
    def head_states_of(self, input_embeddings: Floats) -> Floats:
        """[tokens, width]: the head states of a sequence given as vectors."""
        inputs = torch.tensor(input_embeddings[None], device=self._device)
        return _array(self._network(inputs_embeds=inputs).logits[0])

    @torch.inference_mode()
    def _detach_decoder(self) -> torch.nn.Linear | None:
        """Take the product with the vocabulary out of the network, whose "logits" are then head states.

        A few architectures do more in that last step. Theirs stays in, and their head states are logits.
        """
        decoder = self._network.get_output_embeddings()
        if not isinstance(decoder, torch.nn.Linear):
            return None
        ids = self._tensor([[*self.tokenizer.opening, self.tokenizer.mask_id, *self.tokenizer.closing]])
        outputs: list[torch.Tensor] = []
        with decoder.register_forward_hook(lambda _module, _inputs, output: outputs.append(output)):
            logits = self._network(input_ids=ids).logits
        if len(outputs) != 1 or not torch.equal(outputs[0], logits):
            return None
        decoder.forward = torch.nn.Identity().forward  # type: ignore[method-assign]
        return decoder

    def _run_batches(self, sequences: Sequence[Tokens]) -> Iterator[tuple[list[int], Any]]:
        """Indices of sequences of like length, and the network's output for them."""
        budget = _BATCH_TOKENS.get(self._device.type, _ACCELERATOR_BATCH_TOKENS)
        batches: list[list[int]] = []
        shortest = 0
        for index in sorted(range(len(sequences)), key=lambda index: len(sequences[index].ids)):
            length = len(sequences[index].ids)
            if length > _MOST_PADDING * shortest or (len(batches[-1]) + 1) * length > budget:
                batches.append([])
                shortest = length
            batches[-1].append(index)
        for indices in batches:
            with torch.inference_mode():
                inputs = self._inputs([sequences[index] for index in indices])
                output = self._network(**inputs, output_hidden_states=True)
            yield indices, output

    def _inputs(self, batch: Sequence[Tokens]) -> dict[str, Any]:
        lengths = np.array([len(sequence.ids) for sequence in batch])
        present = np.arange(lengths.max()) < lengths[:, None]
        ids = np.full(present.shape, self._padding_id)
        ids[present] = np.concatenate([sequence.ids for sequence in batch])
        if all(sequence.positions is None and sequence.visible is None for sequence in batch):
            # Every architecture takes this much.
            return {"input_ids": self._tensor(ids), "attention_mask": self._tensor(present)}
        positions = np.zeros_like(ids)
        visible = np.repeat(present[:, None], present.shape[1], axis=1)
        for row, (sequence, length) in enumerate(zip(batch, lengths, strict=True)):
            positions[row, :length] = _positions(sequence)
            visible[row, :length, :length] = _visible(sequence)
        mask: Any = self._attention_bias(visible)
        if "sliding_attention" in (getattr(self._network.config, "layer_types", None) or ()):
            # Given a full mask, transformers would drop the window of the local layers.
            near = abs(positions[:, :, None] - positions[:, None]) <= self._network.config.sliding_window
            mask = {"full_attention": mask, "sliding_attention": self._attention_bias(visible & near)}
        return {
            "input_ids": self._tensor(ids),
            "position_ids": self._tensor(positions + self._first_position),
            "attention_mask": mask,
        }

    def _attention_bias(self, visible: Bools) -> torch.Tensor:
        return torch.tensor(np.where(visible, 0, -1e9)[:, None], dtype=torch.float32, device=self._device)

    def _tensor(self, integers: Any) -> torch.Tensor:
        return torch.tensor(np.asarray(integers, np.int64), device=self._device)


def _array(tensor: torch.Tensor) -> Floats:
    return tensor.cpu().numpy()


def _first_position(network: Any) -> int:
    """RoBERTa and its kin count positions from just after the padding token's id."""
    table = getattr(getattr(network.base_model, "embeddings", None), "position_embeddings", None)
    padding = getattr(table, "padding_idx", None)
    return 0 if padding is None else int(padding) + 1


def _cached(sequence: Tokens) -> int:
    return 0 if sequence.past is None else len(sequence.past.ids)


def _positions(sequence: Tokens) -> Ints:
    if sequence.positions is None:
        return np.arange(len(sequence.ids)) + _cached(sequence)
    return np.asarray(sequence.positions)


def _visible(sequence: Tokens) -> Bools:
    if sequence.visible is None:
        return np.ones((len(sequence.ids), _cached(sequence) + len(sequence.ids)), np.bool_)
    return sequence.visible


def _kept(sequence: Tokens) -> Tokens | None:
    if not (keep := sequence.keep):
        return None
    return Tokens(sequence.ids[:keep], (), _positions(sequence)[:keep], _visible(sequence)[:keep, :keep])


def _with_past(sequence: Tokens) -> Tokens:
    """The sequence with its cached tokens put back in front, blind to the new ones."""
    if (past := sequence.past) is None:
        return sequence
    return replace(
        sequence,
        ids=np.concatenate([past.ids, sequence.ids]),
        wanted=np.asarray(sequence.wanted) + len(past.ids),
        positions=np.concatenate([past.positions, _positions(sequence)]),
        visible=np.vstack([np.pad(past.visible, ((0, 0), (0, len(sequence.ids)))), _visible(sequence)]),
        past=None,
    )
