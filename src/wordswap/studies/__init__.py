"""The paper's experiments beyond benchmark scores, for any method. They need the `studies` extra."""
