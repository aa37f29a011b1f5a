"""Reads files, folders, archives and YAML within limits. It knows nothing of problems."""
