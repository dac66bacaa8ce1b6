// The choices that the Link and Embed tabs have in common, and the payload they lead to.

import { useMemo, useState } from 'preact/hooks';
import { encodePayload, MAX_LINK_TIME } from '../link.js';
import { loadPublishedSite, reachOf, savePublishedSite } from '../site.js';
import { useTask } from './use-task.js';

/** @typedef {ReturnType<typeof useLink>} SharedLink */

/** @param {import('../dialog.jsx').Scene} scene */
export function useLink({ source, seed, time, replay }) {
  const ownSite = new URL('.', location.href).href;
  const reach = reachOf(ownSite);
  const [publishedSite, setPublishedSite] = useState(() => (reach === 'world' ? null : loadPublishedSite()));
  const [atMoment, setAtMoment] = useState(false);
  const [sameSeed, setSameSeed] = useState(true);
  const [smaller, setSmaller] = useState(/** @type {{ textures: Record<string, any>, side: number } | null} */ (null));

  const isRandom = source.effect.seed === 'random';
  const fixSeed = isRandom && (sameSeed || atMoment);
  /** @type {Record<string, any>} */
  const effect = useMemo(
    () => ({ ...source.effect, ...(fixSeed && { seed }), ...(smaller && { textures: smaller.textures }) }),
    [source, fixSeed, seed, smaller],
  );

  return {
    /** As the editor has it; `effect` is what the link holds. */
    original: source.effect,
    effect,
    payload: useTask(() => encodePayload(effect), [effect]),
    site: publishedSite ?? ownSite,
    reach,
    publishedSite,
    /** @param {string | null} site */
    publishAt(site) {
      savePublishedSite(site);
      setPublishedSite(site);
    },
    time,
    canShareMoment: time <= MAX_LINK_TIME,
    moment: atMoment ? { time, paused: true } : {},
    atMoment,
    /** @param {boolean} wanted */
    setAtMoment(wanted) {
      setAtMoment(wanted);
      if (wanted) replay();
    },
    isRandom,
    fixSeed,
    setSameSeed,
    smaller,
    setSmaller,
  };
}
