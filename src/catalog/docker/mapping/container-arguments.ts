import { converted } from '../../cloud/conversions.js';
import { snakeCased, type FieldTable } from '../../cloud/field-table.js';
import {
  devicesOf,
  hostsOf,
  labelsOf,
  mebibytesOf,
  portsOf,
  variablesOf,
} from './argument-forms.js';
import { commandWords } from './command-words.js';

/** The arguments of `containers.create` in Docker's client for Python, but for `detach` and volumes. */
export const containerArguments: FieldTable = {
  ...snakeCased(
    'name hostname domainname user working_dir tty stdin_open read_only privileged init runtime',
    'dns dns_search group_add sysctls tmpfs stop_signal publish_all_ports cpu_shares',
    'network_mode pid_mode ipc_mode userns_mode cgroup_parent',
  ),
  command: converted('command', commandWords),
  entrypoint: converted('entrypoint', commandWords),
  environment: { to: 'env', convert: variablesOf },
  labels: converted('labels', labelsOf),
  ports: converted('ports', portsOf),
  extra_hosts: converted('host', hostsOf),
  devices: converted('devices', devicesOf),
  mem_limit: converted('memory', mebibytesOf),
  mem_reservation: converted('memory_reservation', mebibytesOf),
  memswap_limit: converted('memory_swap', mebibytesOf),
  shm_size: converted('shm_size', mebibytesOf),
  network: 'network_mode',
  cap_add: 'capabilities.add',
  cap_drop: 'capabilities.drop',
  cgroupns: 'cgroupns_mode',
  cpuset_cpus: 'cpu_set',
  dns_opt: 'dns_opts',
  security_opt: 'security_opts',
  storage_opt: 'storage_opts',
  restart_policy: { fields: { Name: 'restart', MaximumRetryCount: 'max_retry_count' } },
  log_config: {
    fields: { type: 'log_driver', Type: 'log_driver', config: 'log_opts', Config: 'log_opts' },
  },
  mounts: { to: 'mounts', fields: snakeCased('Target Source Type ReadOnly') },
  ulimits: { to: 'ulimit', fields: snakeCased('Name Soft Hard name soft hard') },
  // Each apply would find such a container gone, and run it again.
  auto_remove: { only: [false] },
  network_disabled: { only: [false] },
};
