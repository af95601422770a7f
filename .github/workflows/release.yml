name: Release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

jobs:
  test:
    uses: ./.github/workflows/test.yml

  build:
    name: Installers on ${{ matrix.system }}
    strategy:
      fail-fast: false
      matrix:
        system: [windows, macos, ubuntu]
    runs-on: ${{ matrix.system }}-latest
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - uses: ./.github/actions/prepare

      - name: Check that the tag is the package's version
        if: github.ref_type == 'tag'
        shell: bash
        run: test "$GITHUB_REF_NAME" = "v$(node -p 'require("./package.json").version')"

      - name: Install the packages, and Electron for its licences
        shell: bash
        run: |
          npm ci
          npx install-electron --no

      # Each system sees only its own keys. A secret that is not set arrives empty, and the build is unsigned.
      - name: Build
        shell: bash
        run: >-
          npm run dist --
          "--config.extraMetadata.homepage=$GITHUB_SERVER_URL/$GITHUB_REPOSITORY"
          "--config.extraMetadata.latestRelease=$GITHUB_API_URL/repos/$GITHUB_REPOSITORY/releases/latest"
        env:
          CSC_LINK: ${{ runner.os == 'macOS' && secrets.MAC_CERTIFICATE || '' }}
          CSC_KEY_PASSWORD: ${{ runner.os == 'macOS' && secrets.MAC_CERTIFICATE_PASSWORD || '' }}
          APPLE_ID: ${{ runner.os == 'macOS' && secrets.APPLE_ID || '' }}
          APPLE_APP_SPECIFIC_PASSWORD: ${{ runner.os == 'macOS' && secrets.APPLE_APP_SPECIFIC_PASSWORD || '' }}
          APPLE_TEAM_ID: ${{ runner.os == 'macOS' && secrets.APPLE_TEAM_ID || '' }}
          AZURE_TENANT_ID: ${{ runner.os == 'Windows' && secrets.AZURE_TENANT_ID || '' }}
          AZURE_CLIENT_ID: ${{ runner.os == 'Windows' && secrets.AZURE_CLIENT_ID || '' }}
          AZURE_CLIENT_SECRET: ${{ runner.os == 'Windows' && secrets.AZURE_CLIENT_SECRET || '' }}
          SIGNING_ENDPOINT: ${{ vars.SIGNING_ENDPOINT }}
          SIGNING_ACCOUNT: ${{ vars.SIGNING_ACCOUNT }}
          SIGNING_PROFILE: ${{ vars.SIGNING_PROFILE }}
          SIGNING_PUBLISHER: ${{ vars.SIGNING_PUBLISHER }}

      - name: Upload
        uses: actions/upload-artifact@v4
        with:
          name: installers-${{ matrix.system }}
          overwrite: true
          if-no-files-found: error
          path: |
            release/*.exe
            release/*.dmg
            release/*.AppImage
            release/*.deb

      # The draft's table finds this step and "Upload" by their names.
      - name: Smoke test
        run: ${{ runner.os == 'Linux' && 'xvfb-run -a' || '' }} npx vitest run test/e2e/desktop-smoke.test.ts
        env:
          SITELOUPE_SMOKE: release

  draft:
    if: ${{ !cancelled() && github.ref_type == 'tag' }}
    needs: [test, build]
    runs-on: ubuntu-latest
    permissions:
      actions: read
      contents: write
    env:
      GH_TOKEN: ${{ github.token }}
      GH_REPO: ${{ github.repository }}
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - uses: actions/download-artifact@v4
        with:
          pattern: installers-*
          merge-multiple: true
          path: installers
      - name: Write down which checks passed
        shell: bash
        run: gh run view "$GITHUB_RUN_ID" --json jobs | node scripts/release-checks.js > checks.md
      # When failed jobs are run again, the draft is brought up to date. A published release is left alone.
      - name: Attach the installers and their checksums to a draft release
        working-directory: installers
        run: |
          sha256sum -- Siteloupe-* > SHA256SUMS
          if [ "$(gh release view "$GITHUB_REF_NAME" --json isDraft --jq .isDraft)" = true ]; then
            gh release upload "$GITHUB_REF_NAME" --clobber Siteloupe-* SHA256SUMS
            gh release edit "$GITHUB_REF_NAME" --notes-file ../checks.md
          else
            gh release create "$GITHUB_REF_NAME" --draft --verify-tag --notes-file ../checks.md Siteloupe-* SHA256SUMS
          fi
