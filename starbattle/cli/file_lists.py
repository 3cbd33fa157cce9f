"""Flags that take several files."""

from typing import Any

from typer.core import TyperCommand


class TakesFileLists(TyperCommand):
    """Lets one --exclude or --after take the several files that a shell makes of `vol*.jsonl`."""

    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        spelt_out, flag = list[str](), ""
        for word in args:
            if word.startswith("-"):
                flag = word.partition("=")[0]
            elif flag in ("--exclude", "--after") and spelt_out[-1] != flag:
                spelt_out.append(flag)
            spelt_out.append(word)
        return super().parse_args(ctx, spelt_out)
