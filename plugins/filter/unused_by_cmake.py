DOCUMENTATION = """
name: unused_by_cmake
short_description: A pattern for CMake's report that it did not use one of these variables
description:
  - CMake only warns of an option that the project lacks. A build step's C(rejects) makes that an error.
options:
  _input: {description: The names., type: list, elements: str, required: true}
"""

import re
from collections.abc import Callable, Iterable


def unused_by_cmake(names: Iterable[str]) -> str | None:
    either = "|".join(map(re.escape, names))
    return (
        rf"Manually-specified variables were not used by the project:\s+(?:\w+\s+)*?(?:{either})\n" if either else None
    )


class FilterModule:
    def filters(self) -> dict[str, Callable[..., str | None]]:
        return {"unused_by_cmake": unused_by_cmake}
