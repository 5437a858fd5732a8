// Each entry of the browser's history keeps the viewer's place, so that Back and Reload return to it.
// The browser cannot do that itself, because a view is drawn only after it has tried.

const SCROLL_PAUSE_MS = 200;

// choices holds what the viewer did to the view on show, by name: the length of a list, or the zoom of a picture.
export const choices = new Map();

const shown = { address: null, draw: null };

const sidewaysScrollers = () => [...document.querySelectorAll("#view .pan")];

function remember() {
  if (location.hash !== shown.address) return; // the next view is not drawn yet
  const lefts = sidewaysScrollers().map((scroller) => scroller.scrollLeft);
  history.replaceState({ ...history.state, top: scrollY, lefts, choices: [...choices] }, "");
}

function arrive() {
  const { top = 0, lefts = [], choices: made = [] } = history.state || {};
  choices.clear();
  for (const [name, value] of made) choices.set(name, value);
  shown.address = location.hash;
  shown.draw();
  sidewaysScrollers().forEach((scroller, i) => scroller.scrollTo(lefts[i] || 0, 0));
  scrollTo(0, top);
}

// open shows an address. With "replace", Back will skip the view that is on show now.
export function open(address, { replace }) {
  remember();
  if (replace) history.replaceState({ canGoBack: history.state?.canGoBack }, "", address);
  else history.pushState({ canGoBack: true }, "", address);
  arrive();
}

// leave returns to the view from which this one was opened, or else to the first tab.
export function leave() {
  if (history.state?.canGoBack) history.back();
  else open("#view=", { replace: true });
}

// followHistory calls draw now, and whenever the address changes.
export function followHistory(draw) {
  shown.draw = draw;
  history.scrollRestoration = "manual";
  let pause;
  const rememberSoon = () => {
    clearTimeout(pause);
    pause = setTimeout(remember, SCROLL_PAUSE_MS);
  };
  addEventListener("scroll", rememberSoon, { capture: true });
  addEventListener("click", remember);
  addEventListener("hashchange", arrive);
  arrive();
}
