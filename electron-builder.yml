appId: app.portolan.desktop
productName: Portolan
copyright: Copyright the Portolan contributors
artifactName: ${productName}-${version}-${os}-${arch}.${ext}
directories:
  output: dist
  buildResources: build

files:
  - out/{main,preload,renderer}/**
  - resources/**
  - '!**/.stamp'
  - '!**/node_modules/{better-sqlite3,keytar}/{build,deps,src}/**'

# All four native modules ship prebuilt for Node-API, which Electron keeps to.
npmRebuild: false
asarUnpack:
  - node_modules/{better-sqlite3,keytar}/**/*.node
  - node_modules/@duckdb/node-bindings-*/**
  - node_modules/@resvg/resvg-js-*/**
beforePack: build/before-pack.js

electronFuses:
  runAsNode: false
  enableNodeOptionsEnvironmentVariable: false
  enableNodeCliInspectArguments: false
  grantFileProtocolExtraPrivileges: false
  enableCookieEncryption: true
  onlyLoadAppFromAsar: true
  enableEmbeddedAsarIntegrityValidation: true
  # Flipping a fuse breaks the signature without which Apple's processors run nothing.
  resetAdHocDarwinSignature: true

protocols:
  - name: Portolan view
    schemes: [portolan]

# No feed unless PORTOLAN_UPDATE_FEED names one.
publish: null

# Signed when WIN_CSC_LINK and WIN_CSC_KEY_PASSWORD are set.
win:
  target:
    - target: nsis
      arch: [x64]
  signtoolOptions:
    signingHashAlgorithms: [sha256]
nsis:
  oneClick: false
  allowToChangeInstallationDirectory: true
  installerLanguages: [en_US, zh_CN]

# Signed when CSC_LINK and CSC_KEY_PASSWORD are set, and notarised when the three APPLE_ variables are.
mac:
  category: public.app-category.business
  hardenedRuntime: true
  entitlements: build/entitlements.mac.plist
  entitlementsInherit: build/entitlements.mac.plist
  notarize: true
  # The updater installs from the zip.
  target:
    - target: dmg
      arch: [arm64, x64]
    - target: zip
      arch: [arm64, x64]

linux:
  executableName: portolan-desktop
  category: Office
  maintainer: The Portolan contributors
  synopsis: A workstation for import and export trade data
  target: [AppImage, deb]
appImage:
  # Its menu entry would otherwise always turn the sandbox off.
  executableArgs: []
deb:
  # electron-builder's own list lacks the last two, without which Electron does not load.
  depends:
    [
      libgtk-3-0,
      libnotify4,
      libnss3,
      libxss1,
      libxtst6,
      xdg-utils,
      libatspi2.0-0,
      libuuid1,
      libsecret-1-0,
      libgbm1,
      libasound2t64 | libasound2,
    ]
  recommends: [gnome-keyring, fonts-noto-cjk]
