"""Saving the rows that play writes at every action, by statements that the ORM builds only once."""

from collections.abc import Sequence
from functools import cache
from typing import Any

from django.db import DEFAULT_DB_ALIAS, connections, models, transaction
from django.db.models.expressions import RawSQL
from django.db.models.sql import InsertQuery, UpdateQuery

_FEW = 10


class SavedQuickly(models.Model):
    """A plain `save()` takes the quick way, and sends no signal. Any other takes Django's own."""

    class Meta:
        abstract = True

    def save_base(self, *args: Any, **options: Any) -> None:
        is_plain = not args and not any(value for key, value in options.items() if key != "using")
        if not is_plain or not self._save_plainly():
            super().save_base(*args, **options)

    def _save_plainly(self) -> bool:
        """False if it cannot, as when it has a key and there is no row with that key to update."""
        database, model = connections[DEFAULT_DB_ALIAS], type(self)
        if not database.features.can_return_columns_from_insert:  # SQLite before 3.35.
            return False
        values = [
            field.get_db_prep_save(getattr(self, field.attname), database)
            for field in _columns(model)
        ]
        with transaction.mark_for_rollback_on_error(), database.cursor() as cursor:
            if self.pk is None:
                cursor.execute(_insert(model), values)
                (self.pk,) = cursor.fetchone()
            else:
                cursor.execute(_update(model), [*values, self.pk])
                if not cursor.rowcount:
                    return False
        self._state.db, self._state.adding = DEFAULT_DB_ALIAS, False
        return True


def save_new(rows: Sequence[SavedQuickly]) -> None:
    """Rows of one model. A few are quicker one by one than by a statement built for them."""
    if len(rows) > _FEW:
        type(rows[0])._default_manager.bulk_create(rows)
        return
    for row in rows:
        row.save()


@cache
def _columns(model: type[models.Model]) -> list[Any]:
    return [field for field in model._meta.fields if not field.primary_key]


def _blank() -> RawSQL:
    return RawSQL("%s", [None])


@cache
def _insert(model: type[models.Model]) -> str:
    query = InsertQuery(model)
    blanks = {field.attname: _blank() for field in _columns(model)}
    query.insert_values(_columns(model), [model(**blanks)], raw=True)
    compiler: Any = query.get_compiler(DEFAULT_DB_ALIAS)
    compiler.returning_fields = [model._meta.pk]
    return str(compiler.as_sql()[0][0])


@cache
def _update(model: type[models.Model]) -> str:
    query = UpdateQuery(model)
    query.add_q(models.Q(pk=1))
    query.add_update_values({field.name: _blank() for field in _columns(model)})
    return str(query.get_compiler(DEFAULT_DB_ALIAS).as_sql()[0])
