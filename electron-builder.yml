appId: app.siteloupe.desktop
productName: Siteloupe
copyright: The Siteloupe contributors
artifactName: Siteloupe-${version}-${os}-${arch}.${ext}
publish: null
# better-sqlite3 ships N-API prebuilds, which Electron loads as they are.
npmRebuild: false

directories:
  output: release
  buildResources: resources

extraMetadata:
  main: dist/node/desktop.js
  desktopName: siteloupe.desktop
  author:
    name: The Siteloupe contributors
  # A deb must name a home page. The release workflow puts the repository's address here.
  homepage: https://siteloupe.invalid/

files:
  - dist/{node,preload,renderer}/**
  - dist/licences.txt
  - resources/demo-site/**
  - resources/icon.png
  - "!**/*.{map,ts,mts,cts}"
  - "!**/*.{test,spec}.{js,mjs,cjs}"
  - "!**/node_modules/**/{test,tests,__tests__}/**"
  - "!**/node_modules/better-sqlite3/{deps,src,build}/**"
  - "!**/node_modules/better-sqlite3/prebuilds/linuxmusl-*"
  # SQLite for Node 20 with its installer, and an optional native speed-up of the Redis queue.
  # The payload check fails when this list is too short or too long.
  - "!**/node_modules/{better-sqlite3-v12,bindings,bl,buffer,chownr,decompress-response,deep-extend}/**"
  - "!**/node_modules/{detect-libc,end-of-stream,expand-template,file-uri-to-path,fs-constants,github-from-package}/**"
  - "!**/node_modules/{ieee754,ini,mimic-response,minimist,mkdirp-classic,napi-build-utils,node-abi,once}/**"
  - "!**/node_modules/{prebuild-install,pump,rc,simple-concat,simple-get}/**"
  - "!**/node_modules/{strip-json-comments,tar-fs,tar-stream,tunnel-agent,wrappy}/**"
  - "!**/node_modules/{@msgpackr-extract,msgpackr-extract,node-gyp-build-optional-packages}/**"

# Workers with native modules fail inside an archive, and plain files can be run by Node 24 in CI.
asarUnpack:
  - "**/*"

electronFuses:
  runAsNode: false
  enableNodeOptionsEnvironmentVariable: false
  enableNodeCliInspectArguments: false
  enableEmbeddedAsarIntegrityValidation: true
  onlyLoadAppFromAsar: true
  grantFileProtocolExtraPrivileges: false

fileAssociations:
  - ext: siteloupe
    name: Siteloupe project
    description: Siteloupe project
    mimeType: application/x-siteloupe
    role: Editor

# scripts/lib/signing.js adds the options of the cloud signer.
win:
  target: nsis
nsis:
  oneClick: false
  allowToChangeInstallationDirectory: true

# Signed when CSC_LINK and CSC_KEY_PASSWORD are set, and notarised when the three APPLE_ variables are too.
mac:
  category: public.app-category.developer-tools
  target:
    - target: dmg
      arch: [arm64, x64]
  entitlements: resources/entitlements.mac.plist
  entitlementsInherit: resources/entitlements.mac.plist
  extraResources:
    # The builder drops Electron's own copy on macOS.
    - from: node_modules/electron/dist/LICENSES.chromium.html
      to: LICENSES.chromium.html

# This runtime needs no FUSE 2. Its launcher keeps Chromium's sandbox wherever the system allows user namespaces.
toolsets:
  appimage: "1.0.3"

linux:
  target: [AppImage, deb]
  executableName: siteloupe
  syncDesktopName: true
  category: Development
  maintainer: The Siteloupe contributors
  synopsis: Site audits that end in a short list of fixes
