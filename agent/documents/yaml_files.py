"""YAML in which every value stays text: `no`, `007` and `1.10` are names until the ontology says otherwise."""

from typing import Any, ClassVar

import yaml
from yaml._yaml import CParser
from yaml.composer import Composer
from yaml.constructor import ConstructorError, SafeConstructor
from yaml.resolver import Resolver

from agent.documents.listing import MAX_FILE_BYTES
from agent.documents.report import BadFile

_KEPT_TAGS = ("tag:yaml.org,2002:null", "tag:yaml.org,2002:merge")
_PLAIN_TAGS = (*_KEPT_TAGS, Resolver.DEFAULT_SCALAR_TAG, Resolver.DEFAULT_SEQUENCE_TAG, Resolver.DEFAULT_MAPPING_TAG)
_MAX_VALUES = 2_000_000
# Aliases may not make a file larger than one without them could be.
_MAX_CHARACTERS = MAX_FILE_BYTES


# The Python composer, because the C one overflows the stack on deep nesting.
class _Loader(Composer, CParser, SafeConstructor, Resolver):
    yaml_implicit_resolvers: ClassVar = {  # type: ignore[misc]
        first: [resolver for resolver in resolvers if resolver[0] in _KEPT_TAGS]
        for first, resolvers in Resolver.yaml_implicit_resolvers.items()
    }

    def __init__(self, text: str) -> None:
        CParser.__init__(self, text)
        Composer.__init__(self)
        SafeConstructor.__init__(self)
        Resolver.__init__(self)

    def construct_document(self, node: yaml.Node) -> Any:
        _check_tree(node, {})
        return super().construct_document(node)


def _check_tree(node: yaml.Node, sizes: dict[int, tuple[int, int]]) -> tuple[int, int]:
    """Refuses repeated keys, of which YAML would silently keep the last, and aliases that unfold without bound.

    Returns the number of values and of characters, with the aliases written out.
    """
    if node.tag not in _PLAIN_TAGS:
        raise ConstructorError(problem="tags such as !!int are not supported", problem_mark=node.start_mark)
    if isinstance(node, yaml.ScalarNode):
        return 1, len(node.value)
    if id(node) not in sizes:
        children, keys = node.value, set[str]()
        if isinstance(node, yaml.MappingNode):
            for key, _ in node.value:
                if not isinstance(key, yaml.ScalarNode):
                    raise ConstructorError(problem="a key must be plain text", problem_mark=key.start_mark)
                if key.value in keys:
                    raise ConstructorError(problem=f"`{key.value}` stands twice", problem_mark=key.start_mark)
                keys.add(key.value)
            children = [value for _, value in node.value]
        values, characters = 1, sum(map(len, keys))
        for child in children:
            more_values, more_characters = _check_tree(child, sizes)
            values, characters = values + more_values, characters + more_characters
        for size, limit, what in ((values, _MAX_VALUES, "values"), (characters, _MAX_CHARACTERS, "characters")):
            if size > limit:
                raise BadFile(f"with its aliases written out, it holds more than {limit:,} {what}")
        sizes[id(node)] = values, characters
    return sizes[id(node)]


def read_yaml(text: str) -> object:
    try:
        # Text pasted from a web page is indented with no-break spaces.
        return _Loader(text.replace("\xa0", " ")).get_single_data()
    except yaml.MarkedYAMLError as error:
        line = f" in line {error.problem_mark.line + 1}" if error.problem_mark else ""
        cause = " ".join(filter(None, (error.context, error.problem)))
        if error.problem_mark and "".join(text.split("\n")[error.problem_mark.line :][:1]).lstrip(" ").startswith("\t"):
            cause = "it is indented with a tab; use spaces"
        raise BadFile(f"not valid YAML{line}: {cause}") from None
    except (yaml.YAMLError, ValueError) as error:
        raise BadFile(f"not valid YAML: {error}") from None
    except RecursionError:
        raise BadFile("it is nested too deeply") from None
