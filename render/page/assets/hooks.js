// The places where the board adds to the page. A saved page leaves them as they are.

export const hooks = {
  // age words a time as an age. Without it, a time is shown by the clock.
  age: null,
  alarmChip: (_cables) => null,
  buttons: (_cables, _job) => null,
  notices: () => null,
  overviewAddress: () => null,
  viewChanged: () => {},
};
