// Loads the meshes, images and texts that emitters and colliders need, and hands them to the core.

/** @typedef {[kind: number, name: string, font: string]} Wanted */

const [MESH, IMAGE] = [0, 1];
/** In place of a broken asset, this makes the core use a stand-in. */
const NOTHING = { positions: [], normals: [], indices: [], width: 0, rgba: [] };

export class Supplies {
  /** @type {Map<string, unknown>} What the core has been given for each asset that it wants. */
  #given = new Map();
  #engine;
  #assets;
  #onChange;

  /**
   * @param {import('./engine.js').Engine} engine
   * @param {import('../assets.js').Assets} assets
   * @param {() => void} onChange
   */
  constructor(engine, assets, onChange) {
    this.#engine = engine;
    this.#assets = assets;
    this.#onChange = onChange;
  }

  /**
   * @param {Wanted[]} wanted
   * @returns {Promise<unknown>} Settles when all are in place.
   */
  follow(wanted) {
    const keys = wanted.map((asset) => JSON.stringify(asset));
    for (const key of [...this.#given.keys()].filter((key) => !keys.includes(key))) {
      this.#engine.forget(key);
      this.#given.delete(key);
    }
    return Promise.all(wanted.map((asset, index) => this.#supply(keys[index], asset)));
  }

  /**
   * @param {string} key
   * @param {Wanted} asset
   */
  async #supply(key, [kind, name, font]) {
    const [engine, assets, { effect }] = [this.#engine, this.#assets, this.#engine];
    const loaded = await (kind === MESH
      ? assets.mesh(name)
      : kind === IMAGE
        ? assets.mask(name)
        : assets.textMask(name, font));
    if (effect !== engine.effect || !engine.isUsable || this.#given.get(key) === loaded) return;
    this.#given.set(key, loaded);
    const { positions, normals, indices, width, rgba } = /** @type {any} */ (loaded ?? NOTHING);
    const reason = engine.set(key, (core) =>
      kind === MESH
        ? core.supplyMesh(name, positions, normals, indices)
        : core.supplyMask(kind, name, font, width, rgba),
    );
    if (reason && loaded) assets.reject('meshes', name, new Error(reason));
    this.#onChange();
  }
}
