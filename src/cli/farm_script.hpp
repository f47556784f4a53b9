#pragma once

#include <string_view>

namespace balmer::cli {

/// The batch script of every task. All that varies comes as arguments, so no name is ever part of
/// its text.
inline constexpr std::string_view farm_task_script = R"script(#!/bin/bash
# Written by `balmer farm`. Runs one line of a list of tasks.
program=$1 list=$2 first_line=$3 retries=$4

field() { squeue --noheader --states=all --jobs="$job" --format="$1"; }

# Slurm itself requeues a task that it preempts, but not one that runs out of time.
on_stop() {
    kill -TERM "$child" 2>/dev/null
    if [[ $(field %r) == TimeLimit ]] && ((${SLURM_RESTART_COUNT-0} < retries)); then
        scontrol requeue "$job"
    fi
    was_signalled=1
}

attempt() {
    "$program" "$1" --threads="$SLURM_CPUS_ON_NODE" "${@:2}" &
    child=$!
    # A trap cuts `wait` short, while the child is still writing its checkpoint.
    while was_signalled=; wait "$child"; status=$?; [[ $was_signalled ]]; do :; done
    child=
}

run() {
    for ((tries = 0; ; ++tries)); do
        attempt "$@"
        # A wrong call, bad input or a missing program would only fail again.
        case $status in 0 | 2 | 3 | 126 | 127) break ;; esac
        # A controller that does not answer is no reason to give up.
        state=$(field %T) || state=RUNNING
        [[ $state == RUNNING ]] || exit "$status"
        ((tries < retries)) || break
        echo "balmer: status $status, so trying again" >&2
        sleep $((10 * tries))
    done
    ((status == 0)) || failure=$status
}

job=${SLURM_ARRAY_JOB_ID-$SLURM_JOB_ID}${SLURM_ARRAY_TASK_ID:+_$SLURM_ARRAY_TASK_ID}
trap on_stop TERM INT HUP
trap 'kill -USR1 "$child"; was_signalled=1' USR1
task=$(sed -n "$((first_line + ${SLURM_ARRAY_TASK_ID-0}))p" <"$list") || exit 3
eval "$task"
exit "${failure-0}"
)script";

}  // namespace balmer::cli
