/**
 * Drafts live in localStorage, which writes at once and so survives a reload straight after an edit.
 * It holds only a few megabytes, so large textures and meshes go to IndexedDB under the same key.
 */

import { isObject } from './path.js';

/** @import { Effect } from './document.js' */

const VERSION = 1;
const PREFIX = 'sparkyard.draft.';
const INLINE_ASSET_CHARACTERS = 32_000;

/**
 * @typedef {object} DraftContent
 * @property {Effect} effect The last effect that was valid.
 * @property {Effect} [unfinished] The effect as it was left, when that has a mistake in it.
 * @property {string} [baseUrl] Where its relative addresses lead.
 *
 * @typedef {DraftContent & { id: string, savedAt: number, thumbnail?: string, assetsApart?: boolean }} Draft
 *
 * @typedef {object} AssetStore
 * @property {(key: string) => Promise<any>} get
 * @property {(key: string, value: unknown) => Promise<void>} set
 * @property {(key: string) => Promise<void>} del
 */

export function newDraftId() {
  return [...crypto.getRandomValues(new Uint32Array(2))].map((part) => part.toString(36)).join('');
}

export class Drafts {
  #storage;
  #assetStore;
  /** When each draft was saved as this tab last saw it, to notice another tab's writes. */
  #seen = new Map();
  /** Drafts that another tab went on with, and the copies that this tab carries on in. */
  #copies = new Map();
  /** @type {{ id: string, textures: unknown, meshes: unknown, apart: boolean } | undefined} */
  #storedAssets;
  /** @type {Promise<unknown>} */
  #lastSave = Promise.resolve();

  /**
   * @param {() => Storage} storage A function, since merely naming blocked storage throws.
   * @param {AssetStore} assetStore
   */
  constructor(storage, assetStore) {
    this.#storage = storage;
    this.#assetStore = assetStore;
  }

  /**
   * The drafts this release can open, newest first, without their large assets.
   * @returns {Draft[]}
   */
  list() {
    try {
      const storage = this.#storage();
      return Array.from({ length: storage.length }, (_, index) => storage.key(index) ?? '')
        .filter((key) => key.startsWith(PREFIX))
        .flatMap((key) => this.#read(key.slice(PREFIX.length)) ?? [])
        .sort((a, b) => b.savedAt - a.savedAt);
    } catch {
      return [];
    }
  }

  /**
   * @param {string} id
   * @returns {Promise<Draft | undefined>}
   */
  async load(id) {
    await this.#lastSave;
    const draft = this.#read(id);
    if (!draft) return undefined;
    this.#seen.set(id, draft.savedAt);
    this.#copies.delete(id);
    this.#storedAssets = undefined;
    if (!draft.assetsApart) return draft;
    const assets = await this.#assetStore.get(PREFIX + id);
    const { effect, unfinished } = draft;
    return { ...draft, effect: { ...effect, ...assets }, unfinished: unfinished && { ...unfinished, ...assets } };
  }

  /**
   * Saves a draft, or a copy of it if another tab has changed it since. Rejects if storage is full or blocked.
   * @param {string} id
   * @param {DraftContent} content
   * @returns {Promise<string>} The id it was saved under.
   */
  save(id, content) {
    const saving = this.#lastSave.then(() => this.#save(this.#writableId(id), content));
    this.#lastSave = saving.catch(() => {});
    return saving;
  }

  /**
   * @param {string} id
   * @param {string} thumbnail A data address.
   */
  setThumbnail(id, thumbnail) {
    const draft = this.#read(id);
    if (!draft || draft.savedAt !== this.#seen.get(id)) return;
    try {
      this.#write({ ...draft, thumbnail });
    } catch {
      // The draft itself is safe, and the gallery can do without its picture.
    }
  }

  /** @param {string} id */
  async remove(id) {
    const apart = this.#read(id)?.assetsApart;
    this.#storage().removeItem(PREFIX + id);
    this.#storedAssets = undefined;
    if (apart) await this.#assetStore.del(PREFIX + id);
  }

  /** @param {string} id */
  #writableId(id) {
    const own = this.#copies.get(id) ?? id;
    const stored = this.#read(own);
    if (!stored || stored.savedAt === this.#seen.get(own)) return own;
    this.#copies.set(id, newDraftId());
    return this.#copies.get(id);
  }

  /**
   * @param {string} id
   * @param {DraftContent} content
   */
  async #save(id, { effect, unfinished, baseUrl }) {
    const before = this.#read(id);
    if (!before) this.#storedAssets = undefined;
    const apart = await this.#storeAssets(id, effect);
    const savedAt = Math.max(Date.now(), (before?.savedAt ?? 0) + 1);
    this.#write({
      id,
      savedAt,
      effect: apart ? withoutAssets(effect) : effect,
      unfinished: unfinished && apart ? withoutAssets(unfinished) : unfinished,
      baseUrl,
      thumbnail: before?.thumbnail,
      assetsApart: apart || undefined,
    });
    this.#seen.set(id, savedAt);
    if (before?.assetsApart && !apart) await this.#assetStore.del(PREFIX + id);
    return id;
  }

  /**
   * Writes large assets once, not on every frame of a drag. Returns whether they are kept apart.
   * @param {string} id
   * @param {Effect} effect
   */
  async #storeAssets(id, { textures, meshes }) {
    const stored = this.#storedAssets;
    if (stored?.id === id && stored.textures === textures && stored.meshes === meshes) return stored.apart;
    const assets = { ...(textures && { textures }), ...(meshes && { meshes }) };
    const apart = JSON.stringify(assets).length > INLINE_ASSET_CHARACTERS;
    if (apart) await this.#assetStore.set(PREFIX + id, assets);
    this.#storedAssets = { id, textures, meshes, apart };
    return apart;
  }

  /**
   * @param {string} id
   * @returns {Draft | undefined}
   */
  #read(id) {
    try {
      const { version, ...draft } = JSON.parse(this.#storage().getItem(PREFIX + id) ?? '{}');
      return version === VERSION && isObject(draft.effect) ? { ...draft, id } : undefined;
    } catch {
      return undefined;
    }
  }

  /** @param {Draft} draft */
  #write({ id, ...draft }) {
    this.#storage().setItem(PREFIX + id, JSON.stringify({ version: VERSION, ...draft }));
  }
}

/** @param {Effect} effect */
function withoutAssets({ textures: _textures, meshes: _meshes, ...rest }) {
  return rest;
}
