name: Pages

on:
  push:
    branches: [main]
  workflow_dispatch:

permissions:
  contents: read

concurrency:
  group: pages

jobs:
  build:
    runs-on: ubuntu-latest
    timeout-minutes: 20
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - uses: actions/setup-python@v7
        with:
          python-version: "3.12"
          cache: pip
          cache-dependency-path: requirements*.txt
      - run: make site
        env:
          BOOK_REPOSITORY: ${{ github.server_url }}/${{ github.repository }}
      - name: Refuse a book that needs MathJax's CDN, or whose exercises do not run
        run: test -f build/site/_static/tex-svg-full.js -a -f build/site/_static/practice.js
      - uses: actions/upload-pages-artifact@v5
        with:
          path: build/site
      - uses: actions/upload-artifact@v4
        with:
          name: colab-copies
          path: build/site/colab
          if-no-files-found: error

  # Colab opens notebooks only from a branch. This one holds a single commit, replaced each time.
  colab:
    needs: build
    runs-on: ubuntu-latest
    timeout-minutes: 5
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          name: colab-copies
      - name: Push the Colab copies
        env:
          GH_TOKEN: ${{ github.token }}
        run: |
          gh auth setup-git
          git init --quiet --initial-branch colab-copies
          git add .
          git -c user.name="$GITHUB_ACTOR" -c user.email="$GITHUB_ACTOR@users.noreply.github.com" \
            commit --quiet --message "Build the Colab copies of $GITHUB_SHA"
          git push --force "$GITHUB_SERVER_URL/$GITHUB_REPOSITORY" colab-copies

  deploy:
    needs: colab
    runs-on: ubuntu-latest
    timeout-minutes: 10
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deployment.outputs.page_url }}
    steps:
      - id: deployment
        uses: actions/deploy-pages@v5
