"""pyproject.toml describes the package. This only makes `pip install -e` install its data-files."""

from setuptools import Distribution, setup


class WithData(Distribution):
    # An editable build asks for this name, which setuptools does not define.
    has_data = Distribution.has_data_files


setup(distclass=WithData)
