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

# All three native modules ship prebuilt for Node-API, which Electron keeps to.
npmRebuild: false
asarUnpack:
  - node_modules/{better-sqlite3,keytar}/**/*.node
  - node_modules/@duckdb/node-bindings-*/**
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
deb:
  recommends: [gnome-keyring, fonts-noto-cjk]
