"""Accounts, on Django's own auth."""
