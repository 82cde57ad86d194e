"""A campaign as a file. Every format but the archive is a rendering of one `Book`."""
