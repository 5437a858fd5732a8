format: railcheck-plan/1
devices:
  - {name: 计算-01, role: host, room: "2", rack: "007", u: 18, height: 8, port_count: 8, address: "fd00::1", platform: linux, model: H100, serial: "1e5", extra: {a_label: x, owner: "no", rack: old}}
  - {name: "=leaf \"1\"", role: border}
  - {name: spare, rack: B13}
links:
  - {a: {device: 计算-01, port: rail0, mac: "02:00:00:00:00:01", ip: "10.0.0.1/31", gpu: 0, speed: "2500M"}, z: {device: "=leaf \"1\"", port: "1/1"}, speed: 400G, fec: rs544, mtu: 9000, network: compute, rail: 0, plane: a, unit: "1", vlan: 10, label: N/A, cable: "c\\1", media: DAC, length: 2.5, extra: {Status: planned, note: "two\u000alines, #1: {x}", speed: fast}}
