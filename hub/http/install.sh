#!/bin/sh
# Installs ~/.local/bin/spoke from a Spoke hub, which you thereby trust. Any arguments, such as
# LINK --name ben, go to `spoke join`.
#
# The shell reads up to the last brace before it runs anything, so a script that is cut short does
# nothing.
{
  set -eu

  address='@ADDRESS@'
  pins='@PINS@'
  programs='
@PROGRAMS@'

  die() {
    printf '%s\n' "$@" >&2
    exit 1
  }

  this_platform() {
    printf '%s-%s\n' "$(uname -s)" "$(uname -m)" | tr '[:upper:]' '[:lower:]' |
      sed 's/^darwin-/macos-/; s/-aarch64$/-arm64/; s/-amd64$/-x86_64/'
  }

  how_to_build() {
    printf '%s\n' "To build it, get Spoke's source from the hub's admin, and run there:" \
      '  scripts/install.sh --prefix ~/.local    # for macOS and Windows, see docs/platforms.md' \
      '  spoke join LINK'
  }

  # The server has to hold the hub's own key, or else a certificate from a trusted authority.
  download() {
    set -- --fail --silent --show-error --globoff --connect-timeout 30 --speed-time 60 --retry 3 \
      --output "$2" "$address/install/$1"
    key_differs=90
    problem=$(curl --insecure --pinnedpubkey "$pins" "$@" 2>&1) ||
      { [ $? -eq $key_differs ] && problem=$(curl "$@" 2>&1); }
  }

  sha256_of() {
    if command -v sha256sum >/dev/null; then sha256sum; else shasum -a 256; fi <"$1" | cut -c 1-64
  }

  install_spoke() {
    platform=$(this_platform)
    read -r _ file sha256 <<END
$(printf '%s' "$programs" | grep -F "$platform " | head -n 1)
END
    [ -n "$file" ] || die "This hub has no spoke for $platform." "$(how_to_build)"
    [ ! -d "$bin/spoke" ] || die "$bin/spoke is a directory, so nothing was installed."

    # Beside its place, so that it gets there in one step.
    mkdir -p "$bin"
    work=$(mktemp -d "$bin/.spoke.XXXXXX")
    trap 'rm -rf "$work"' EXIT
    trap 'exit 1' HUP INT TERM
    download "$file" "$work/$file" || die "$problem" "The download failed, so nothing was installed."
    [ "$(sha256_of "$work/$file")" = "$sha256" ] ||
      die "The download has the wrong SHA-256, so nothing was installed."
    [ "$file" = spoke ] || gzip -dc <"$work/$file" >"$work/spoke"
    chmod 755 "$work/spoke"
    version=$("$work/spoke" --version </dev/null) ||
      die "The hub's spoke does not run here, so nothing was installed." \
        "On Linux it needs glibc, OpenSSL 3 and libcurl (libssl3 and libcurl4)." "$(how_to_build)"
    mv -f "$work/spoke" "$bin/spoke"
    rm -r "$work"
    printf 'Installed %s as %s.\n' "$version" "$bin/spoke" >&2
  }

  bin=${HOME:?}/.local/bin
  install_spoke
  # shellcheck disable=SC2016  # For the reader's shell to expand.
  [ "$(command -v spoke)" = "$bin/spoke" ] ||
    echo 'To run it by name: export PATH="$HOME/.local/bin:$PATH"' >&2
  [ $# -gt 0 ] || exit 0

  # Stdin is this script, and `spoke join` may have a question for the terminal.
  keyboard=/dev/null
  if [ -t 2 ] && (: </dev/tty) 2>/dev/null; then keyboard=/dev/tty; fi
  exec "$bin/spoke" join "$@" <"$keyboard"
}
