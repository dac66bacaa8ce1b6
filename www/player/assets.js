/**
 * An effect's own textures and meshes, each loaded once and only when asked for. The loaders are
 * separate chunks, so an effect made of built-ins downloads none of them.
 */

/**
 * @typedef {'textures' | 'meshes'} AssetKind
 * @typedef {{width: number, height: number, rgba: Uint8Array}} Mask Straight alpha, top row first.
 * @typedef {{positions: Float32Array, normals: Float32Array, uvs: Float32Array, indices: Uint32Array}} MeshArrays
 * @typedef {{code: 'broken-asset', path: string, message: string}} AssetProblem
 *
 * @typedef {object} AssetOptions
 * @property {string | URL} [baseUrl] What relative addresses are relative to.
 * @property {(url: string) => boolean | Promise<boolean>} [allowAddress] Asked before any host
 *   but the page's or `baseUrl`'s is contacted. Without it, every address is allowed.
 * @property {(problem: AssetProblem) => void} [onProblem] Hears once of each broken asset.
 */

const MAX_DECODED_BYTES = 512 * 2 ** 20;

/** @type {Promise<typeof import('./assets/loaders.js')> | undefined} */
let loading;
// One promise for all, so that assets go on in the order in which they were asked for. Separate imports may not.
const loaders = () => (loading ??= import('./assets/loaders.js'));

/** One entry of `textures` or `meshes`, or one text, with what has been made from it so far. */
class Asset {
  /** @type {Map<string, Promise<any>>} */
  results = new Map();
  release = new AbortController();
  decodedBytes = 0;
  isReported = false;

  /**
   * @param {string} path
   * @param {string} source An address, or the JSON of an inline mesh.
   */
  constructor(path, source, isInline = false) {
    this.path = path;
    this.source = source;
    this.isInline = isInline;
  }
}

export class Assets {
  /** @type {Map<string, Asset>} By path. */
  #assets = new Map();
  /** @type {Map<string, Asset>} The texts asked for since the last update. */
  #texts = new Map();
  /** @type {Map<string, Asset>} */
  #earlierTexts = new Map();
  #options;

  /** @param {AssetOptions} [options] */
  constructor(options = {}) {
    this.#options = options;
  }

  /**
   * Follows an edit. An entry with the same source goes on giving the very same objects.
   * @param {{textures?: Record<string, any>, meshes?: Record<string, any>}} effect A valid effect.
   */
  update(effect) {
    const previous = this.#assets;
    this.#assets = new Map();
    for (const kind of /** @type {const} */ (['textures', 'meshes'])) {
      for (const [name, entry] of Object.entries(effect[kind] ?? {})) {
        const path = `${kind}.${name}`;
        const address = entry.src ?? entry;
        const isInline = typeof address !== 'string';
        const source = isInline ? JSON.stringify(entry) : address;
        let asset = previous.get(path);
        if (asset && asset.source === source) previous.delete(path);
        else asset = new Asset(path, source, isInline);
        this.#assets.set(path, asset);
      }
    }
    for (const asset of previous.values()) asset.release.abort();
    this.#earlierTexts = this.#texts;
    this.#texts = new Map();
  }

  /**
   * Whether the effect defines that name itself, which hides a built-in of the same name.
   * @param {AssetKind} kind
   * @param {string} name
   */
  has(kind, name) {
    return this.#assets.has(`${kind}.${name}`);
  }

  /**
   * @param {string} name
   * @returns {Promise<ImageBitmap | null>} Straight alpha. Null, here and below, means broken.
   */
  image(name) {
    return this.#load(this.#assets.get(`textures.${name}`), 'image', async (asset) =>
      (await loaders()).decodeBitmap(await this.#readImage(asset)),
    );
  }

  /**
   * @param {string} name
   * @returns {Promise<Mask | null>} The texture's pixels, thinned to at most 512 a side.
   */
  mask(name) {
    return this.#load(this.#assets.get(`textures.${name}`), 'mask', async (asset) =>
      (await loaders()).decodeMask(await this.#readImage(asset)),
    );
  }

  /**
   * @param {string} text One or more lines, which are centred.
   * @param {string} [font] A CSS font. Without one, ASCII text looks the same everywhere.
   * @returns {Promise<Mask | null>} White, and cropped to the ink.
   */
  textMask(text, font = '') {
    const key = JSON.stringify([text, font]);
    const asset = this.#texts.get(key) ?? this.#earlierTexts.get(key) ?? new Asset(`text "${text.slice(0, 30)}"`, text);
    this.#texts.set(key, asset);
    return this.#load(asset, 'mask', async () => (await import('./assets/text-mask.js')).drawText(text, font));
  }

  /**
   * @param {string} name
   * @returns {Promise<MeshArrays | null>} Arrays that the source lacks are empty.
   */
  mesh(name) {
    return this.#load(this.#assets.get(`meshes.${name}`), 'mesh', async (asset) => {
      if (!asset.isInline) return (await loaders()).decodeMesh(await this.#read(asset));
      const { positions, normals, uvs, indices } = JSON.parse(asset.source);
      return {
        positions: new Float32Array(positions),
        normals: new Float32Array(normals),
        uvs: new Float32Array(uvs),
        indices: new Uint32Array(indices),
      };
    });
  }

  /**
   * Reports, once, an asset that loaded but that its user could make nothing of.
   * @param {AssetKind} kind
   * @param {string} name
   * @param {Error} error
   */
  reject(kind, name, error) {
    const asset = this.#assets.get(`${kind}.${name}`);
    if (asset) this.#report(asset, error);
  }

  /** Stops every download, and lets go of everything loaded. */
  dispose() {
    this.update({});
    this.#earlierTexts.clear();
  }

  /**
   * @template T
   * @param {Asset | undefined} asset
   * @param {string} form
   * @param {(asset: Asset) => Promise<T>} make
   * @returns {Promise<T | null>}
   */
  async #load(asset, form, make) {
    if (!asset) return null;
    if (!asset.results.has(form)) {
      const result = make(asset).catch((error) => this.#report(asset, error));
      asset.results.set(form, result);
    }
    return asset.results.get(form);
  }

  /**
   * @param {Asset} asset
   * @param {Error} error
   */
  #report(asset, error) {
    const { path, isReported, release } = asset;
    asset.isReported = true;
    asset.decodedBytes = 0;
    if (!isReported && !release.signal.aborted) {
      this.#options.onProblem?.({ code: 'broken-asset', path, message: `${path}: ${error.message}` });
    }
    return null;
  }

  /** @param {Asset} asset */
  async #read(asset) {
    return (await loaders()).readAddress(asset.source, this.#options, asset.release.signal);
  }

  /**
   * Reads an image file, and books the memory that decoding it will take.
   * @param {Asset} asset
   */
  async #readImage(asset) {
    const { checkImage } = await loaders();
    const bytes = await this.#read(asset);
    asset.decodedBytes = checkImage(bytes);
    let total = 0;
    for (const { decodedBytes } of this.#assets.values()) total += decodedBytes;
    if (total > MAX_DECODED_BYTES) {
      asset.decodedBytes = 0;
      throw new Error("the effect's textures are past the limit of 512 MB, once decoded");
    }
    return bytes;
  }
}
