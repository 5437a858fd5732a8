// The places where the board and the drift page add to the page.

export const hooks = {
  // age words a time as an age. Without it, a time is shown by the clock.
  age: null,
  alarmChip: (_cables) => null,
  jobChip: (_job) => null,
  buttons: (_cables, _job) => null,
  // notices stay at the top of the screen. remarks stand above the view, and scroll away with it.
  notices: () => null,
  remarks: () => null,
  overviewAddress: () => null,
  viewChanged: () => {},
};
