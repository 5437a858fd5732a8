// The places where the board adds to the page. A saved page leaves them as they are.

export const hooks = {
  // age words a time as an age. Without it, a time is shown by the clock.
  age: null,
  alarmChip: (_cables) => null,
  buttons: (_cables, _job) => null,
  // notices stay at the top of the screen. remarks stand above the view, and scroll away with it.
  notices: () => null,
  remarks: () => null,
  overviewAddress: () => null,
  viewChanged: () => {},
};
