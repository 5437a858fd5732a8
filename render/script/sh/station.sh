# This part runs where you start the script. Each round has three steps, and each step calls every host of the round once:
# "prepare" starts the servers and traces the paths, "send" runs the tests, and "stop" ends whatever still runs.

LC_ALL=C
export LC_ALL

say() {
  format=$1
  shift
  # shellcheck disable=SC2059 # the format is one of the texts above
  printf "$format\n" "$@"
}

refuse() {
  say "$@" >&2
  exit 2
}

# quote makes one shell word of its input.
quote() {
  printf "'%s'" "$(sed "s/'/'\\\\''/g")"
}

setting() {
  printf '%s=%s\n' "$1" "$(printf '%s' "$2" | quote)"
}

# open_results starts a run, or goes on with the one in the folder.
open_results() {
  mkdir -p "$results" || exit 2
  if [ -f "$work/pid" ] && kill -0 "$(cat "$work/pid")" 2>/dev/null; then
    refuse "$text_busy" "$results" "$(cat "$work/pid")"
  fi
  if [ -f "$results/.run" ]; then
    read -r started_by run attempt <"$results/.run"
    [ "$started_by" = "$checksum" ] || refuse "$text_other_script" "$results"
  else
    [ -z "$(ls "$results")" ] || refuse "$text_other_script" "$results"
    run=$(date -u +%Y%m%dT%H%M%SZ)-$$ attempt=0
  fi
  attempt=$((attempt + 1))
  rm -rf "$work"
  mkdir "$work" "$work/missed" "$work/round" || exit 2
  echo $$ >"$work/pid"
  echo "$checksum $run $attempt" >"$results/.run"
}

# round reads one round of the schedule. Its file lists every test from the start, so that one that never ran is reported.
round() {
  cat >"$work/$1.tests"
  [ -f "$results/round-$1.txt" ] || save_round "$1"
}

# unfinished prints the tests of a round that have no exit status yet.
unfinished() {
  awk -F '\t' '
    part == "results" && $1 == "@test" { test = $2 }
    part == "results" && $1 == "@exit" { finished[test] = 1 }
    part == "tests" && !($1 in finished)
  ' part=results "$results/round-$1.txt" part=tests "$work/$1.tests"
}

# save_round adds what the hosts told to a round's file. A test that has run is never replaced.
save_round() {
  file=$results/round-$1.txt earlier=/dev/null
  [ ! -f "$file" ] || earlier=$file
  cat "$work/round/"*.told 2>/dev/null | awk -F '\t' -v OFS='\t' -v tool="$tool" -v run="$run" -v round="$1.$attempt" \
    -v count="$(wc -l <"$work/$1.tests")" '
    function section(name) { if (($1, name) in told) printf "@%s\n%s", name, told[$1, name] }
    BEGIN { print "railcheck-round/1", tool, run, count + 0 }
    part == "earlier" && $1 == "@test" { test = $2 }
    part == "earlier" && FNR > 1 { record[test] = record[test] $0 "\n" }
    part == "earlier" && $1 == "@exit" { finished[test] = 1 }
    part == "told" { text = substr($0, length($1 $2) + 3); sub(/^@/, " @", text); told[$1, $2] = told[$1, $2] text "\n" }
    part == "tests" && ($1 in finished) { printf "%s", record[$1] }
    part == "tests" && !($1 in finished) {
      print "@test", $1, round, $2, $3, $4, $5
      section("trace"); section("latency"); section("output"); section("server"); section("problem")
      if (($1, "exit") in told) print "@exit", told[$1, "exit"] + 0; else print "@not-run"
    }
  ' part=earlier "$earlier" part=told - part=tests "$work/$1.tests" >"$work/saved" && mv "$work/saved" "$file" || exit 2
}

