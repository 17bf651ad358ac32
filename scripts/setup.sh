# shellcheck shell=bash disable=SC2034
# Sourced by the other scripts: installs packages, and configures and builds with CMake.

root=$(cd -- "$(dirname -- "${BASH_SOURCE[0]}")/.." && pwd -P)
jobs=${CMAKE_BUILD_PARALLEL_LEVEL:-$(getconf _NPROCESSORS_ONLN)}
programs=(spoke spoke-hub)

# Each LLVM release formats and warns differently, so everyone lints with this one.
llvm=22

say() {
  printf '%s\n' "$*" >&2
}

die() {
  say "${0##*/}: $*"
  exit 1
}

# Prints the comment at the top of the running script.
usage() {
  sed -n '2,/^[^#]/s/^# \{0,1\}//p' "$0"
}

wrong_usage() {
  say "${0##*/}: unknown argument: $1"
  usage >&2
  exit 2
}

is_on_path() {
  [[ :$PATH: == *:"$1":* || :$PATH: == *:"$1"/:* ]]
}

has() {
  command -v "$1" >/dev/null
}

as_root() {
  if ((EUID == 0)); then
    "$@"
  elif has sudo; then
    sudo "$@"
  else
    die "there is no sudo here; as root, run: $*"
  fi
}

is_installed() {
  [[ $(dpkg-query --show --showformat='${db:Status-Status}\n' "$1" 2>/dev/null) == installed* ]]
}

