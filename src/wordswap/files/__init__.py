"""Stream datasets in and out: formats, resuming and Ray."""
