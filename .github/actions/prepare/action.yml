name: Prepare
description: Node 24, and on Linux the servers and the display that the tests use.
runs:
  using: composite
  steps:
    - uses: actions/setup-node@v4
      with:
        node-version: 24
        cache: npm
    # Ubuntu keeps the namespaces that Chromium's sandbox needs from programs without an AppArmor profile.
    - if: runner.os == 'Linux'
      shell: bash
      run: |
        sudo apt-get update
        sudo apt-get install -y redis-server nginx apache2-bin tinyproxy-bin xvfb
        sudo sysctl -w kernel.apparmor_restrict_unprivileged_userns=0
