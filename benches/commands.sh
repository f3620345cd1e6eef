#!/usr/bin/env bash
# benches/commands.sh BINARY [SEED]
# Times each command on a usual input and on a far larger one, all made from SEED.
# Prints the median wall time of RUNS runs (3), and the peak memory. Needs bash 5 and GNU time.
set -euo pipefail
pushpop=$(realpath "${1:?usage: benches/commands.sh BINARY [SEED]}")
seed=${2:-5001}
runs=${RUNS:-3}
gnu_time=$(type -P gtime time | head -n 1 || true)
: "${gnu_time:?GNU time is needed}"
folder=$(mktemp -d)
trap 'rm -r "$folder"' EXIT
cd "$folder"
export PUSHPOP_HOME=$folder/home LC_ALL=C

# measure EXIT_CODE LABEL ARGUMENTS...
measure() {
    local expected=$1 label=$2 began code
    shift 2
    for _ in $(seq "$runs"); do
        began=${EPOCHREALTIME/./} code=0
        "$gnu_time" -q -f %M -o memory "$pushpop" "$@" >/dev/null 2>errors || code=$?
        echo "$((${EPOCHREALTIME/./} - began)) $(<memory)"
        [ "$code" = "$expected" ] || { echo "$label: exit code $code: $(<errors)" >&2 && exit 1; }
    done | sort -n | awk -v label="$label" -v middle=$((runs / 2 + 1)) \
        'NR == middle { printf "| %-58s | %7.0f ms | %4.0f MiB |\n", label, $1 / 1000, $2 / 1024 }'
}

repeated() { awk -v count="$1" '{ text = text $0 "\n" } END { while (count--) printf "%s", text }'; }

measure 0 "--version" --version

"$pushpop" generate --difficulty easy --count 100 --seed "$seed" --solutions >100.sok
repeated 10 <100.sok >1000.sok
repeated 1000 <100.sok >100000.sok
for count in 100 100000; do
    measure 0 "check, $count levels" check $count.sok
    measure 0 "check --json, $count levels" check $count.sok --json
    measure 0 "convert --to ron, $count levels" convert $count.sok --to ron
    measure 0 "convert --to sok, $count levels" convert $count.sok --to sok
done
for count in 100 1000; do
    measure 0 "solve, $count easy levels" solve $count.sok
    measure 0 "rate, $count easy levels" rate $count.sok
done
for count in 1 10; do
    measure 0 "generate, $count medium" generate --count $count --seed "$seed"
done

echo '8#|#@b3-.#|#6-#|8#' >hall.xsb
measure 0 "verify, 100 moves" verify hall.xsb --solution '48(du)4r'
measure 0 "verify, 1000000 moves" verify hall.xsb --solution '499998(du)4r'
measure 0 "optimize, 100 moves" optimize hall.xsb --solution '48(du)4r'
measure 0 "optimize, 10000 moves" optimize hall.xsb --solution '4998(du)4r'

mkdir -p home/solved
for count in 100 10000; do
    for number in $(seq $count); do
        printf '(version: 1, data: (level: "%032x", title: "%s", by_pushes: "rR", by_moves: "rR"))' \
            "$number" "$number" >"home/solved/$number.ron"
    done
    measure 0 "progress, $count solved" progress
done

for size in 101x101 4097x4097; do
    measure 0 "maze generate, $size" maze generate --size $size --seed "$seed"
    "$pushpop" maze generate --size $size --seed "$seed" >maze.txt
    measure 0 "maze solve, $size" maze solve maze.txt
    measure 0 "maze solve --algorithm astar --json, $size" maze solve maze.txt --algorithm astar --json
    measure 0 "maze solve --trace, $size" maze solve maze.txt --trace
    sed 's/#/1,/g; s/[ SE]/0,/g' maze.txt >maze.csv
    measure 0 "maze solve, $size as 0 and 1" maze solve maze.csv
done
for size in 21x21 101x101; do
    "$pushpop" maze generate --size $size --seed "$seed" >maze.txt
    measure 0 "maze solve --show, $size" maze solve maze.txt --show
done

head -c 60000000 /dev/zero | tr '\0' '\n' >blank.txt
measure 2 "check, refusing 60 MB of empty lines" check blank.txt
measure 2 "maze solve, refusing the same" maze solve blank.txt
printf '###\n#@#\n###\n\n' | repeated 500001 >many.xsb
measure 2 "check, refusing 500001 faulty levels" check many.xsb
