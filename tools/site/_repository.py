"""Every address that follows from the repository's."""

import re
from dataclasses import dataclass

# Colab opens notebooks only from a branch. The Pages workflow puts the copies on this one.
COLAB_BRANCH = "colab-copies"


@dataclass(frozen=True)
class Repository:
    slug: str

    @classmethod
    def at(cls, address: str) -> "Repository":
        found = re.fullmatch(r"https://github\.com/([\w-]+/[\w.-]+?)(?:\.git)?/?", address.strip())
        if not found:
            raise ValueError(f"{address!r} is not of the form https://github.com/OWNER/REPOSITORY")
        return cls(found[1])

    @property
    def address(self) -> str:
        return f"https://github.com/{self.slug}"

    def page(self, name: str) -> str:
        return f"{self.address}/blob/HEAD/{name}"

    def binder(self, name: str) -> str:
        return f"https://mybinder.org/v2/gh/{self.slug}/HEAD?urlpath=lab/tree/{name}"

    def colab(self, name: str) -> str:
        return f"https://colab.research.google.com/github/{self.slug}/blob/{COLAB_BRANCH}/{name}"

    def beside_colab_copies(self, name: str) -> str:
        return f"https://raw.githubusercontent.com/{self.slug}/{COLAB_BRANCH}/{name}"
