"""Looking back on a campaign: the book, its share link, and the overview."""
