// Text for people, from the catalogue entries that the program puts in the page.

import { hall } from "./hall.js";
import { parts } from "./parts.js";

export const digits = new Intl.NumberFormat("en-US").format;

// say fills a template of the catalogue, by the same rules as the program.
// The program finds the entries that the page needs by searching for calls, so the key must be a plain string.
export function say(key, values) {
  return parts.words[key].replace(/\{(\w+)(:n)?(?:\|([^|}]*)\|([^}]*))?\}/g, (_, name, grouped, one, many) => {
    if (one !== undefined) return values[name] === 1 ? one : many;
    return grouped ? digits(values[name]) : values[name];
  });
}

export function joined(...words) {
  return words.filter(Boolean).join(" · ");
}

export function statusWord(status) {
  return {
    ok: parts.head.planned ? say("ok") : say("seen"),
    pending: parts.live ? say("to-do") : say("pending"),
    unverified: say("unverified"),
    unplanned: say("unplanned"),
    degraded: say("degraded"),
    down: say("down"),
    miswired: say("miswired"),
  }[status];
}

export function rackName(name) {
  if (name) return say("rack", { rack: name });
  return hall.racks.size > 1 ? say("no-rack") : say("all-devices");
}

export function placeOf(device) {
  return [device.rack.name, device.u && "U" + device.u].filter(Boolean).join(" ");
}

export const endWords = ({ device, portLabel }) => device.name + " " + portLabel;

export const foundWords = ({ device, portLabel }) => say("found-on", { port: device + " " + portLabel });

// faultWords says what is wrong with one cable. A degraded one gives each of its own measurements.
export function faultWords(cable) {
  const measured = cable.status === "degraded" && hall.faultsOf.get(cable);
  return measured ? measured.map((finding) => finding.text).join(" ") : cable.detail;
}

export function roleWord(role) {
  const words = new Map([["host", say("host")], ["leaf", say("leaf")], ["spine", say("spine")], ["core", say("core")]]);
  return words.get(role) || role;
}

export function clock(seconds) {
  return new Date(seconds * 1000).toISOString().slice(0, 19).replace("T", " ") + " UTC";
}

// briefClock leaves out the date where it is the report's own.
export function briefClock(seconds) {
  const day = (at) => clock(at).slice(0, 10);
  return day(seconds) === day(parts.head.time || 0) ? clock(seconds).slice(11, 16) + " UTC" : clock(seconds);
}

// clip cuts the middle out of a text that is too long.
export function clip(text, most) {
  if (text.length <= most) return text;
  return text.slice(0, Math.floor((most - 1) / 2)) + "…" + text.slice(-Math.floor(most / 2));
}

// fitName shortens a device's name to the part that tells it from the others.
export function fitName({ name, shortName }, most) {
  return name.length <= most ? name : clip(shortName || name, most);
}
