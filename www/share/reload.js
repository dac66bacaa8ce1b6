const STORAGE_KEY = 'sparkyard.reload';

/**
 * If the address is rewritten while a reload is on its way, Chromium loads the older address and drops
 * `history.state`, which names the draft. So the state also crosses in sessionStorage.
 */
export function keepStateAcrossReloads() {
  // Frames share their tab's storage, and would take each other's state.
  if (window !== top) return;
  addEventListener('pagehide', () => unlessBlocked(handOver));
  unlessBlocked(takeOver);
}

function handOver() {
  sessionStorage.setItem(STORAGE_KEY, JSON.stringify(history.state));
}

function takeOver() {
  const state = sessionStorage.getItem(STORAGE_KEY);
  sessionStorage.removeItem(STORAGE_KEY);
  const [arrival] = /** @type {PerformanceNavigationTiming[]} */ (performance.getEntriesByType('navigation'));
  if (state && arrival?.type === 'reload') history.replaceState(history.state ?? JSON.parse(state), '');
}

/** @param {() => void} useStorage */
function unlessBlocked(useStorage) {
  try {
    useStorage();
  } catch {
    // Where storage is blocked, there is no draft to return to.
  }
}
