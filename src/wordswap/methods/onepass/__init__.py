"""The `fast` and `best` methods: read a text once for all its targets, then gather, rank and check."""
