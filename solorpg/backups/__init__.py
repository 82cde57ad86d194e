"""Verified snapshots of the SQLite database, and the way back from one."""
