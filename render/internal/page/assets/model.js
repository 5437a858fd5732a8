// The hall, unpacked from the parts that layout.go makes.

// In order of harm, as hall.Harm has them.
const STATUSES = ["ok", "pending", "unverified", "unplanned", "degraded", "down", "miswired"];
const SIGNS = { ok: "✓", pending: "·", unverified: "?", unplanned: "+", degraded: "!", down: "×", miswired: "≠" };
const [OK, PENDING, UNVERIFIED, UNPLANNED, DEGRADED] = STATUSES.keys();

const hall = {};

function readLayout() {
  hall.devices = parts.devices.map(([name, rack, u, height, tier, portCount, role, model], number) => (
    { number, name, rack, u, height, tier, portCount, role, model, cables: [] }));
  hall.byName = new Map(hall.devices.map((d) => [d.name, d]));
  hall.cables = [];
  for (let chunk = 0; hall.cables.length < parts.size.cables; chunk++) {
    const { numbers: n, words, labels } = parts["cables/" + chunk];
    labels.forEach((label, i) => {
      const at = 7 * i;
      const cable = {
        number: hall.cables.length, label, rail: n[at + 4], kind: words[n[at + 5]], row: n[at + 6], code: 0,
        a: hall.devices[n[at]], aPort: words[n[at + 1]], z: hall.devices[n[at + 2]], zPort: words[n[at + 3]],
      };
      hall.cables.push(cable);
      cable.a.cables.push(cable);
      if (cable.z !== cable.a) cable.z.cables.push(cable);
    });
  }
  const racks = [...groupBy(hall.devices, (d) => d.rack)].map(([name, devices]) => ({ name, devices }));
  racks.sort((x, y) => !x.name - !y.name || naturally(x.name, y.name));
  hall.racks = new Map(racks.map((rack) => [rack.name, rack]));
  for (const rack of racks) {
    rack.devices.sort((x, y) => y.u - x.u || y.tier - x.tier || x.number - y.number);
    for (const d of rack.devices) d.home = rack;
  }
}

function readStatus() {
  hall.counts = STATUSES.map(() => 0);
  for (const rack of hall.racks.values()) rack.counts = STATUSES.map(() => 0);
  for (let run = 0, next = 0; run < parts.status.length; run += 2) {
    const code = parts.status[run];
    for (const end = next + parts.status[run + 1]; next < end; next++) {
      const cable = hall.cables[next];
      cable.code = code;
      hall.counts[code >> 2]++;
      cable.a.home.counts[code >> 2]++;
      if (cable.z.home !== cable.a.home) cable.z.home.counts[code >> 2]++;
    }
  }
  hall.silent = new Set(parts.reads.silent);
  hall.jobs = parts.jobs.map((id, i) => ({ ...parts["job/" + id], id, number: i + 1 }));
  hall.jobsByRack = groupBy(hall.jobs, (job) => job.rack);
}

const harmOf = (cable) => cable.code >> 2;
const statusOf = (cable) => STATUSES[harmOf(cable)];
const noteOf = (cable) => parts["notes/" + Math.floor(cable.number / parts.size.chunk)][cable.number] || {};
const worstOf = (cables) => STATUSES[cables.reduce((worst, cable) => Math.max(worst, harmOf(cable)), OK)];
const sum = (numbers) => numbers.reduce((total, n) => total + n, 0);

function readAt(device) {
  const ago = parts.reads.ago[device.number];
  return ago < 0 ? 0 : parts.reads.latest - ago;
}

function seenAt(cable) {
  return noteOf(cable).at ?? Math.max(cable.code & 1 ? readAt(cable.a) : 0, cable.code & 2 ? readAt(cable.z) : 0);
}

// oldestRead is the age that a statement about all of these devices can claim.
function oldestRead(devices) {
  return devices.map(readAt).reduce((oldest, at) => (at && (!oldest || at < oldest) ? at : oldest), 0);
}

function cablesOf(devices) {
  return [...new Set(devices.flatMap((d) => d.cables))];
}

// portsOf lists a device's ports in order, each with its cable and far end.
function portsOf(device) {
  const ports = [];
  for (const cable of device.cables) {
    if (cable.a === device) ports.push({ name: cable.aPort, cable, peer: cable.z, peerPort: cable.zPort });
    if (cable.z === device) ports.push({ name: cable.zPort, cable, peer: cable.a, peerPort: cable.aPort });
  }
  return ports.sort((x, y) => naturally(x.name, y.name));
}

function touching(items, cables, devices) {
  const numbers = new Set(cables.map((cable) => cable.number));
  const names = new Set(devices.map((d) => d.name));
  return items.filter((item) => names.has(item.device) || item.cables?.some((number) => numbers.has(number)));
}
