"""Tokens in, hidden states and logits out: the graph, its quantisation, batching and the model cache."""
