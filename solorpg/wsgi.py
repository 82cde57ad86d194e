"""The application, for `solorpg serve` and for any other WSGI server."""

import os

from django.core.wsgi import get_wsgi_application
from django.db import connection

from solorpg.upgrade import bring_up_to_date

os.environ["DJANGO_SETTINGS_MODULE"] = "solorpg.settings"
application = get_wsgi_application()
bring_up_to_date()
connection.close()  # A server may fork now, and its workers must not share a connection.
