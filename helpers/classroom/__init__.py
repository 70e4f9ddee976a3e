"""Holds `autograde`, which generated assignments import."""
