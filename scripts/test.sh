#!/usr/bin/env bash
# Usage: scripts/test.sh [--werror] [--sanitize | --tsan] [--interop] [--openclaw] [--deploy]
#                        [--optimised] [CTEST_ARGS]
#
# Installs missing packages, builds in build-test/ and runs the tests labelled `core`, with a
# temporary PostgreSQL server for those that need one.
#   --werror     treat warnings as errors
#   --sanitize   build with AddressSanitizer and UndefinedBehaviorSanitizer
#   --tsan       build and run only the hub's tests, with ThreadSanitizer, in build-tsan/
#   --interop    also install the pinned agent CLIs from npm (1 GB) and run the tests labelled
#                `interop`, which drive them against a mock model
#   --openclaw   the same for the pinned OpenClaw gateway (800 MB) and the label `openclaw`
#   --deploy     also run the tests labelled `deploy`, which need pwsh, docker-compose and ntfy;
#                with micromamba on PATH, it gets them from conda-forge
#   --optimised  save time with the programs in build/bin, where sanitizers would show nothing new.
#                Run scripts/build.sh first; docs/contributing.md says which tests use them
#
# Other arguments go to ctest: `-R WebSocket` runs the tests with that in their name.
# CXX chooses the compiler (g++ by default), and CMAKE_BUILD_PARALLEL_LEVEL the number of jobs.
set -euo pipefail
# shellcheck source=scripts/setup.sh
source "$(dirname -- "${BASH_SOURCE[0]}")/setup.sh"

PATH=$PATH:$tools/usr/sbin:$tools/usr/bin:$tools/conda/bin

werror=OFF
sanitizers=''
labels=core
build=$root/build-test
part=''
optimised_bin=''
for_ctest=()
for argument in "$@"; do
  case $argument in
    -h | --help) usage && exit ;;
    --werror) werror=ON ;;
    --sanitize) sanitizers=address,undefined ;;
    --tsan)
      sanitizers=thread build=$root/build-tsan part=hub/
      # Their bounds on the hub's memory have no room for the sanitizer's shadow of that memory.
      for_ctest+=(--exclude-regex 'InBoundedMemory|OfARequestHasItsDefault|UnfinishedBodies')
      ;;
    --interop) labels+='|interop' ;;
    --openclaw) labels+='|openclaw' ;;
    --deploy) labels+='|deploy' ;;
    --optimised) optimised_bin=$root/build/bin ;;
    *) for_ctest+=("$argument") ;;
  esac
done

install_packages "${build_packages[@]}" "${run_packages[@]}" "${test_packages[@]}"
has chromium || install_packages chromium
has firefox-esr || has firefox || install_packages firefox-esr
install_web_tools
unpack_servers caddy nginx
[[ $labels != *deploy* ]] || install_deploy_tools
[[ $labels != *interop* ]] || install_agent_clis
[[ $labels != *openclaw* ]] || install_agents interop/openclaw node
# No optimisation and only line tables: compiling takes far longer than running the tests does.
configure "$build" "${CXX:-g++}" -DSPOKE_TESTS=ON -DSPOKE_UNITY=ON -DSPOKE_WERROR="$werror" \
  -DSPOKE_SANITIZE="$sanitizers" -DCMAKE_BUILD_TYPE=Debug -DCMAKE_CXX_FLAGS_DEBUG='-O0 -g1' \
  -DCMAKE_EXE_LINKER_FLAGS="$(fast_linker_flag)" -DSPOKE_OPTIMISED_BIN="$optimised_bin"
compile "$build" --target "${part}all"

export UBSAN_OPTIONS=${UBSAN_OPTIONS:-print_stacktrace=1}
# Tests spend part of their time waiting, so one more than there are cores runs at once.
exec "$root/scripts/with-postgres.sh" \
  ctest --test-dir "$build/$part" --parallel $((jobs + 1)) --output-on-failure --no-tests=error \
  --label-regex "^($labels)\$" ${for_ctest[@]+"${for_ctest[@]}"}
