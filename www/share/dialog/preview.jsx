import { useLayoutEffect, useRef } from 'preact/hooks';
import { renderStill } from '../export/frames.js';
import { t } from '../strings.js';
import { useTask } from './use-task.js';

const BOX = { width: 520, height: 208 };
/** A number being dragged changes faster than an effect can be replayed. */
const SETTLE_MS = 150;

/**
 * One frame of an export, drawn as the export will draw it.
 * @param {{ source: import('../export/frames.js').Source, shot: import('../export/frames.js').Shot | null }} props
 */
export function Preview({ source, shot }) {
  const canvas = useRef(/** @type {HTMLCanvasElement | null} */ (null));
  const still = useTask(
    async (signal) => {
      await new Promise((resolve) => setTimeout(resolve, SETTLE_MS));
      signal.throwIfAborted();
      return shot && renderStill(source, fitted(shot), { signal });
    },
    [source, JSON.stringify(shot)],
  );
  const image = still.value;
  useLayoutEffect(() => {
    if (image) canvas.current?.getContext('2d')?.putImageData(image, 0, 0);
  }, [image]);

  return (
    <div class="share-preview" aria-busy={still.pending || !shot}>
      {image && (
        <canvas
          ref={canvas}
          class="checker"
          role="img"
          aria-label={t('preview')}
          width={image.width}
          height={image.height}
        />
      )}
      {still.error instanceof Error && <p class="dim">{still.error.message}</p>}
    </div>
  );
}

/** @param {import('../export/frames.js').Shot} shot */
function fitted(shot) {
  const scale = devicePixelRatio * Math.min(BOX.width / shot.width, BOX.height / shot.height);
  const side = (/** @type {number} */ pixels) => Math.max(1, Math.round(pixels * scale));
  return { ...shot, width: side(shot.width), height: side(shot.height) };
}
