#!/bin/bash
# The release's examples compile against today's headers, and its own tests, examples and tools, as
# it built them, pass on today's libraries.
# shellcheck disable=SC2154,SC2317
. "$here/common.sh"

# Tests of the release's source tree or of its own build, which run none of today's code.
NOT_OF_THE_LIBRARY='^tests/(project/.*|hardening/complete|examples/tutorial)\.sh$'

compile_examples() {
    local status=0
    for example in $(dirname "$source"/examples/*/*.c | sort -u); do
        $COMPILE -Wall -Wextra -Werror -Wno-missing-field-initializers -Wno-format-truncation \
            -Wno-deprecated-declarations -I"$new/include" "$example"/*.c -o example \
            -L"$new/lib" -ltern-sdl -ltern -lm 2>errors && continue
        head -n 10 errors
        echo "The released example ${example##*/} does not build against today's headers."
        status=1
    done
    return $status
}

# Libtool hides each program behind a script that loads the libraries beside it. This lays out a
# build folder with the programs themselves.
unwrap_programs() {
    local programs
    programs=$(cd "$source" && find . -path '*/.libs/*' -type f -executable ! -name 'lib*')
    for program in $programs; do
        install -D "$source/$program" "build/${program/.libs\//}"
        require_libraries "$new" "build/${program/.libs\//}"
    done
}

# Usage: run_test TEST
# Writes a line of "pass NAME" or "fail NAME CAUSE" for each test in it.
run_test() {
    local name=$release/${1#tests/} log=$PWD/logs/${1//\//-} status=0
    local command=("$PWD/build/$1")
    [[ $1 != *.sh ]] || command=(sh "$source/$1")
    # The data is the release's own, where its tests expect to find it.
    LD_LIBRARY_PATH=$new/lib TERN_DATA_PATH=$source CK_XML_LOG_FILE_NAME=$log.xml \
        top_srcdir=$source top_builddir=$PWD/build CC=gcc \
        timeout -s KILL 600 "${command[@]}" >"$log.log" 2>&1 || status=$?

    touch "$log.xml"
    awk -v program="$name" -F '[<>]' '
        $2 == "title" { file = $3 }
        $2 ~ /^test / { passed = $2 ~ /success/ }
        $2 == "id" { test = $3 }
        $2 == "message" {
            gsub(/&(apos|quot);/, "\"", $3)
            print passed ? "pass" : "fail", program "/" file "/" test, $3
        }
    ' "$log.xml" >"$log.results"
    # A script is one test, and so is a program that ends with no account of why it failed.
    if [[ $1 == *.sh && $status -eq 0 ]]; then
        echo "pass $name"
    elif ! grep -q '^fail' "$log.results" || ! grep -q '</testsuites>' "$log.xml"; then
        [[ $status -eq 0 && -s $log.results ]] ||
            echo "fail $name status $status: $(tail -n 3 "$log.log" | tr '\n' ' ')"
    fi >>"$log.results"
}

run_tests() {
    mkdir logs
    # shellcheck disable=SC2016
    make -s -C "$source" --eval 'list-tests: ; @printf "%s\n" $(TESTS)' list-tests |
        grep -vE "$NOT_OF_THE_LIBRARY" | sort -r >tests
    export -f run_test
    xargs -n 1 -P $JOBS bash -c 'run_test "$0"' <tests
}

# A test that runs several times has failed if any run did.
judge() {
    entries "$here/excuses" | awk -v release="$release/" '
        FILENAME == "-" { if (index($1, release) == 1) excused[$1]; next }
        { ran[$2] }
        $1 == "pass" { passed++; next }
        $2 in excused { needed[$2]; pardoned++; next }
        ++failed <= 20 { print substr($0, 1, 300) }
        END {
            for (name in excused)
                if (!(name in needed)) {
                    print "The excuse for " name " must go: " \
                        (name in ran ? "it passes." : "there is no such test.")
                    stale++
                }
            print passed + 0 " passed, " failed + 0 " failed, " pardoned + 0 " excused"
            exit failed || stale || !passed
        }' - logs/*.results
}

status=0
compile_examples || status=1
unwrap_programs
run_tests
judge || status=1
exit $status
