// The hall: devices, racks, cables and jobs that refer to each other.
// This is the only module that decodes the parts that layout.go and results.go pack.

import { groupBy } from "./group.js";
import { parts } from "./parts.js";
import { countStatuses } from "./status.js";

export const hall = {};

const DEVICE_DEFAULTS = { u: 0, height: 1, tier: 0, platform: "", outOfScopePorts: [] };

const rackNameOf = (device) => device.rackName;

const naturally = new Intl.Collator("en", { numeric: true }).compare;

// udev leaves a PCI domain of 0 out of a name, and ibp3s0 must still come before ibP2p3s0.
const withPCIDomain = (label) => label.replace(/^(en|ib|roce|rdma)(p\d+s)/, "$1P0$2");

export const byPortLabel = (x, y) => naturally(withPCIDomain(x.label), withPCIDomain(y.label));

export const byPortName = (x, y) => naturally(x.name, y.name);

export function readHall() {
  readLayout();
  readResults();
}

// replaceParts takes the parts that changed on the board. The layout seldom does, and is slow to decode.
export function replaceParts(changed) {
  Object.assign(parts, changed);
  const isLayout = (name) => ["devices", "size", "outOfScopeDevices"].includes(name) || name.startsWith("cables/");
  if (Object.keys(changed).some(isLayout)) readLayout();
  readResults();
}

// readLayout decodes what a plan fixes.
function readLayout() {
  hall.devices = parts.devices.map((device, number) => ({ ...DEVICE_DEFAULTS, ...device, number, cables: [] }));
  hall.byName = new Map(hall.devices.map((device) => [device.name, device]));
  hall.cables = [];
  for (let chunk = 0; chunk < parts.size.chunks; chunk++) readCables(parts["cables/" + chunk]);
  readRacks();
}

function readCables(columns) {
  columns.label.forEach((label, i) => {
    const end = ({ device, port, portLabel }) => (
      { device: hall.devices[device[i]], port: columns.words[port[i]], portLabel: columns.words[portLabel[i]] });
    const cable = {
      number: hall.cables.length,
      label,
      a: end(columns.a),
      z: end(columns.z),
      rail: columns.rail[i] >= 0 ? columns.rail[i] : undefined,
      kind: columns.words[columns.kind[i]],
      planRow: columns.planRow[i],
      stops: columns.stops?.[i] ?? [],
    };
    hall.cables.push(cable);
    cable.a.device.cables.push(cable);
    if (cable.z.device !== cable.a.device) cable.z.device.cables.push(cable);
  });
}

function readRacks() {
  const outOfScope = groupBy(parts.outOfScopeDevices.map((device) => ({ ...DEVICE_DEFAULTS, ...device })), rackNameOf);
  const racks = [...groupBy(hall.devices, rackNameOf)]
    .map(([name, devices]) => ({ name, devices, cables: cablesOf(devices), outOfScopeDevices: outOfScope.get(name) || [] }));
  // Devices with no rack come last. Within a rack, devices run from the top down.
  racks.sort((x, y) => !x.name - !y.name || naturally(x.name, y.name));
  for (const rack of racks) {
    rack.devices.sort((x, y) => y.u - x.u || y.tier - x.tier || x.number - y.number);
    rack.cutByScope = rack.outOfScopeDevices.length > 0 || rack.devices.some((device) => device.outOfScopePorts.length > 0);
    for (const device of rack.devices) device.rack = rack;
  }
  hall.racks = new Map(racks.map((rack) => [rack.name, rack]));
}

// readResults decodes what a run found.
function readResults() {
  readDeviceResults();
  readCableResults();
  const numbered = (numbers = []) => numbers.map((number) => hall.cables[number]);
  hall.counts = countStatuses(hall.cables);
  for (const rack of hall.racks.values()) rack.counts = countStatuses(rack.cables);
  hall.blocks = parts.blocks.map(({ rails, hosts }) => ({ rails, hosts: hosts.map((number) => hall.devices[number]) }));
  hall.alarms = new Set(numbered(parts.alarms || []));
  hall.toDo = new Set(numbered(parts.toDo || []));
  const readFinding = (finding) => ({ ...finding, cables: numbered(finding.cables) });
  hall.findings = (parts.remarks.findings || []).map(readFinding);
  hall.jobs = parts.jobs.map((id, i) => {
    const job = parts["job/" + id];
    return { ...job, number: i + 1, cables: numbered(job.cables), findings: job.findings.map(readFinding) };
  });
  hall.jobsByRack = groupBy(hall.jobs, (job) => job.rack);
  readFaultsOfCablesAndHosts();
}

