// The page's side of the service worker.

/**
 * Makes the playground work offline, where the browser allows it.
 * @param {object} [options]
 * @param {(reload: () => void) => void} [options.onUpdate] Called when a new release has been
 *   downloaded while this page shows the old one.
 */
export async function keepOffline({ onUpdate } = {}) {
  try {
    const { serviceWorker } = navigator;
    const registration = await serviceWorker.register('sw.js', { updateViaCache: 'none' });
    let controlled = serviceWorker.controller !== null;
    serviceWorker.addEventListener('controllerchange', () => {
      if (controlled) onUpdate?.(() => location.reload());
      controlled = true;
    });
    // Browsers look for a release only on navigation, and an editor's tab stays open for days.
    document.addEventListener('visibilitychange', () => {
      if (!document.hidden) registration.update().catch(() => {});
    });
  } catch {
    // Plain http, sandboxed frames and some private windows have no workers; all else still works.
  }
}
