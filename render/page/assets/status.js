// The statuses of a cable.

// STATUSES runs from the best to the worst, in the same order as hall.Harm in the program.
export const STATUSES = ["ok", "pending", "unverified", "unplanned", "degraded", "down", "miswired"];

export const FAULTS = STATUSES.slice(STATUSES.indexOf("unplanned"));

export const SIGNS = { ok: "✓", pending: "·", unverified: "?", unplanned: "+", degraded: "!", down: "×", miswired: "≠" };

// worstOf gives the cable whose status is the worst, or undefined if there are no cables.
export function worstOf(cables) {
  const harm = (cable) => STATUSES.indexOf(cable.status);
  return cables.reduce((worst, cable) => (harm(cable) > harm(worst) ? cable : worst), cables[0]);
}

// countStatuses gives a count for every status, such as {ok: 62, down: 2, pending: 0, …}.
export function countStatuses(cables) {
  const counts = Object.fromEntries(STATUSES.map((status) => [status, 0]));
  for (const cable of cables) counts[cable.status]++;
  return counts;
}
