"""The paper's preference survey. Only `routes` needs the `web` extra."""
