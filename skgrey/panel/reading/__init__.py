"""Containers of every kind, read into tables and checked."""
