"""The Contest API, as CLICS 2026-01 specifies it."""
