"""The writing page, the HTTP API and the preference survey."""
