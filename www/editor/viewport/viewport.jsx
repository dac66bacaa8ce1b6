import { useEffect, useLayoutEffect, useMemo, useRef, useState } from 'preact/hooks';
import { language } from '../i18n.js';
import { IconButton, Menu } from '../kit/index.js';
import { keysFor } from '../shell/shortcuts.jsx';
import { isEqual } from '../state/path.js';
import { t } from '../strings.js';
import { Guides } from './gizmos.jsx';
import { Banner, Hints } from './hints.jsx';
import { frameEffect, Navigation } from './navigation.js';
import './viewport.css';

/** @import { Editor } from '../state/editor.js' */

const BACKDROPS = /** @type {const} */ (['effect', 'dark', 'light', 'chequered']);
const BACKEND_NAMES = /** @type {Record<string, string>} */ ({ webgpu: 'WebGPU', webgl2: 'WebGL2' });
/** Figures that change on every frame cannot be read. */
const STATS_EVERY_MS = 400;

/** @param {{ editor: Editor, editing: boolean, children?: import('preact').ComponentChildren }} props */
export function Viewport({ editor, editing, children }) {
  const { player, viewport } = editor;
  const holder = useRef(/** @type {HTMLDivElement | null} */ (null));
  const navigation = useMemo(() => new Navigation(editor), [editor]);
  const backdrop = viewport.backdrop.value;
  const withTools = editing || editor.lesson.value !== null;
  const breakdown = player.breakdown.value;

  useLayoutEffect(() => void holder.current?.append(player.element), [player]);
  useLayoutEffect(() => {
    if (backdrop === 'effect') player.element.removeAttribute('background');
    else player.element.setAttribute('background', 'transparent');
  }, [player, backdrop]);

  return (
    <div class="viewport" data-backdrop={backdrop}>
      <div class="pane">
        <div
          ref={holder}
          class="canvas"
          role="application"
          // biome-ignore lint/a11y/noNoninteractiveTabindex: it takes the focus so that keys can move the camera.
          tabIndex={0}
          aria-label={t('viewport')}
          {...navigation.handlers}
        />
        <Guides editor={editor} editing={editing} />
        <div class="overlays">
          {viewport.overlays.value.map((Overlay) => (
            <Overlay key={Overlay} editor={editor} />
          ))}
        </div>
        {withTools && <Stats editor={editor} />}
      </div>
      {viewport.beside.value && <div class="pane beside">{viewport.beside.value}</div>}
      {children}
      {withTools && <Tools editor={editor} editing={editing} />}
      {breakdown && <Banner tone="error" text={t('cannotDraw')} detail={breakdown} />}
      {editing && !breakdown && <Hints key={editor.opening.value.id} editor={editor} />}
    </div>
  );
}

/** @param {{ editor: Editor, editing: boolean }} props */
function Tools({ editor, editing }) {
  const { viewport, document } = editor;
  const moved = viewport.camera.value !== null;
  /** @type {(tool: 'move' | 'rotate', command: 'moveTool' | 'rotateTool') => import('preact').VNode} */
  const toolButton = (tool, command) => (
    <IconButton
      icon={tool}
      label={t(command)}
      shortcut={keysFor(command)}
      pressed={viewport.gizmos.value && viewport.tool.value === tool}
      onClick={() => viewport.toggleTool(tool)}
    />
  );
  const resetCamera = () => {
    viewport.camera.value = null;
  };
  const keepCamera = () => document.set(['camera'], editor.snapshot().camera);

  return (
    <div class="tools floating">
      {editing && toolButton('move', 'moveTool')}
      {editing && toolButton('rotate', 'rotateTool')}
      <IconButton
        icon="grid"
        label={t('grid')}
        shortcut={keysFor('grid')}
        pressed={viewport.grid.value}
        onClick={() => viewport.toggleGrid()}
      />
      <IconButton
        icon="frame"
        label={t('frameEffect')}
        shortcut={keysFor('frameEffect')}
        onClick={() => frameEffect(editor)}
      />
      <Menu
        label={t('camera')}
        icon="camera"
        items={() => [
          [
            { label: t('resetCamera'), icon: 'restart', disabled: !moved, run: resetCamera },
            { label: t('keepCamera'), icon: 'check', disabled: !moved, run: keepCamera },
          ],
        ]}
      />
      <Menu
        label={t('backdrop')}
        icon="backdrop"
        items={() => [
          BACKDROPS.map((name) => ({
            label: t(name),
            checked: viewport.backdrop.value === name,
            run: () => {
              viewport.backdrop.value = name;
            },
          })),
        ]}
      />
    </div>
  );
}

/** @param {{ editor: Editor }} props */
function Stats({ editor: { player } }) {
  const [figures, setFigures] = useState({ count: 0, backend: '', milliseconds: '' });
  useEffect(() => {
    const timer = setInterval(() => {
      const { particles, backend, frameMs } = player.element.stats;
      const next = { count: particles, backend: BACKEND_NAMES[backend ?? ''] ?? '', milliseconds: frameMs.toFixed(1) };
      setFigures((shown) => (isEqual(shown, next) ? shown : next));
    }, STATS_EVERY_MS);
    return () => clearInterval(timer);
  }, [player]);

  if (!figures.backend) return null;
  return (
    <p class="stats">
      <span>
        {t(figures.count === 1 ? 'oneParticle' : 'particles', { count: figures.count.toLocaleString(language.value) })}
      </span>
      {player.playing.value && <span title={t('frameTime')}>{figures.milliseconds} ms</span>}
      <span>{figures.backend}</span>
    </p>
  );
}
