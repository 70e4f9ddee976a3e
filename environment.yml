name: log-odds
channels:
  - conda-forge
  - nodefaults
dependencies:
  # repo2docker takes only an exact minor version; it reads a range as no version at all.
  - python=3.12
  - pip
  - pip:
      - -r requirements.txt
      - -e .
