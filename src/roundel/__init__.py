"""Exact 2D hit tests, and bubble layouts that never overlap."""
