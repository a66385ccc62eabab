# Publishes the book. In the repository's settings, choose GitHub Actions as the source for Pages.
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
    # A student's fork has no site to publish.
    if: ${{ !github.event.repository.fork }}
    runs-on: ubuntu-24.04
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      # ./workbook installs the rest itself: mdBook and Emscripten with this, and its libraries with apt-get.
      - uses: mamba-org/setup-micromamba@v2
      - name: Install the WebAssembly compiler
        run: sudo apt-get update -qq && sudo apt-get install -y -qq clang lld
      - run: ./workbook book --strict --out build/site
      - uses: actions/upload-pages-artifact@v3
        with:
          path: build/site

  deploy:
    needs: build
    runs-on: ubuntu-24.04
    timeout-minutes: 10
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deployment.outputs.page_url }}
    steps:
      - id: deployment
        uses: actions/deploy-pages@v4
