format: railcheck-plan/1
devices:
  - {name: gpu01, role: host, rack: B11, u: 10}
  - {name: leaf01, role: leaf, rack: B11, u: 41}
  - {name: leaf02, role: leaf, rack: B11, u: 42}
  - {name: gpu02, role: host, rack: B11, u: 20}
  - {name: gpu03, role: host, rack: B12, u: 10}
  - {name: gpu04, role: host, rack: B12, u: 20}
  - {name: spine01, role: spine, rack: A01, u: 31}
  - {name: spine02, role: spine, rack: A01, u: 32}
links:
  - {a: {device: gpu01, port: rail0}, z: {device: leaf01, port: swp1}, speed: 400G, mtu: 9000, rail: 0, label: C-001, length: 2.5}
  - {a: {device: gpu01, port: rail1}, z: {device: leaf02, port: swp1}, speed: 400G, mtu: 9000, rail: 1, label: C-002, length: 2.5}
  - {a: {device: gpu02, port: rail0}, z: {device: leaf01, port: swp2}, speed: 400G, mtu: 9000, rail: 0, label: C-003, length: 3}
  - {a: {device: gpu02, port: rail1}, z: {device: leaf02, port: swp2}, speed: 400G, mtu: 9000, rail: 1, label: C-004, length: 3}
  - {a: {device: gpu03, port: rail0}, z: {device: leaf01, port: swp3}, speed: 400G, mtu: 9000, rail: 0, label: C-005, length: 5}
  - {a: {device: gpu03, port: rail1}, z: {device: leaf02, port: swp3}, speed: 400G, mtu: 9000, rail: 1, label: C-006, length: 5}
  - {a: {device: gpu04, port: rail0}, z: {device: leaf01, port: swp4}, speed: 400G, mtu: 9000, rail: 0, label: C-007, length: 5, extra: {note: "second delivery"}}
  - {a: {device: gpu04, port: rail1}, z: {device: leaf02, port: swp4}, speed: 400G, mtu: 9000, rail: 1, label: C-008, length: 5, extra: {note: "second delivery"}}
  - {a: {device: leaf01, port: swp33}, z: {device: spine01, port: "1/1"}, speed: 400G, mtu: 9000, label: C-009, length: 15}
  - {a: {device: leaf01, port: swp34}, z: {device: spine01, port: "1/2"}, speed: 400G, mtu: 9000, label: C-010, length: 15}
  - {a: {device: leaf01, port: swp35}, z: {device: spine02, port: "1/1"}, speed: 400G, mtu: 9000, label: C-011, length: 15}
  - {a: {device: leaf01, port: swp36}, z: {device: spine02, port: "1/2"}, speed: 400G, mtu: 9000, label: C-012, length: 15}
  - {a: {device: leaf02, port: swp33}, z: {device: spine01, port: "1/3"}, speed: 400G, mtu: 9000, label: C-013, length: 15}
  - {a: {device: leaf02, port: swp34}, z: {device: spine01, port: "1/4"}, speed: 400G, mtu: 9000, label: C-014, length: 15}
  - {a: {device: leaf02, port: swp35}, z: {device: spine02, port: "1/3"}, speed: 400G, mtu: 9000, label: C-015, length: 15}
  - {a: {device: leaf02, port: swp36}, z: {device: spine02, port: "1/4"}, speed: 400G, mtu: 9000, label: C-016, length: 15}
