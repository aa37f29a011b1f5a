"""Queries that are compiled once. Django takes many times as long to build one as to run it."""

from typing import Any

from django.db import connection
from django.db.models import BigIntegerField, Expression, QuerySet


class Placeholder(Expression):
    """Stands in a query for an id, which each run gives by this name."""

    def __init__(self, name: str) -> None:
        super().__init__(BigIntegerField())
        self.name = name

    def as_sql(self, compiler: object, connection: object) -> tuple[str, tuple[Any, ...]]:
        return "%s", (self,)


ACCOUNT, SUBMISSION = Placeholder("account"), Placeholder("submission")


class PreparedQuery:
    """It keeps no result, so each run reads the database as it is then."""

    def __init__(self, rows: QuerySet[Any, Any]) -> None:
        self._model = rows.model
        self._compiler = rows.query.get_compiler(rows.db)
        self._sql, self._parameters = self._compiler.as_sql()
        columns = [column for column, _, _ in self._compiler.select]
        self._converters = self._compiler.get_converters(columns)

    def list_values(self, **ids: Any) -> list[list[Any]]:
        parameters = [
            ids[one.name] if isinstance(one, Placeholder) else one for one in self._parameters
        ]
        with connection.cursor() as cursor:
            cursor.execute(self._sql, parameters)
            rows = cursor.fetchall()
        return list(self._compiler.apply_converters(rows, self._converters))

    def list_objects(self, **ids: Any) -> list[Any]:
        """The query must select all of its model's fields, and no others."""
        return [
            self._model.from_db(self._compiler.using, (), row) for row in self.list_values(**ids)
        ]
