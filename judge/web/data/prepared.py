"""Queries that are compiled once. Django takes many times as long to build one as to run it."""

from typing import Any

from django.db import connection
from django.db.models import BigIntegerField, Expression, QuerySet


class Placeholder(Expression):
    """Stands in a query for the id that each run is given."""

    output_field = BigIntegerField()

    def as_sql(self, compiler: object, connection: object) -> tuple[str, tuple[Any, ...]]:
        return "%s", (self,)


ID = Placeholder()


class PreparedQuery:
    """It keeps only the SQL, so each run reads the database as it is then."""

    def __init__(self, rows: QuerySet[Any, Any]) -> None:
        self._compiler = rows.query.get_compiler(connection=connection)
        self._sql, self._parameters = self._compiler.as_sql()
        columns = [column for column, _, _ in self._compiler.select]
        self._converters = self._compiler.get_converters(columns)

    def run(self, id: int) -> list[list[Any]]:
        """Returns the values of each row."""
        parameters = [id if isinstance(one, Placeholder) else one for one in self._parameters]
        with connection.cursor() as cursor:
            cursor.execute(self._sql, parameters)
            rows = cursor.fetchall()
        return list(self._compiler.apply_converters(rows, self._converters))
