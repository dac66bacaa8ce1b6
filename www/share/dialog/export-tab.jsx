import { useEffect, useRef, useState } from 'preact/hooks';
import { Button, downloadFile, fileNameOf, Icon, Notice, Progress } from '../../editor/kit/index.js';
import { exportEffect } from '../export/index.js';
import { layOutSheet, MAX_SHEET_SIDE } from '../export/sheet-layout.js';
import { t } from '../strings.js';
import { ChoiceList } from './choice-list.jsx';
import { ExportFields } from './export-fields.jsx';
import { Preview } from './preview.jsx';

const FORMATS = /** @type {const} */ ([
  ['png', 'image'],
  ['gif', 'sparkle'],
  ['video', 'film'],
  ['sheet', 'grid'],
  ['html', 'globe'],
  ['json', 'file'],
]);

/** @typedef {import('./use-export-settings.js').ExportSettings} ExportSettings */
/** @typedef {{ progress?: number, file?: File, error?: string }} ExportState */

/** @param {{ scene: import('../dialog.jsx').Scene, settings: ExportSettings }} props */
export function ExportTab({ scene, settings }) {
  const { format, picture, clip, settled } = settings;
  const run = useExport(picture ? settings.source : scene.source, settings);
  const running = run.progress !== undefined;
  const sheetFits = format !== 'sheet' || layOutSheet(clip).fits;
  // A third of the way in, most effects are at their fullest.
  const previewAt = clip.start + Math.floor(clip.frameCount / 3) / clip.fps;
  const preview = { ...clip, start: previewAt, ...(!picture && { background: settings.solidColor }) };

  return (
    <div class="share-export">
      <fieldset disabled={running}>
        <ChoiceList
          label={t('format')}
          value={format}
          onChange={settings.setFormat}
          choices={FORMATS.map(([value, icon]) => ({ value, icon, name: t(value), hint: t(`${value}Hint`) }))}
        />
      </fieldset>
      <div class="stack">
        <Preview source={settings.source} shot={settled ? preview : null} />
        {picture ? (
          <fieldset class="share-fields" disabled={running}>
            <ExportFields format={picture} settings={settings} />
          </fieldset>
        ) : (
          <p class="dim">{t(format === 'html' ? 'htmlAbout' : 'jsonAbout')}</p>
        )}
        {!sheetFits && <Notice tone="warning">{t('sheetTooLarge', { limit: MAX_SHEET_SIDE })}</Notice>}
        {run.error && <Notice tone="error">{t('exportFailed', { reason: run.error })}</Notice>}
        <div class="share-action">
          <div class="share-status" role="status">
            {running && <Progress label={t('exporting')} value={run.progress} />}
            {!running && run.file && (
              <p class="share-saved">
                <Icon name="check" />
                {t('saved', { name: run.file.name, size: formatBytes(run.file.size) })}
              </p>
            )}
            {!running && !run.file && <p class="dim">{summaryOf(settings)}</p>}
          </div>
          <Button
            variant={running ? undefined : 'primary'}
            icon={running ? 'close' : 'download'}
            disabled={!sheetFits || !settled}
            onClick={running ? run.cancel : run.start}
          >
            {t(running ? 'cancel' : 'download')}
          </Button>
        </div>
      </div>
    </div>
  );
}

/**
 * Runs one export at a time, and cancels it when the tab or the dialog goes away.
 * @param {import('../export/frames.js').Source} source
 * @param {ExportSettings} settings
 */
function useExport(source, { format, clip }) {
  const choices = JSON.stringify([format, clip]);
  const [state, setState] = useState(/** @type {ExportState & { choices?: string }} */ ({}));
  const controller = useRef(new AbortController());
  const cancel = () => {
    controller.current.abort();
    setState({});
  };
  useEffect(() => () => controller.current.abort(), []);

  const start = async () => {
    controller.current = new AbortController();
    const { signal } = controller.current;
    /** @param {ExportState} next */
    const report = (next) => signal.aborted || setState({ ...next, choices });
    report({ progress: 0 });
    try {
      const onProgress = (/** @type {number} */ progress) => report({ progress });
      const file = await exportEffect(format, source, { name: fileNameOf(source.effect), clip, signal, onProgress });
      downloadFile(file.name, file);
      report({ file });
    } catch (error) {
      report({ error: error instanceof Error ? error.message : String(error) });
    }
  };
  // An outcome is shown only beside the choices that led to it.
  return { ...(state.choices === choices ? state : {}), start, cancel };
}

/** @param {ExportSettings} settings */
function summaryOf({ format, clip }) {
  const count = clip.frameCount;
  if (format === 'sheet') {
    const { columns, rows, width, height } = layOutSheet(clip);
    return t('sheetSummary', { count, columns, rows, width, height });
  }
  if (format === 'gif') return t(clip.background ? 'frameCount' : 'gifEdges', { count });
  if (format === 'video') return t(clip.background ? 'frameCount' : 'videoAlpha', { count });
  return '';
}

/** @param {number} bytes */
function formatBytes(bytes) {
  return bytes < 1e6 ? `${Math.ceil(bytes / 1e3)} KB` : `${(bytes / 1e6).toFixed(1)} MB`;
}
