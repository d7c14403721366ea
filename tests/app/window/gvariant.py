"""Python values to and from the text form of GVariant, which gdbus speaks."""

import ast
import json
import re
from typing import Any

TOKEN = re.compile(r"""'(?:[^'\\]|\\.)*'|"(?:[^"\\]|\\.)*"|@\S+|\b[a-z]\w*|[<>]""")
WORDS = {"true": "True", "false": "False", "nothing": "None"}


class Literal(str):
    """Text that is already a GVariant, for other types: Literal("uint32 7")."""


Value = bool | int | float | str | list[str]


def write(value: Value) -> str:
    if isinstance(value, Literal):
        return value
    return ("@as " if isinstance(value, list) else "") + json.dumps(value, ensure_ascii=False)


def read(text: str) -> Any:
    """Without its type annotations and variant brackets, the text is a Python literal."""

    def translate(match: re.Match[str]) -> str:
        return match[0] if match[0][0] in "'\"" else WORDS.get(match[0], "")

    return ast.literal_eval(TOKEN.sub(translate, text).strip())
