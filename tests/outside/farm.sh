#!/usr/bin/env bash
# Renders through a real Slurm of one node, which listens on loopback alone and lives as long as this test.
# shellcheck source=tests/outside/common.sh
source "$(dirname "$0")/common.sh"
PATH=$PATH:/usr/sbin
command -v slurmctld >/dev/null || { echo "Slurm is not installed" && exit 77; }

start_slurm() {
  local port
  port=$(python3 -c 'import socket; print(*(s.getsockname()[1] for s in [socket.create_server(("127.0.0.1", 0)) for _ in "ab"]))')
  mkdir slurm && chmod 755 . slurm
  export SLURM_CONF=$scratch/slurm/slurm.conf
  cat >"$SLURM_CONF" <<END
ClusterName=test
SlurmctldHost=$(hostname -s)(127.0.0.1)
SlurmctldPort=${port% *}
SlurmdPort=${port#* }
CommunicationParameters=NoCtldInAddrAny,NoInAddrAny
SlurmUser=$(id -un)
SlurmdUser=$(id -un)
AuthInfo=socket=$scratch/slurm/munge
StateSaveLocation=$scratch/slurm/state
SlurmdSpoolDir=$scratch/slurm/spool
SlurmctldPidFile=$scratch/slurm/slurmctld.pid
SlurmdPidFile=$scratch/slurm/slurmd.pid
TaskProlog=$scratch/slurm/prolog
ProctrackType=proctrack/linuxproc
SelectType=select/cons_tres
SelectTypeParameters=CR_CPU
SchedulerParameters=batch_sched_delay=0,sched_interval=1
SlurmdParameters=config_overrides
MailProg=/bin/true
NodeName=node NodeHostname=$(hostname -s) NodeAddr=127.0.0.1 CPUs=2
PartitionName=all Nodes=node Default=YES
END
  # While there is a file for a task, that task finds no library. One that is named .once then goes.
  cat >slurm/prolog <<END
#!/bin/sh
broken=$scratch/slurm/broken.\$SLURM_ARRAY_TASK_ID
if [ -e "\$broken" ] || rm "\$broken.once" 2>/dev/null; then echo export BACKLOT_LIBRARY=/nowhere; fi
END
  chmod +x slurm/prolog
  mungekey --create --keyfile "$scratch/slurm/key"
  trap 'kill $(jobs -p); wait; rm -rf "$scratch"' EXIT
  munged --foreground --force --socket "$scratch/slurm/munge" --key-file "$scratch/slurm/key" \
    --pid-file "$scratch/slurm/munged.pid" --seed-file "$scratch/slurm/seed" &>slurm/munged.log &
  soon test -S slurm/munge
  slurmctld -D &>slurm/slurmctld.log &
  slurmd -D -N node &>slurm/slurmd.log &
  soon node_is idle
}
node_is() { [[ $(sinfo --noheader --format=%T 2>/dev/null) == "$1" ]]; }
queue_is_empty() { [[ -z $(squeue --noheader) ]]; }
is_running() { [[ -n $(squeue --noheader --states=RUNNING) ]]; }
start_slurm

# shellcheck disable=SC2016
project='my show $(touch oops)'
backlot init "$project" >/dev/null
backlot -C "$project" set build "a study" --name study >/dev/null
backlot -C "$project" film new tour --set study --seconds 1 >/dev/null
cp -r "$project" local
render=(film render tour --master --size 64x36 --samples 4)
farm=(-C "$project" "${render[@]}" --farm slurm --chunk 8)

echo "A video, one of whose ranges fails once, is the one that is rendered here"
touch slurm/broken.1.once
says '.data | .frames == 24 and .farm == {ranges: 3, resubmitted: 1}' "${farm[@]}" -o farmed.mp4
backlot -C local "${render[@]}" -o local.mp4 >/dev/null
cmp farmed.mp4 local.mp4
cmp farmed-share.mp4 local-share.mp4

echo "So are frames in a folder, which the farm draws anew"
rm -r "$project/.cache"
says '.data.drawn == 24 and .data.folder == "farmed"' "${farm[@]}" -o farmed --cpus 2
backlot -C local "${render[@]}" -o here >/dev/null
diff -r farmed here
[[ -z $(ls "$project/.cache/farm") && -z $(find . -name oops) ]] || fail "it left something behind"

echo "A range that always fails is named, with its cause"
touch slurm/broken.2
says '.error | .code == "farm.failed" and (.message | test("frames 16:23 failed 3 times: no style"))' "${farm[@]}" -o never.mp4
[[ ! -e never.mp4 ]] || fail "there is a video"
rm -r slurm/broken.2 "$project/.cache/farm"

echo "An interruption cancels every job"
long=(--json -C "$project" film render tour --master --samples 4096 --farm slurm --chunk 4 -o never.mp4)
"$BACKLOT" "${long[@]}" >answer &
soon is_running
kill $! && ! wait $!
jq -e '.error.code == "interrupted"' answer
soon queue_is_empty

echo "Jobs that someone cancels in Slurm are not submitted again"
"$BACKLOT" "${long[@]}" >answer &
soon is_running
scancel --partition=all && ! wait $!
jq -e '.error.code == "farm.cancelled"' answer
soon queue_is_empty

echo "Slurm's refusal is passed on"
SBATCH_PARTITION=none says '.error | .code == "farm.refused" and (.message | test("partition"))' "${farm[@]}"
[[ -z $(ls "$project/.cache/farm") ]] || fail "it left something behind"
