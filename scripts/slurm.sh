#!/usr/bin/env bash
# Spreads training or a match over a Slurm cluster. docs/training.md has the details.
set -euo pipefail

usage() {
    cat >&2 <<'TEXT'
Usage: slurm.sh train FOLDER JOBS GAME ROUNDS GAMES_A_JOB [FLAGS OF self-play]
       slurm.sh match FOLDER JOBS FLAGS OF match
CARAVAN names the program, and CPUS the cores of a job (1). sbatch reads its own SBATCH_* variables.
TEXT
    exit 2
}

caravan=${CARAVAN:-caravan}
cpus=${CPUS:-1}

# Submits this script as a step of the work, to start when the step before has succeeded.
submit() {
    local step=$1 array=$2
    shift 2
    last=$(sbatch --parsable --job-name "caravan-$step" --cpus-per-task "$cpus" --requeue \
        --output "$folder/%x-%j.log" --open-mode append ${array:+--array "1-$array"} \
        ${last:+--dependency "afterok:$last" --kill-on-invalid-dep yes} "$0" "job-$step" "$folder" "$@")
    last=${last%%;*}
    echo "$step: job $last"
}

expect_counts() {
    for count in "$@"; do
        [[ $count =~ ^[1-9][0-9]*$ ]] || { echo "'$count' is not a count" >&2; usage; }
    done
}

[ $# -ge 2 ] || usage
step=$1 folder=$2 last=
shift 2
network=$folder/best.net

case $step in
train)
    [ $# -ge 4 ] || usage
    jobs=$1 game=$2 rounds=$3 games=$4
    shift 4
    expect_counts "$jobs" "$rounds" "$games"
    "$caravan" check "$game" >/dev/null
    mkdir -p "$folder"
    for round in $(seq "$rounds"); do
        [ ! -e "$folder/$round.fitted" ] || continue
        submit self-play "$jobs" "$game" "$round" --games "$games" "$@"
        submit fit "" "$game" "$round"
    done
    ;;
match)
    [ $# -ge 2 ] || usage
    expect_counts "$1"
    mkdir -p "$folder"
    submit match "$@"
    submit standings ""
    ;;
job-self-play)
    game=$1 round=$2
    shift 2
    [ ! -e "$network" ] || set -- "$@" --eval-file "$network"
    exec "$caravan" self-play --variant "$game" --threads "$cpus" --seed $((round << 32 | SLURM_ARRAY_TASK_ID)) \
        --out "$folder/$round-$SLURM_ARRAY_TASK_ID.games" "$@"
    ;;
job-fit)
    "$caravan" fit --variant "$1" --threads "$cpus" --out "$network" "$folder"/*.games
    touch "$folder/$2.fitted"
    ;;
job-match)
    exec "$caravan" match "$@" -concurrency "$cpus" -srand "$SLURM_ARRAY_TASK_ID" \
        -pgnout "$folder/$SLURM_ARRAY_TASK_ID.pgn" -resume
    ;;
job-standings)
    "$caravan" standings "$folder"/*.pgn >"$folder/standings.txt"
    ;;
*)
    usage
    ;;
esac