// readFaultsOfCablesAndHosts gives each cable the faults that its jobs clear, and marks the hosts that have a warning inside.
function readFaultsOfCablesAndHosts() {
  hall.faultsOf = new Map();
  for (const finding of hall.jobs.flatMap((job) => job.findings)) {
    for (const cable of finding.cables) hall.faultsOf.set(cable, [...(hall.faultsOf.get(cable) || []), finding]);
  }
  const warnings = hall.findings.filter((finding) => finding.insideHost && finding.severity === "warning");
  const warned = new Set(warnings.map((finding) => finding.device));
  for (const device of hall.devices) device.warned = warned.has(device.name);
}

function readDeviceResults() {
  const { latest, secondsBefore } = parts.reads;
  const silent = new Set(parts.reads.silent);
  const faulty = new Set(parts.faultyDevices);
  for (const device of hall.devices) {
    const before = secondsBefore[device.number];
    device.readAt = before < 0 ? 0 : latest - before;
    device.silent = silent.has(device.number);
    device.faulty = faulty.has(device.number);
    device.freePorts = parts.freePorts[device.number] || [];
    device.strayPlugs = new Map();
  }
}

function readCableResults() {
  const notes = {};
  for (let chunk = 0; chunk < parts.size.chunks; chunk++) Object.assign(notes, parts["notes/" + chunk]);
  const runs = parts.status;
  let next = 0;
  runs.count.forEach((count, run) => {
    const seen = runs.seen[run];
    for (const cable of hall.cables.slice(next, next + count)) {
      const note = notes[cable.number] || {};
      cable.status = runs.status[run];
      cable.detail = note.detail;
      cable.a.saw = seen === "a" || seen === "both-ends";
      cable.z.saw = seen === "z" || seen === "both-ends";
      setFound(cable, cable.a, note.foundA);
      setFound(cable, cable.z, note.foundZ);
      cable.railReached = note.railReached;
      cable.seenAt = note.seenAt ?? Math.max(cable.a.saw ? cable.a.device.readAt : 0, cable.z.saw ? cable.z.device.readAt : 0);
    }
    next += count;
  });
}

// setFound notes where one end of a miswired cable now leads, on that end and on the device that it leads to.
function setFound(cable, end, found) {
  end.found = found;
  if (found) hall.byName.get(found.device)?.strayPlugs.set(found.port, { name: found.port, label: found.portLabel, cable, far: end });
}

// oldestRead gives the time of the oldest reading behind some devices and cables, or 0 if there is none.
// The cables count because a rack of hosts may be seen only from the switches of another.
export function oldestRead({ devices, cables }) {
  const times = [...devices.map((device) => device.readAt), ...cables.map((cable) => cable.seenAt)].filter(Boolean);
  return times.reduce((oldest, at) => Math.min(oldest, at), times[0] || 0);
}

function cablesOf(devices) {
  return [...new Set(devices.flatMap((device) => device.cables))];
}

// portsOf lists a device's cabled ports in order, each with its cable and that cable's far end.
export function portsOf(device) {
  const ports = [];
  for (const cable of device.cables) {
    if (cable.a.device === device) ports.push({ name: cable.a.port, label: cable.a.portLabel, cable, far: cable.z });
    if (cable.z.device === device) ports.push({ name: cable.z.port, label: cable.z.portLabel, cable, far: cable.a });
  }
  return ports.sort(byPortName);
}

// cageOf names the cage that holds a port of a switch: swp1 for swp1s0. Most ports have a cage of their own.
export function cageOf(device, port) {
  const cages = Object.hasOwn(parts.cages, device.platform) ? parts.cages[device.platform] : {};
  return Object.hasOwn(cages, port) ? cages[port] : port;
}

// touching picks the jobs or findings that are about one of the cables or devices.
export function touching(items, cables, devices) {
  const wanted = new Set(cables);
  const names = new Set(devices.map((device) => device.name));
  return items.filter((item) => names.has(item.device) || item.cables.some((cable) => wanted.has(cable)));
}
