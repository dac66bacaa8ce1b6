import { useEffect, useId, useState } from 'preact/hooks';
import { Dialog, Icon, showDialog } from '../editor/kit/index.js';
import { EmbedTab } from './dialog/embed-tab.jsx';
import { ExportTab } from './dialog/export-tab.jsx';
import { LinkTab } from './dialog/link-tab.jsx';
import { useExportSettings } from './dialog/use-export-settings.js';
import { useLink } from './dialog/use-link.js';
import { withAbsoluteAddresses } from './effect-assets.js';
import { t } from './strings.js';
import './dialog/share.css';

/**
 * @typedef {object} Scene What the editor showed when the dialog opened.
 * @property {import('./export/frames.js').Source} source
 * @property {number} seed The one in use, even if the effect draws a new one at each play.
 * @property {number} time
 * @property {boolean} paused
 * @property {() => unknown} replay Makes the editor show this moment as a link's reader will see it.
 */

const TABS = /** @type {const} */ ([
  { id: 'link', icon: 'link' },
  { id: 'embed', icon: 'code' },
  { id: 'export', icon: 'download' },
]);

/** @typedef {(typeof TABS)[number]['id']} Tab */

/**
 * Shows the Share dialog. The effect holds still meanwhile, so "this moment" is the one on screen.
 * @param {import('../editor/state/editor.js').Editor} editor
 */
export async function openShareDialog(editor) {
  const { player } = editor;
  const paused = !player.playing.value;
  player.pause();
  const simulation = player.simulation.value;
  const { baseUrl } = editor;
  /** @type {Scene} */
  const scene = {
    source: {
      effect: withAbsoluteAddresses(editor.snapshot(), baseUrl),
      baseUrl,
      allowAddress: (url) => editor.allowAddress(url),
      viewHeight: player.element.clientHeight || undefined,
    },
    seed: simulation?.seed ?? 0,
    time: player.seekingTo.value ?? simulation?.time ?? 0,
    paused,
    replay: () => player.refresh(),
  };
  await showDialog((close) => <ShareDialog scene={scene} onClose={close} />);
  if (!paused) player.play();
}

/** @param {{ scene: Scene, onClose: () => void }} props */
function ShareDialog({ scene, onClose }) {
  const [tab, setTab] = useState(/** @type {Tab} */ ('link'));
  const panelId = useId();
  const link = useLink(scene);
  const settings = useExportSettings(scene);
  const { name } = scene.source.effect;
  useEffect(() => {
    // Back opens another effect, and this dialog would go on sharing the last one.
    const close = () => onClose();
    addEventListener('popstate', close);
    return () => removeEventListener('popstate', close);
  }, [onClose]);
  return (
    <Dialog title={name ? t('shareNamed', { name }) : t('share')} onClose={onClose}>
      <div class="share">
        <Tabs tab={tab} panelId={panelId} onChange={setTab} />
        <div class="share-panel" id={panelId} role="tabpanel" aria-label={t(tab)}>
          {tab === 'link' && <LinkTab link={link} />}
          {tab === 'embed' && <EmbedTab link={link} />}
          {tab === 'export' && <ExportTab scene={scene} settings={settings} />}
        </div>
      </div>
    </Dialog>
  );
}

/** @param {{ tab: Tab, panelId: string, onChange: (tab: Tab) => void }} props */
function Tabs({ tab, panelId, onChange }) {
  /**
   * @param {KeyboardEvent & { currentTarget: HTMLElement }} event
   * @param {number} index
   */
  const moveFocus = (event, index) => {
    const target = { ArrowLeft: index - 1, ArrowRight: index + 1, Home: 0, End: -1 }[event.key];
    if (target === undefined) return;
    const next = (target + TABS.length) % TABS.length;
    event.preventDefault();
    onChange(TABS[next].id);
    event.currentTarget.parentElement?.querySelectorAll('button')[next].focus();
  };
  return (
    <div class="share-tabs" role="tablist" aria-label={t('share')}>
      {TABS.map(({ id, icon }, index) => (
        <button
          type="button"
          key={id}
          role="tab"
          aria-selected={id === tab}
          aria-controls={panelId}
          tabIndex={id === tab ? 0 : -1}
          onClick={() => onChange(id)}
          onKeyDown={(event) => moveFocus(event, index)}
        >
          <Icon name={icon} />
          {t(id)}
        </button>
      ))}
    </div>
  );
}
