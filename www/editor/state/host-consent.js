import { confirm } from '../kit/index.js';
import { t } from '../strings.js';

/**
 * An effect from a stranger must not reveal the reader to another host unasked.
 * Each host is asked about once, however many textures it serves.
 */
export class HostConsent {
  /** @type {Map<string, Promise<boolean>>} */
  #answers = new Map();

  /** @param {string | URL} address */
  async allows(address) {
    const { origin, host, protocol } = new URL(address, location.href);
    if (origin === location.origin || protocol === 'data:' || protocol === 'blob:') return true;
    const answer =
      this.#answers.get(origin) ??
      confirm({ title: t('contactTitle', { host }), message: t('contactMessage', { host }), action: t('contact') });
    this.#answers.set(origin, answer);
    return answer;
  }

  /** A refusal lasts only until another effect is opened, so that it can be thought better of. */
  async forgetRefusals() {
    for (const [origin, answer] of [...this.#answers]) if (!(await answer)) this.#answers.delete(origin);
  }
}
