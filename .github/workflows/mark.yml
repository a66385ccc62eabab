# Marks a student's fork at every push, on the CPU. The verdicts are on the run's summary page.
# A variable belongs to one repository or organisation, and a fork gets only files. So to mark one
# assignment, write it in place of 'all' below, as in '1-5,9', before students fork or pull.
name: Mark

on:
  push:
  workflow_dispatch:

permissions:
  contents: read

concurrency:
  group: mark-${{ github.ref }}
  cancel-in-progress: true

jobs:
  mark:
    # In the repository that students fork, every chapter is unsolved on purpose.
    if: github.event.repository.fork || vars.CHAPTERS != '' || github.event_name == 'workflow_dispatch'
    runs-on: ubuntu-24.04
    timeout-minutes: 30
    env:
      CHAPTERS: ${{ vars.CHAPTERS || 'all' }}
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      # The machine is thrown away afterwards, and runs only its own student's code.
      - name: Grade
        run: ./workbook grade . --out build/marks --chapters "$CHAPTERS" --backend cpu --no-sandbox
      # A chapter that cannot be checked fails that step, and the others still have their verdicts.
      - name: Show the verdicts
        if: ${{ !cancelled() }}
        run: sed 's/^/    /' build/marks/feedback/*/feedback.txt >>"$GITHUB_STEP_SUMMARY"
      - uses: actions/upload-artifact@v4
        if: ${{ !cancelled() }}
        with:
          name: feedback
          path: build/marks/feedback
      - name: Pass only if every chapter is solved
        run: jq -e '.score == (.tests | length)' build/marks/feedback/*/results.json
