"""Reads files, folders, archives and YAML within limits, and writes files whole."""
