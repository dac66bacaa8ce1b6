/** As many as a 4K screen has. Past that, the picture is drawn smaller and stretched. */
const MAX_PIXELS = 3840 * 2160;

/** Watches the box that an element draws in: how large it is, and whether anybody can see it. */
export class Viewport {
  /** In CSS pixels. */
  width = 0;
  height = 0;
  /** @type {boolean | undefined} Unknown until the observer first reports. */
  #isOnScreen;
  #box;

  /** @param {HTMLElement} box */
  constructor(box) {
    this.#box = box;
  }

  get isVisible() {
    if (document.hidden || !this.width || !this.height) return false;
    if (this.#isOnScreen !== undefined) return this.#isOnScreen;
    const { top, right, bottom, left } = this.#box.getBoundingClientRect();
    return bottom > 0 && right > 0 && top < innerHeight && left < innerWidth;
  }

  /**
   * @param {() => void} onChange
   * @param {AbortSignal} signal Ends the watch.
   */
  watch(onChange, signal) {
    const resizes = new ResizeObserver(() => {
      this.measure();
      onChange();
    });
    const intersections = new IntersectionObserver((entries) => {
      this.#isOnScreen = entries.at(-1)?.isIntersecting;
      onChange();
    });
    const watchPixelRatio = () =>
      matchMedia(`(resolution: ${devicePixelRatio}dppx)`).addEventListener(
        'change',
        () => {
          watchPixelRatio();
          onChange();
        },
        { signal, once: true },
      );

    resizes.observe(this.#box);
    intersections.observe(this.#box);
    watchPixelRatio();
    document.addEventListener('visibilitychange', onChange, { signal });
    signal.addEventListener('abort', () => {
      resizes.disconnect();
      intersections.disconnect();
      this.#isOnScreen = undefined;
    });
  }

  measure() {
    this.width = this.#box.clientWidth;
    this.height = this.#box.clientHeight;
  }

  /**
   * @param {number} resolution 1 is a pixel of the buffer to each pixel of the screen.
   * @returns {[number, number]}
   */
  bufferSize(resolution) {
    const { width, height } = this;
    const scale = Math.min(devicePixelRatio, Math.sqrt(MAX_PIXELS / (width * height))) * resolution;
    return [Math.max(Math.round(width * scale), 1), Math.max(Math.round(height * scale), 1)];
  }

  /**
   * From the window's coordinates to the box's own, which a CSS transform may have scaled.
   * @param {number} clientX
   * @param {number} clientY
   */
  fromClient(clientX, clientY) {
    const { left, top, width, height } = this.#box.getBoundingClientRect();
    return [(clientX - left) * (this.width / width || 1), (clientY - top) * (this.height / height || 1)];
  }

  /**
   * @param {number} x
   * @param {number} y
   * @returns {[number, number]}
   */
  toClient(x, y) {
    const { left, top, width, height } = this.#box.getBoundingClientRect();
    return [left + x * (width / this.width || 1), top + y * (height / this.height || 1)];
  }
}