# plan_step writes the calls that each host makes in a step, into a file named by the host's number.
plan_step() {
  rm -f "$work/round/"*.calls
  cat "$work/round/"*.told 2>/dev/null | (cd "$work/round" && awk -F '\t' -v step="$1" '
    function call(host, name, words) { calls[host] = calls[host] "each " name " " words "\n" }
    part == "told" && $2 == "ready" && $3 ~ /^[A-Za-z0-9_.:,-]+$/ { ready[$1] = $3 }
    part == "told" && $2 == "problem" { blocked[$1] = 1 }
    part == "tests" && step == "prepare" { call($7, "serve", $8); call($6, "prepare", $8) }
    part == "tests" && step == "send" && ($1 in ready) && !($1 in blocked) { call($6, "send", $8 " " ready[$1]) }
    part == "tests" && step == "stop" { call($7, "tell_server", $8); calls[$6] = calls[$6] "" }
    END { for (host in calls) { file = host ".calls"; printf "%s", calls[host] >file; close(file) } }
  ' part=told - part=tests tests)
}

# call_host runs one step on one host.
call_host() {
  base=$work/round/$2.$1
  program=$({
    cat "$work/program"
    echo "folder=\${TMPDIR:-/tmp}/railcheck-$run-$attempt-$number-$2 start_at=$start_at lead=$lead"
    echo "begin_$1"
    cat "$work/round/$2.calls"
    echo end_step
  } | quote)
  # shellcheck disable=SC2086 # RAILCHECK_REMOTE may hold options
  ${RAILCHECK_REMOTE:-ssh} "$3" "sh -c $program" >"$base.told" 2>"$base.errors" </dev/null &
  echo $! >"$base.pid"
  wait $!
  rm -f "$base.pid"
}

# A host that did not answer in two rounds in a row is not waited for again.
is_given_up() {
  [ -f "$work/missed/$1.twice" ]
}

# run_step calls all hosts at once, and hangs up on those that take longer than so many seconds.
run_step() {
  step=$1 callers=
  plan_step "$step"
  while read -r index host; do
    if [ -f "$work/round/$index.calls" ] && ! is_given_up "$index"; then
      call_host "$step" "$index" "$host" 2>/dev/null &
      callers="$callers $!"
    fi
  done <"$work/hosts"
  (
    sleep "$2" &
    trap 'kill $!; exit' TERM
    wait
    hang_up
  ) >/dev/null 2>&1 &
  watchdog=$!
  wait_for_step
}

wait_for_step() {
  for caller in $callers; do wait "$caller" 2>/dev/null; done
  [ -z "$watchdog" ] || kill "$watchdog" 2>/dev/null
  callers='' watchdog=''
}

hang_up() {
  cat "$work/round/"*.pid 2>/dev/null | while read -r pid; do kill "$pid" 2>/dev/null; done
}

# note_silent_hosts gives a problem to each test of a host that did not finish the step.
note_silent_hosts() {
  while read -r index host; do
    base=$work/round/$index.$step
    [ -f "$work/round/$index.calls" ] || continue
    if grep -q '^end of step' "$base.told" 2>/dev/null; then
      rm -f "$work/missed/$index"
      continue
    fi
    problem=$(say "$text_silent" "$host" "$(tail -n 1 "$base.errors" 2>/dev/null | tr -d '\000-\037')")
    is_given_up "$index" || printf '%s\n' "$problem" >&2
    [ ! -f "$work/missed/$index" ] || : >"$work/missed/$index.twice"
    : >"$work/missed/$index"
    problem=$problem awk '{ print $3 "\tproblem\t" ENVIRON["problem"] }' "$work/round/$index.calls" >"$base.silent.told"
  done <"$work/hosts"
}

run_round() {
  rm -rf "$work/round"
  mkdir "$work/round"
  unfinished "$number" >"$work/round/tests"
  [ -s "$work/round/tests" ] || return 0
  began=$(date +%s) start_at=0 lead=0
  run_step prepare "$patience"
  note_silent_hosts
  # All senders wait for one moment, so that tests overlap however long it takes to reach their hosts.
  lead=$(($(date +%s) - began + 1))
  [ "$lead" -le "$longest_lead" ] || lead=$longest_lead
  start_at=$(($(date +%s) + lead))
  run_step send $((lead + limit + patience))
  note_silent_hosts
  run_step stop "$patience"
  step=
  save_round "$number"
  # shellcheck disable=SC2046 # three numbers
  say "$text_progress" "${number#"${number%%[!0]*}"}" "$rounds" $(count "$results/round-$number.txt")
}

# count prints how many tests of some files ran well, failed and did not run.
count() {
  cat "$@" 2>/dev/null | awk -F '\t' '
    $1 == "@exit" { if ($2 == 0) well++; else failed++ }
    $1 == "@not-run" { left++ }
    END { print well + 0, failed + 0, left + 0 }'
}

interrupt() {
  trap '' INT TERM HUP PIPE
  say "$text_stopping" >&2
  # A host that is still starting its servers must finish first, or it would start some after the stop.
  [ "$step" != send ] || hang_up
  wait_for_step
  [ -z "$step" ] || run_step stop "$patience"
  rm -rf "$work"
  exit 130
}

main() {
  case $#:${1-} in
    1:/* | 1:./*) results=$1 ;;
    1:[!-]*) results=./$1 ;;
    *) refuse "$text_usage" "$0" ;;
  esac
  work=$results/.work step='' callers='' watchdog=''
  patience=${RAILCHECK_TIMEOUT:-$((30 + host_count / 10))} first_port=${RAILCHECK_PORT:-18000}
  case $patience$first_port in *[!0-9]*) refuse "$text_not_number" ;; esac
  longest_lead=$((5 + host_count / 20))
  open_results
  trap interrupt INT TERM HUP PIPE
  hosts >"$work/hosts"
  {
    echo "seconds=$seconds limit=$limit latency=$latency gpu_memory=$gpu_memory first_port=$first_port"
    # Each run sends from other ports, so that ECMP gives its flows other paths.
    echo "server_limit=$((limit + 3 * patience)) seed=$(echo "$run $attempt" | cksum | cut -c 1-6)"
    setting setup "${RAILCHECK_SETUP-}"
    setting extra "${RAILCHECK_ARGS-}"
    setting traceroute "${RAILCHECK_TRACEROUTE-traceroute}"
    setting mpirun "${RAILCHECK_MPIRUN:-mpirun}"
    setting text_port_taken "$text_port_taken"
    setting text_other_nic "$text_other_nic"
    host_program
  } >"$work/program"
  say "$text_started" "$tool" "$host_count" "$rounds"
  schedule
  for tests in "$work/"*.tests; do
    number=${tests##*/}
    number=${number%.tests}
    [ ! -f "$tests" ] || run_round
  done
  rm -rf "$work"
  # shellcheck disable=SC2046 # three numbers
  set -- $(count "$results/"round-*.txt)
  say "$text_done" "$@" "$results"
  [ "$3" -eq 0 ] && return 0
  cat "$results/"round-*.txt | awk 'is_problem { print "  " $0; exit } { is_problem = $0 == "@problem" }' | tr -d '\000-\011\013-\037' >&2
  say "$text_run_again" >&2
  return 3
}
