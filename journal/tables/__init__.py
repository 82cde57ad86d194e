"""The Tables pages: browsing, rolling, editing and importing."""
