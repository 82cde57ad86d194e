"""The Django project: settings, URLs, launcher, access and backups."""
