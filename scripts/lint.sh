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
  install_packages "${lint_packages[@]}" || true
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

# tidy UNIT FILE checks the file with the flags of UNIT, an entry of compile_commands.json.
tidy() {
  local unit=$1 file=$2 command key output database status=0
  command=$(jq --arg unit "$unit" --arg file "$file" \
    'map(select(.file == $unit) | .file = $file | .command |= (split($unit) | join($file)))' \
    "$build/compile_commands.json")
  key=$(set -o pipefail && inputs_of "$command" | sha256sum) || key=''
  [[ -n $key && -e $cache/${key%% *} ]] && return 0
  database=$(mktemp -d)
  printf '%s' "$command" >"$database/compile_commands.json"
  output=$("clang-tidy-$llvm" --quiet --config-file .clang-tidy -p "$database" "$file" 2>&1) ||
    status=1
  rm -r -- "$database"
  ((status == 0)) || { say "$output" && return 1; }
  [[ -z $key ]] || touch "$cache/${key%% *}"
}

# A unit is one source file, or a group of them that scripts/unity.cmake made.
sources_in() {
  if [[ $1 == */Unity/* ]]; then sed -n 's/^#include "\(.*\)"$/\1/p' "$1"; else echo "$1"; fi
}

# Most of clang-tidy's time on one file goes on its headers, so a group is checked as one text.
# Some checks look only at the main file, so the sources are pasted in and not included. If that
# fails, each is checked alone, which gives the right file and line.
tidy_unit() {
  local unit=$1 sources file status=0
  mapfile -t sources < <(sources_in "$unit")
  if ((${#sources[@]} > 1)); then
    # The #undef makes readability-duplicate-include forget the previous file's includes.
    for file in "${sources[@]}"; do
      cat -- "$file" && echo '#undef SPOKE_NEXT_FILE'
    done >"${unit%.*}.pasted.cpp"
    tidy "$unit" "${unit%.*}.pasted.cpp" 2>/dev/null && return
  fi
  for file in "${sources[@]}"; do
    tidy "$unit" "$file" || status=1
  done
  return "$status"
}

# In a group, clang-tidy would take one file's use of a name as a use of another's declaration.
check_usings_are_used() {
  awk 'function report(name) {
         for (name in declared) if (uses[name] < 2) { print declared[name] " is unused"; bad = 1 }
         split("", declared); split("", uses)
       }
       FNR == 1 { report() }
       { sub(/(^| )\/\/ .*/, ""); count = split($0, words, /[^A-Za-z0-9_]+/)
         for (i = 1; i <= count; ++i) ++uses[words[i]] }
       /^using [A-Za-z0-9_:]+;$/ { declared[words[count - 1]] = FILENAME ": " $0 }
       /^namespace [a-z_]+ = / { declared[$2] = FILENAME ": " $0; uses[$2] = 1 }
       END { report(); exit bad }' "$@" >&2
}

# Prints "UNIT FILE", with a tab between, for each source file of the build.
list_sources() {
  local unit file
  jq --raw-output '.[].file' "$build/compile_commands.json" | while IFS= read -r unit; do
    sources_in "$unit" | while IFS= read -r file; do
      [[ $file == "$build"/* ]] || printf '%s\t%s\n' "$unit" "$file"
    done
  done
}

# A header takes the flags of the first source in its folder.
tidy_named() {
  local file=$1 unit
  unit=$(list_sources | awk -F '\t' -v file="$file" -v folder="${file%/*}/" \
    '!found && ($2 == file || (file ~ /hpp$/ && index($2, folder) == 1)) { print $1; found = 1 }')
  [[ -z $unit ]] || { tidy "$unit" "$file"; return; }
  say "Not in this build, so only its format is checked: ${file#"$root"/}"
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
    configure "$build" "clang++-$llvm" -DSPOKE_TESTS=ON -DSPOKE_UNITY=ON \
      -DCMAKE_DISABLE_PRECOMPILE_HEADERS=ON
  fi
  [[ -e $build/compile_commands.json ]] || die "$build is not a configured build"
  mkdir -p "$cache"
  tidy_version=$("clang-tidy-$llvm" --version | grep version)
  export root build cache llvm tidy_version
  export -f say inputs_of tidy sources_in tidy_unit list_sources tidy_named
  check_usings_are_used "${tidied[@]}" || failed+=("unused declarations")
  check=tidy_named
  if ((named == 0)); then
    check=tidy_unit
    # clang-tidy takes whatever is in a precompiled header for a system header, and skips it.
    "clang-tidy-$llvm" --quiet shared/precompiled.hpp -- -std=c++20 -I"$root" ||
      failed+=("clang-tidy, on the precompiled headers")
    mapfile -t tidied < <(list_sources | cut -f 1 | sort -u)
  fi
  # shellcheck disable=SC2016  # The inner shell expands it.
  printf '%s\0' "${tidied[@]}" | xargs -0 -n 1 -P "$jobs" bash -c '"$0" "$1"' "$check" ||
    failed+=(clang-tidy)
fi
((${#failed[@]} == 0)) || die "failed: ${failed[*]}"
say "Lint passed: ${#formatted[@]} C++ files, ${#typescript[@]} TypeScript files, ${#scripts[@]} scripts."
