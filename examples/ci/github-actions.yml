# Save as .github/workflows/topoplan.yml. The manual's page on CI says what it needs.
name: topoplan

on:
  pull_request:
  push:
    branches: [main]
  schedule:
    - cron: '17 3 * * *'

env:
  TOPOPLAN_STATE: ${{ secrets.TOPOPLAN_STATE }}
  TOPOPLAN_PASSPHRASE: ${{ secrets.TOPOPLAN_PASSPHRASE }}

jobs:
  plan:
    if: github.event_name == 'pull_request'
    runs-on: ubuntu-latest
    permissions: { contents: read, pull-requests: write }
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-node@v5
        with: { node-version: 22 }
      - run: npm ci && echo "$PWD/node_modules/.bin" >> "$GITHUB_PATH"
      # The plan is named after the files that it was made from.
      - name: Plan
        run: >
          topoplan plan --lock-timeout 10m --out "$(git rev-parse 'HEAD^{tree}').plan"
          --format markdown > comment.md
      - name: Comment, also on a plan that policy denies
        if: ${{ !cancelled() }}
        env:
          GH_TOKEN: ${{ github.token }}
          REQUEST: ${{ github.event.number }}
        run: |
          [ -s comment.md ] || echo 'Planning failed. The log of the run says why.' > comment.md
          gh pr comment "$REQUEST" --body-file comment.md
      - name: Draw
        run: topoplan show ./*.plan --format html > plan.html
      - uses: actions/upload-artifact@v4
        with:
          name: plan
          path: |
            *.plan
            plan.html

  apply:
    if: github.event_name == 'push'
    runs-on: ubuntu-latest
    environment: production
    concurrency: topoplan-apply
    permissions: { contents: read, pull-requests: read, actions: read }
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-node@v5
        with: { node-version: 22 }
      - run: npm ci && echo "$PWD/node_modules/.bin" >> "$GITHUB_PATH"
      - name: Fetch the plan that was reviewed
        env:
          GH_TOKEN: ${{ github.token }}
        run: |
          head=$(gh api "repos/$GITHUB_REPOSITORY/commits/$GITHUB_SHA/pulls" --jq '.[0].head.sha')
          run=$(gh run list --workflow "$GITHUB_WORKFLOW" --event pull_request \
            --commit "${head:?This commit came by no pull request}" --status success \
            --limit 1 --json databaseId --jq '.[0].databaseId')
          gh run download "${run:?The pull request has no plan}" --name plan --dir "$RUNNER_TEMP/reviewed"
      # With exec, the signal of a cancelled run reaches topoplan, which stops between steps.
      - name: Apply
        run: >
          exec topoplan apply --lock-timeout 10m
          "$RUNNER_TEMP/reviewed/$(git rev-parse 'HEAD^{tree}').plan"
      - name: Keep results that the store did not take
        if: ${{ always() }}
        uses: actions/upload-artifact@v4
        with:
          name: unrecorded
          path: topoplan-unrecorded-*.json
          if-no-files-found: ignore

  drift:
    if: github.event_name == 'schedule'
    runs-on: ubuntu-latest
    permissions: { contents: read }
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-node@v5
        with: { node-version: 22 }
      - run: npm ci && echo "$PWD/node_modules/.bin" >> "$GITHUB_PATH"
      - name: Look for drift
        run: >
          topoplan drift --lock-timeout 10m --detailed-exitcode
          --format markdown >> "$GITHUB_STEP_SUMMARY"
