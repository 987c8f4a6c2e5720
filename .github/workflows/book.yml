name: Test and publish the book

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  test:
    runs-on: ubuntu-latest
    env:
      CHROMIUM: google-chrome
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          # The last is the default; 3.13 runs the notebooks with Colab's libraries.
          python-version: |
            3.13
            3.11
      - run: bash .ci/run
      - uses: actions/upload-artifact@v4
        with:
          name: site
          path: _build/html

  publish:
    if: github.event_name == 'push'
    needs: test
    runs-on: ubuntu-latest
    concurrency: gh-pages
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          name: site
      # Colab opens notebooks from a branch, so the site goes to one.
      - name: Replace the gh-pages branch
        env:
          GH_TOKEN: ${{ github.token }}
        run: |
          touch .nojekyll
          git init --quiet --initial-branch gh-pages
          git add --all
          git -c user.name='github-actions[bot]' \
            -c user.email='github-actions[bot]@users.noreply.github.com' \
            commit --quiet --message "Publish $GITHUB_SHA"
          gh auth setup-git
          git push --force "$GITHUB_SERVER_URL/$GITHUB_REPOSITORY" gh-pages
