#!/usr/bin/env python3
"""usage: reference.py BACKLOT ROOT. Writes ROOT/docs/reference and the manual page from what the program says of
its tools, and from the schemas."""
import json
import re
import subprocess
import sys
from pathlib import Path
from typing import Any, Iterator

Json = dict[str, Any]
SCHEMAS = Path(__file__).resolve().parent.parent / "schemas"
MADE = "`./dev reference` writes this page."


def option_of(name: str, tool: Json) -> str:
    if name in tool["command"]["positionals"]:
        return name.upper()
    return "-o, --out" if name == "out" else "--" + re.sub("([A-Z])", r"-\1", name).lower()


def usage_of(tool: Json) -> str:
    required = tool["arguments"]["required"]
    names = [one.upper() if one in required else f"[{one.upper()}]" for one in tool["command"]["positionals"]]
    return " ".join([tool["command"]["name"], *names])


def row(*cells: str) -> str:
    return "| " + " | ".join(cell.replace("|", "\\|") for cell in cells) + " |"


def tools_page(tools: list[Json]) -> Iterator[str]:
    yield f"# Tools\n\nEach is a [command](../commands.md), and a tool for [an agent](../agents.md). {MADE}"
    for tool in tools:
        command = f" As a command: `backlot {usage_of(tool)}`." if "command" in tool else ""
        yield f"\n## {tool['name']}\n\n{tool['description']}.{command}"
        arguments = tool["arguments"]
        if arguments["properties"]:
            yield "\n| Argument | Typed as | Type | Meaning |\n|---|---|---|---|"
        for name, argument in arguments["properties"].items():
            kind = argument.get("type", "any") + (", required" if name in arguments["required"] else "")
            yield row(f"`{name}`", f"`{option_of(name, tool)}`" if command else "", kind, argument["description"])


def type_of(schema: Any, file: str) -> str:
    """In a few words, with links to the definitions that it uses."""
    if not isinstance(schema, dict):
        return "any"
    if "$ref" in schema:
        other, _, pointer = schema["$ref"].partition("#")
        title = " ".join(filter(None, [other.split(".")[0] or file, pointer.split("/")[-1]]))
        return f"[{title.split()[-1]}](#{title.lower().replace(' ', '-')})"
    if "enum" in schema or "const" in schema:
        return ", ".join(f"`{json.dumps(one)}`".replace('"', "") for one in schema.get("enum", [schema.get("const")]))
    kind = schema.get("type", "")
    if not kind and (choices := schema.get("oneOf") or schema.get("anyOf") or schema.get("allOf")):
        return " or ".join(dict.fromkeys(type_of(one, file) for one in choices))
    if kind == "array" and isinstance(schema.get("items"), dict):
        count = f"{schema['minItems']} " if schema.get("minItems", -1) == schema.get("maxItems") else ""
        return f"list of {count}({type_of(schema['items'], file)})"
    if isinstance(schema.get("additionalProperties"), dict) and "properties" not in schema:
        return f"names to ({type_of(schema['additionalProperties'], file)})"
    ends = [f"{word} {schema[key]}" for word, key in (("from", "minimum"), ("to", "maximum")) if key in schema]
    return " ".join([" or ".join(kind) if isinstance(kind, list) else kind or "any", *ends])


def fields_of(schema: Any, path: str = "") -> Iterator[tuple[str, Any, bool]]:
    """Each field under it that has no definition of its own: its path, its schema, and whether it is required."""
    if not isinstance(schema, dict):
        return
    for name, inner in schema.get("properties", {}).items():
        own = f"{path}.{name}".lstrip(".")
        yield own, inner, name in schema.get("required", [])
        yield from fields_of(inner, own)
    yield from fields_of(schema.get("items"), path + "[]")
    yield from fields_of(schema.get("additionalProperties"), path + ".*")
    for choice in [*schema.get("oneOf", []), *schema.get("anyOf", []), *schema.get("allOf", []), schema.get("then")]:
        yield from fields_of(choice, path)


def schema_section(heading: str, schema: Json, file: str) -> Iterator[str]:
    yield f"\n{heading}"
    rows = {
        row(f"`{path}`", type_of(inner, file) + ", required" * is_required, inner.get("description", "")): None
        for path, inner, is_required in fields_of(schema)
        if isinstance(inner, dict) and inner
    }
    if about := " ".join(filter(None, [schema.get("description"), "" if rows else f"Type: {type_of(schema, file)}."])):
        yield "\n" + about
    if rows:
        yield "\n| Field | Type | Meaning |\n|---|---|---|"
        yield from rows


def schemas_page() -> Iterator[str]:
    yield f"# Schemas\n\nThe fields of every [document](../formats.md), from the JSON Schemas in `schemas/`. {MADE}"
    for path in sorted(SCHEMAS.glob("*.schema.json")):
        file, schema = path.name.split(".")[0], json.loads(path.read_bytes())
        yield from schema_section(f"## {file}", schema, file)
        for name, definition in schema.get("definitions", {}).items():
            yield from schema_section(f"### {file} {name}", definition, file)


def roff(text: str) -> str:
    return "\\&" + text.replace("\\", "\\e").replace("-", "\\-").replace("'", "\\(aq").replace("`", "")


def manual_page(tools: list[Json]) -> Iterator[str]:
    before, after = (Path(__file__).parent / "manual.in").read_text().rstrip().split("\n@COMMANDS@\n")
    yield before
    for tool in tools:
        if "command" not in tool:
            continue
        yield f'.SS "{usage_of(tool)}"\n{roff(tool["description"])}.'
        for name, argument in tool["arguments"]["properties"].items():
            yield f".TP\n.B {roff(option_of(name, tool))}\n{roff(argument['description'])}"
        yield ".PP\n.EX"
        yield from (roff("backlot " + example) for example in tool["command"]["examples"])
        yield ".EE"
    yield after


def main(backlot: str, root: Path) -> None:
    tools = json.loads(subprocess.check_output([backlot, "--json", "tool"]))["data"]["tools"]
    pages = {
        "docs/reference/tools.md": tools_page(tools),
        "docs/reference/schemas.md": schemas_page(),
        "packaging/backlot.1": manual_page(tools),
    }
    for name, lines in pages.items():
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        (root / name).write_text("\n".join(lines) + "\n", encoding="utf-8")


if __name__ == "__main__":
    main(sys.argv[1], Path(sys.argv[2]))
