"""Results as plain JSON values, for `json`, pydantic and FastAPI."""

import dataclasses
import json
from collections.abc import Callable
from typing import Any, cast


def plain_json(value: object) -> Any:
    """A copy of a value as it would come back from JSON, so with lists in place of tuples."""
    return json.loads(json.dumps(value))


class PlainFields:
    """The base of a dataclass whose fields JSON can hold."""

    def to_dict(self) -> dict[str, Any]:
        """The attributes, as plain JSON values."""
        return cast(dict[str, Any], plain_json(dataclasses.asdict(cast(Any, self))))


def pydantic_schema(
    kind: type, read: Callable[[Any], object], write: Callable[[Any], object], json_form: Any
) -> Any:
    """Tell pydantic how to read and write a class. `json_form` is the schema of what is written.

    pydantic is not a dependency. Only its own hooks call this function, so it is installed then.
    """
    from pydantic_core import core_schema

    return core_schema.no_info_plain_validator_function(
        lambda value: value if isinstance(value, kind) else read(value),
        json_schema_input_schema=json_form,
        serialization=core_schema.plain_serializer_function_ser_schema(
            write, return_schema=json_form
        ),
    )


def pydantic_serializer(write: Callable[[Any], object]) -> Any:
    """What pydantic asks of an object that no annotation names, such as a value in a `dict`."""
    from pydantic_core import SchemaSerializer, core_schema

    written = core_schema.plain_serializer_function_ser_schema(write)
    return SchemaSerializer(core_schema.any_schema(serialization=written))
