# Copy to .github/workflows/. It plans each pull request, posts the plan, and applies that very plan once it is approved.
name: Infrastructure
on: pull_request

permissions:
  contents: read

concurrency: infrastructure-${{ github.event.pull_request.number }}

env:
  TF_IN_AUTOMATION: "1"
  # Where you keep the archive that scripts/package made. Add your backend's and providers' credentials to both jobs.
  LOAM_URL: ${{ vars.LOAM_URL }}

defaults:
  run:
    shell: bash

jobs:
  plan:
    runs-on: ubuntu-latest
    permissions:
      contents: read
      pull-requests: write
    steps:
      - uses: actions/checkout@v4
      - name: Install loam
        run: |
          mkdir "$RUNNER_TEMP/loam"
          curl -fsSL "$LOAM_URL" | tar -xz --strip-components=1 -C "$RUNNER_TEMP/loam"
          echo "$RUNNER_TEMP/loam" >> "$GITHUB_PATH"
      - run: loam init -input=false
      - run: loam plan -input=false -out=saved.plan
      - name: Post the plan, or as much as could be planned
        if: ${{ !cancelled() && hashFiles('saved.plan') != '' }}
        env:
          GH_TOKEN: ${{ github.token }}
          NUMBER: ${{ github.event.pull_request.number }}
        run: |
          loam show -markdown saved.plan > comment.md
          gh pr comment "$NUMBER" --body-file comment.md
      # A plan holds secrets, and whoever may read the repository can fetch this. Encrypt plans unless that is fine.
      - uses: actions/upload-artifact@v4
        with:
          name: plan
          path: saved.plan
          retention-days: 3

  apply:
    needs: plan
    runs-on: ubuntu-latest
    # Give this environment required reviewers first. Without them, every pull request is applied at once.
    environment: production
    steps:
      - uses: actions/checkout@v4
      - name: Install loam
        run: |
          mkdir "$RUNNER_TEMP/loam"
          curl -fsSL "$LOAM_URL" | tar -xz --strip-components=1 -C "$RUNNER_TEMP/loam"
          echo "$RUNNER_TEMP/loam" >> "$GITHUB_PATH"
      - uses: actions/download-artifact@v4
        with:
          name: plan
      - run: loam init -input=false
      - run: loam apply -input=false saved.plan
