import { signal } from '@preact/signals';
import { del, get, set } from 'idb-keyval';
import { confirm } from '../kit/index.js';
import { t } from '../strings.js';
import { Drafts } from './drafts.js';

/** @import { DraftContent } from './drafts.js' */
/** @import { Player } from './player.js' */

const THUMBNAIL = { width: 240, height: 150, backdrop: '#0b0c10', quality: 0.7 };
/** Reading pixels back stalls the GPU, so the picture waits for a pause in the editing. */
const THUMBNAIL_DELAY_MS = 1500;

/** Keeps the open effect in a draft, and knows whether that is working. */
export class Autosave {
  drafts = new Drafts(() => localStorage, { get, set, del });
  status = signal(/** @type {'untouched' | 'saving' | 'saved' | 'full' | 'blocked'} */ ('untouched'));
  #player;
  /** @type {Promise<string> | undefined} */
  #latest;
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  #thumbnailTimer;

  /** @param {Player} player */
  constructor(player) {
    this.#player = player;
    addEventListener('beforeunload', (event) => {
      if (this.failed) event.preventDefault();
    });
  }

  get failed() {
    return this.status.value === 'full' || this.status.value === 'blocked';
  }

  /**
   * @param {string} id
   * @param {DraftContent} content
   * @returns {Promise<string>} The draft's id from now on; see {@link Drafts.save}.
   */
  async save(id, content) {
    const saving = this.drafts.save(id, content);
    this.#latest = saving;
    if (!this.failed) this.status.value = 'saving';
    try {
      const savedAs = await saving;
      if (saving === this.#latest) {
        this.status.value = 'saved';
        clearTimeout(this.#thumbnailTimer);
        this.#thumbnailTimer = setTimeout(() => this.#takeThumbnail(savedAs), THUMBNAIL_DELAY_MS);
      }
      return savedAs;
    } catch (error) {
      const full = error instanceof DOMException && error.name === 'QuotaExceededError';
      if (saving === this.#latest) this.status.value = full ? 'full' : 'blocked';
      return id;
    }
  }

  /** Asks before another effect takes the place of changes that could not be saved. */
  async mayLeave() {
    return !this.failed || confirm({ title: t('unsavedTitle'), message: t('unsavedMessage'), action: t('openAnyway') });
  }

  /** @param {boolean} isDraft Whether the effect now being opened is a saved draft. */
  reset(isDraft) {
    clearTimeout(this.#thumbnailTimer);
    this.#latest = undefined;
    this.status.value = isDraft ? 'saved' : 'untouched';
  }

  /** @param {string} id */
  async #takeThumbnail(id) {
    const { element } = this.#player;
    if (!element.stats.particles || !element.clientHeight) return;
    const pixels = element.snapshot();
    if (!pixels) return;
    const picture = await createImageBitmap(pixels);
    const { width, height, backdrop, quality } = THUMBNAIL;
    const canvas = Object.assign(document.createElement('canvas'), { width, height });
    const context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext('2d'));
    const cover = Math.max(width / picture.width, height / picture.height);
    const [drawnWidth, drawnHeight] = [picture.width * cover, picture.height * cover];
    context.fillStyle = backdrop;
    context.fillRect(0, 0, width, height);
    context.imageSmoothingQuality = 'high';
    context.drawImage(picture, (width - drawnWidth) / 2, (height - drawnHeight) / 2, drawnWidth, drawnHeight);
    picture.close();
    this.drafts.setThumbnail(id, canvas.toDataURL('image/jpeg', quality));
  }
}
