#!/usr/bin/env bash
# Usage: scripts/lint.sh [--build-dir DIR] [FILE...]
#
# Runs clang-format and clang-tidy on C++ files, shellcheck on scripts, and tsc, eslint and
# prettier on TypeScript: on those named, or on all. It also refuses import cycles in TypeScript.
#   --build-dir DIR   take compile commands from this configured build, and not from build-lint/
#
# A source file that has passed clang-tidy is not checked again until it, a header it includes, its
# flags or the linter changes. Those results are kept in ~/.cache/spoke/clang-tidy.
set -euo pipefail
# shellcheck source=scripts/setup.sh
source "$(dirname -- "${BASH_SOURCE[0]}")/setup.sh"

cache=${XDG_CACHE_HOME:-$HOME/.cache}/spoke/clang-tidy
PATH=$root/hub/web/node_modules/.bin:$PATH

install_linters() {
  local program
  install_packages git jq shellcheck
  install_packages "clang-format-$llvm" "clang-tidy-$llvm" "clang-tools-$llvm" || true
  for program in git jq shellcheck clang-{format,tidy,scan-deps}-"$llvm"; do
    has "$program" || die "$program is not on PATH. Linting needs git, jq, shellcheck and LLVM" \
      "$llvm. Debian 12 has them all; https://apt.llvm.org has LLVM $llvm for Ubuntu."
  done
}

# Everything that decides what clang-tidy says about one compile command, wherever the checkout is.
inputs_of() {
  local command=$1 rule files sums
  rule=$("clang-scan-deps-$llvm" -compilation-database <(printf '%s' "$command")) || return
  # shellcheck disable=SC2162  # The rule is in Make's form, with escaped spaces and line ends.
  read -a files <<<"${rule#*: }"
  sums=$(sha256sum -- "$root/.clang-tidy" "$root/scripts/lint.sh" "${files[@]}") || return
  printf '%s\n' "$tidy_version" "${command//"$root"/}" "${sums//"$root"/}"
}

tidy() {
  local file=$1 command key='' output
  if [[ $file == *.cpp ]]; then
    command=$(jq --arg file "$file" 'map(select(.file == $file))' "$build/compile_commands.json")
    if [[ $command == '[]' ]]; then
      say "Not in this build, so only its format is checked: ${file#"$root"/}"
      return 0
    fi
    key=$(set -o pipefail && inputs_of "$command" | sha256sum) || key=''
    [[ -n $key && -e $cache/${key%% *} ]] && return 0
  fi
  if ! output=$("clang-tidy-$llvm" --quiet -p "$build" "$file" 2>&1); then
    say "$output"
    return 1
  fi
  [[ -z $key ]] || touch "$cache/${key%% *}"
}

# Prints "IMPORTER IMPORTED" for each relative import, without the files' extensions.
typescript_imports() {
  local file imported
  git grep --untracked --only-matching -E 'from "\.[^"]*' -- '*.ts' '*.tsx' |
    while IFS=':"' read -r file _ imported; do
      echo "${file%.*} ${file%/*}/${imported%.js}"
    done | sed -E ':again; s#/\./#/#; s#[^/ .]+/\.\./##; t again'
}

check_typescript() {
  local project folders=(hub/web scripts/checks/campaign)
  for project in hub/web/{app,client}{,/test} scripts/checks/campaign; do
    tsc --noEmit --project "$project" || failed+=("tsc in $project")
  done
  eslint --config hub/web/eslint.config.js --max-warnings 0 "${folders[@]}" || failed+=(eslint)
  prettier --config hub/web/.prettierrc --ignore-path hub/web/.prettierignore --check \
    --log-level warn "${folders[@]}" ||
    failed+=("prettier (fix with prettier --config hub/web/.prettierrc --write FILE)")
  typescript_imports | tsort >/dev/null || failed+=("TypeScript files that import each other")
}

build=''
files=()
while (($# > 0)); do
  case $1 in
    -h | --help) usage && exit ;;
    --build-dir) build=$(realpath -e -- "${2:?--build-dir needs a directory}") && shift ;;
    *) files+=("$(realpath -e -- "$1")") ;;
  esac
  shift
done

install_linters
cd "$root"
named=${#files[@]}
if ((named == 0)); then
  listing=$(git ls-files --cached --others --exclude-standard -- '*.[ch]pp' '*.sh' '*.ts' '*.tsx' \
    '*.css' '*.mjs' .ci/run)
  while IFS= read -r file; do
    [[ ! -e $file ]] || files+=("$root/$file")
  done <<<"$listing"
fi

formatted=() tidied=() scripts=() typescript=() javascript=()
for file in "${files[@]}"; do
  case $file in
    *.cpp) formatted+=("$file") tidied+=("$file") ;;
    *.hpp)
      formatted+=("$file")
      # In a run over everything, headers are checked through the sources that include them.
      ((named == 0)) || tidied+=("$file")
      ;;
    *.sh | */.ci/run) scripts+=("$file") ;;
    "$root"/hub/web/*.css | "$root"/hub/web/*.ts | *.tsx | "$root"/scripts/*.ts) typescript+=("$file") ;;
    *.mjs) javascript+=("$file") ;;
  esac
done

failed=()
if ((${#scripts[@]} > 0)); then
  shellcheck --external-sources "${scripts[@]}" || failed+=(shellcheck)
fi
# Types cross files, so these are checked together.
if ((${#typescript[@]} > 0)); then
  install_web_tools
  check_typescript
fi
if ((${#javascript[@]} > 0)); then
  install_web_tools
  eslint --config hub/web/eslint.scripts.js --max-warnings 0 \
    "${javascript[@]}" || failed+=(eslint)
fi
if ((${#formatted[@]} > 0)); then
  "clang-format-$llvm" --dry-run --Werror "${formatted[@]}" ||
    failed+=("clang-format (fix with clang-format-$llvm -i FILE)")
fi
if ((${#tidied[@]} > 0)); then
  if [[ -z $build ]]; then
    build=$root/build-lint
    install_packages "${build_packages[@]}" "${test_packages[@]}"
    configure "$build" "clang++-$llvm" -DSPOKE_TESTS=ON -DCMAKE_DISABLE_PRECOMPILE_HEADERS=ON
  fi
  [[ -e $build/compile_commands.json ]] || die "$build is not a configured build"
  mkdir -p "$cache"
  tidy_version=$("clang-tidy-$llvm" --version | grep version)
  export root build cache llvm tidy_version
  export -f say inputs_of tidy
  # shellcheck disable=SC2016  # The inner shell expands it.
  printf '%s\0' "${tidied[@]}" | xargs -0 -n 1 -P "$jobs" bash -c 'tidy "$1"' tidy ||
    failed+=(clang-tidy)
fi
((${#failed[@]} == 0)) || die "failed: ${failed[*]}"
say "Lint passed: ${#formatted[@]} C++ files, ${#typescript[@]} TypeScript files, ${#scripts[@]} scripts."