# Installs those of the Debian packages that are missing. Without apt it does nothing.
install_packages() {
  has apt-get || return 0
  local package missing=()
  for package in "$@"; do
    is_installed "$package" || missing+=("$package")
  done
  ((${#missing[@]} > 0)) || return 0
  say "Installing packages: ${missing[*]}"
  # One broken third-party source fails the update, but need not stop the installation.
  as_root apt-get update -qq >&2 || say "apt could not refresh every source; trying anyway."
  as_root env DEBIAN_FRONTEND=noninteractive apt-get install -qq -y --no-install-recommends \
    -o DPkg::Lock::Timeout=300 "${missing[@]}" >&2
}

build_packages=(
  ca-certificates cmake g++ libcctz-dev libcli11-dev libcurl4-openssl-dev libexpected-dev libfmt-dev
  libjemalloc-dev libmd4c-dev libmd4c-html0-dev libpq-dev libqrcodegencpp-dev libspdlog-dev
  libsqlite3-dev libssl-dev libtomlplusplus-dev libutfcpp-dev libyaml-cpp-dev ninja-build
  nlohmann-json3-dev pkg-config xz-utils
)
# Debian 12's unversioned Boost is 1.74, which is too old.
if grep -qs 'CODENAME=bookworm' /etc/os-release; then
  build_packages+=(libboost1.81-dev libboost-url1.81-dev)
else
  build_packages+=(libboost-dev libboost-url-dev)
fi

run_packages=(bubblewrap git socat tzdata) # For isolated runs, and for schedules.
test_packages=(curl libgmock-dev libgtest-dev libsimdjson-dev mold openssl sqlite3)
test_packages+=(fish libxml2-utils systemd zsh) # They read Spoke's services and completion scripts.
test_packages+=(iproute2 jq) # For the partition test.
test_packages+=(e2fsprogs xfsprogs) # For the fault campaign's disks.
test_packages+=(tmux) # It holds the agent CLIs' terminals open.
lint_packages=("clang-format-$llvm" "clang-tidy-$llvm" "clang-tools-$llvm" jq shellcheck)
packaging_packages=(dpkg-dev file)

needs="Spoke needs a C++20 compiler, CMake 3.25, Ninja and pkg-config, and these with their headers:
  Boost 1.81 with Boost.URL, cctz, CLI11, libcurl, fmt, md4c, nlohmann-json, OpenSSL 3, qrcodegen (C++),
  libpq 14, spdlog, SQLite, tl-expected, toml++, utfcpp and yaml-cpp.
Isolated runs need git and, on Linux, bubblewrap and socat.
The hub's web app needs Node.js 18.18 or later, with npm.
The tests also need GoogleTest with GoogleMock, simdjson, a PostgreSQL server, and the chromium, firefox,
  curl, openssl and sqlite3 programs."

# The web app's libraries and the TypeScript tools, at the versions in the lock file.
install_web_tools() {
  has npm || install_packages npm
  has cmake || install_packages cmake
  cmake -P "$root/hub/web/install.cmake" >&2
}

tools=$root/build-test/tools

# Unpacked and not installed, because installing one starts it as a service.
unpack_servers() (
  for server in "$@"; do
    ! has "$server" || continue
    has apt-get || die "$server is not on PATH"
    mkdir -p "$tools" && cd "$tools" || exit
    say "Unpacking $server in $tools"
    apt-get download -qq "$server" 2>/dev/null ||
      { as_root apt-get update -qq && apt-get download -qq "$server"; } >&2
    dpkg-deb --extract "$server"_*.deb .
    rm -- "$server"_*.deb
  done
)

# The system's own archives, as lines of sources.list without their first word.
apt_archives() {
  # shellcheck disable=SC2016  # apt expands these.
  apt-get indextargets --format '$(ORIGIN): $(REPO_URI) $(RELEASE) $(COMPONENT)' |
    sed -nE 's/^(Debian|Ubuntu): //p' | sort -u
}

# enter_private_apt TYPE [APT_OPTION...], in a subshell, goes to a temporary directory. There
# "${apt[@]}" has lists of that type, and leaves the system's as they are.
enter_private_apt() {
  private=$(mktemp -d) && cd "$private" || exit
  trap 'rm -rf -- "$private"' EXIT
  mkdir -p lists/partial archives/partial && touch status
  [[ -n $(apt_archives) ]] || as_root apt-get update -qq >&2
  apt_archives | sed "s/^/$1 /" >sources.list
  apt=(apt-get -qq -o "Dir::Etc::SourceList=$PWD/sources.list" -o Dir::Etc::SourceParts=-
    -o "Dir::State::Lists=$PWD/lists" -o "Dir::State::Status=$PWD/status" -o "Dir::Cache=$PWD"
    -o APT::Sandbox::User=root "${@:2}")
  "${apt[@]}" update >&2 || exit
}

# unpack_sources PACKAGE... puts the upstream source of each installed package in build/sources.
unpack_sources() (
  has apt-get || exit
  for package in "$@"; do
    to=$root/build/sources/$package
    read -r name version < <(dpkg-query --show --showformat='${source:Package} ${Version}\n' "$package")
    [[ $(cat "$to.version" 2>/dev/null) != "$version" ]] || continue
    say "Fetching the source of $name"
    [[ -n ${private:-} ]] || enter_private_apt deb-src
    rm -rf -- "$to" && mkdir -p -- "$to" || exit
    "${apt[@]}" source --download-only --tar-only "$name" >/dev/null &&
      tar --extract --file "$name"_*.orig.tar.?z --directory "$to" --strip-components 1 || exit
    echo "$version" >"$to.version"
  done
)

can_cross_compile() {
  grep -qs 'CODENAME=bookworm' /etc/os-release && [[ $(uname -m) == x86_64 ]]
}

optimised=(-DSPOKE_TESTS=OFF -DCMAKE_BUILD_TYPE=Release -DCMAKE_CXX_FLAGS_RELEASE='-O2 -DNDEBUG'
  -DSPOKE_UNITY=ON)

# configure DIRECTORY COMPILER [CMAKE_OPTION...]
configure() {
  local directory=$1 compiler output
  if ! compiler=$(command -v "$2") || ! has cmake || ! has ninja; then
    die "$2, cmake or ninja is missing. $needs"
  fi
  shift 2
  # Given another compiler, CMake starts afresh and forgets the options that came with it.
  if [[ $(cat "$directory/compiler" 2>/dev/null) != "$compiler" ]]; then
    set -- --fresh "$@"
  fi
  if ! output=$(cmake -S "$root" -B "$directory" -G Ninja -DCMAKE_CXX_COMPILER="$compiler" "$@" 2>&1); then
    say "$output"
    die "CMake could not configure the build. $needs"
  fi
  printf '%s\n' "$compiler" >"$directory/compiler"
}

# configure_release [CMAKE_OPTION...] configures build/, with static libraries where apt has them.
configure_release() {
  local static=-DCMAKE_PROJECT_spoke_INCLUDE=$root/scripts/portable/static.cmake
  if ! unpack_sources libfmt-dev libmd4c-dev; then
    say "Without apt's sources of fmt and md4c, spoke will need this system's shared libraries."
    static=-UCMAKE_PROJECT_spoke_INCLUDE
  fi
  configure "$root/build" "${CXX:-g++}" "${optimised[@]}" "$static" "$@"
}

# Every test program links the same large libraries, which mold does many times faster.
fast_linker_flag() {
  if has ld.mold; then echo -fuse-ld=mold; fi
}

# compile DIRECTORY [CMAKE_OPTION...]
compile() {
  cmake --build "$@" --parallel "$jobs" >&2
}

# install_agents DIR PACKAGE... runs only those packages' install scripts; the others' would compile
# optional extras. Each DIR brings its own Node.js, because Debian 12's is too old for them.
install_agents() (
  cd "$root/node/providers/$1" || exit
  shift
  cmp -s package.json node_modules/installed.json && return
  has npm || install_packages npm
  has npm || die "installing the agents needs npm"
  say "Installing the agent CLIs in $PWD"
  npm install --no-package-lock --ignore-scripts --no-audit --no-fund --loglevel=error >&2
  npm rebuild --no-package-lock --loglevel=error "$@" >&2
  cp package.json node_modules/installed.json
)

install_deploy_tools() {
  has pwsh && has docker-compose && has ntfy && return
  has micromamba || die "This needs pwsh (PowerShell 7), docker-compose (2.20 or later) and" \
    "ntfy on PATH. Install them, or install micromamba and this script gets them from conda-forge."
  say "Installing pwsh, docker-compose and ntfy in $tools/conda"
  micromamba create --quiet --yes --prefix "$tools/conda" --override-channels \
    --channel conda-forge powershell=7 docker-compose=5 ntfy=2 >&2
}

install_agent_clis() {
  install_agents interop node @anthropic-ai/claude-code opencode-ai
}
