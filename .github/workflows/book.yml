name: Check and publish

on:
  push:
    branches: [main]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

jobs:
  check:
    runs-on: ubuntu-24.04
    timeout-minutes: 45
    strategy:
      fail-fast: false
      matrix:
        sessions: [tests builds, lint oldest, lowest, peers slow]
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - uses: actions/setup-python@v7
        with:
          python-version: "3.11"
      - name: Take PyTorch's CPU build (the one on PyPI brings gigabytes of CUDA)
        if: contains(matrix.sessions, 'peers')
        run: echo "PIP_EXTRA_INDEX_URL=https://download.pytorch.org/whl/cpu" >> "$GITHUB_ENV"
      - name: Forget earlier passes (these jobs run side by side, so there is time for every test)
        run: rm -rf tests/passed
      - run: python run.py ${{ matrix.sessions }}

  # The README's two commands. The site is built on Linux, so publishing does not wait for these.
  elsewhere:
    runs-on: ${{ matrix.system }}
    timeout-minutes: 60
    strategy:
      fail-fast: false
      matrix:
        include:
          - { system: windows-latest, python: "3.11", shell: powershell }
          - { system: macos-latest, python: "3.11", shell: bash }
          - { system: ubuntu-latest, python: "3.x", shell: bash }
    defaults:
      run:
        shell: ${{ matrix.shell }}
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - uses: actions/setup-python@v7
        with:
          python-version: ${{ matrix.python }}
          check-latest: true
      - run: python run.py docs
      - name: Fail if the site was built without its Python
        run: cat docs/_build/html/_python/index.json
      - if: ${{ !cancelled() }}
        run: python run.py tests

  # The site is built once. The folder that passes these tests is the one that is uploaded.
  site:
    runs-on: ubuntu-24.04
    timeout-minutes: 60
    permissions:
      contents: read
      pages: read
    outputs:
      uploaded: ${{ steps.upload.outcome == 'success' }}
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - uses: actions/setup-python@v7
        with:
          python-version: "3.11"
      - name: Install a Japanese font and WebKit (the runner has Chromium and Firefox)
        run: sudo apt-get update && sudo apt-get install --yes fonts-noto-cjk webkit2gtk-driver xvfb xauth
      - name: Ask for the site's address (a fork without Pages has none, and only tests)
        id: pages
        if: github.ref == 'refs/heads/main'
        continue-on-error: true
        uses: actions/configure-pages@v6
      - run: pip install --constraint constraints.txt --editable ".[docs,pdf]"
      - run: attnbook build --base-url "$BASE_URL" --repo-url "$GITHUB_SERVER_URL/$GITHUB_REPOSITORY"
        env:
          BASE_URL: ${{ steps.pages.outputs.base_url || 'https://book.invalid/attnbook' }}
      - name: Refuse a site that was built without its Python
        run: test -f docs/_build/html/_python/index.json
      - run: attnbook pdf
      - run: python run.py browser notebooks engines
      - id: upload
        if: steps.pages.outcome == 'success'
        uses: actions/upload-pages-artifact@v5
        with:
          path: docs/_build/html
          include-hidden-files: true

  publish:
    needs: [check, site]
    if: needs.site.outputs.uploaded == 'true'
    runs-on: ubuntu-24.04
    timeout-minutes: 15
    concurrency: pages
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deployment.outputs.page_url }}
    steps:
      - id: deployment
        uses: actions/deploy-pages@v5
