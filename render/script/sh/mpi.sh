
# Open MPI would bind the ranks of all tests to the same core.
export OMPI_MCA_hwloc_base_binding_policy=none

prepare() {
  :
}

# broadcast A_SETTINGS Z_SETTINGS COMMAND... runs one rank on each host. A broadcast from rank 0 sends in one direction only.
broadcast() {
  a_settings=$1 z_settings=$2
  shift 2
  set -- sh -c 'eval "$0" >&2; exec "$@"' "${setup:-true}" timeout -k 2 "$limit" "$@" -b 1G -e 1G -r 0 -c 0 -n $((20 * seconds)) $extra
  measure $mpirun -n 1 -host "$a_host" env $a_settings "$@" : -n 1 -host "$z_host" env $z_settings "$@"
}
