import { useState } from 'preact/hooks';
import { language } from '../../editor/i18n.js';
import { Button, Dialog, Icon, Notice, showDialog } from '../../editor/kit/index.js';
import { formatLink } from '../link.js';
import { COMFORTABLE_LENGTH } from '../long-link.js';
import { describeLinkError } from '../messages.js';
import { formatCount, t } from '../strings.js';
import { ChoiceList } from './choice-list.jsx';
import { CopyField } from './copy-field.jsx';
import { LongLinkNotice, SmallerTexturesNotice } from './length-notice.jsx';
import { MomentOptions, ReachNotice } from './link-options.jsx';
import { MAX_QR_LENGTH, QrCode } from './qr-code.jsx';

/** @param {{ link: import('./use-link.js').SharedLink }} props */
export function LinkTab({ link }) {
  const [view, setView] = useState(/** @type {import('../fragment.js').LinkView} */ ('editor'));
  const { value, error, pending } = link.payload;
  const options = { ...link.moment, view: view === 'editor' ? undefined : view };
  const url = value ? formatLink({ base: link.site, kind: 'e', value, ...options }) : '';
  const isLong = url.length > COMFORTABLE_LENGTH;
  const hasKnobs = Object.keys(link.effect.knobs ?? {}).length > 0;

  return (
    <div class="stack">
      <div>
        <CopyField label={t('link')} value={url} action={t('copyLink')} disabled={pending || !url} />
        <p class={`share-length ${isLong ? 'long' : ''}`}>
          {url && (
            <>
              <Icon name={isLong ? 'warning' : 'check'} />
              {t(isLong ? 'lengthLong' : 'lengthShort', { count: formatCount(url.length) })}
            </>
          )}
        </p>
      </div>
      {Boolean(error) && <Notice tone="error">{describeLinkError(error, language.value)}</Notice>}
      {(isLong || Boolean(error)) && !pending && <LongLinkNotice link={link} />}
      <SmallerTexturesNotice link={link} />
      <div class="share-link-body">
        <div class="share-column">
          <h3 class="eyebrow">{t('opensIn')}</h3>
          <ChoiceList
            label={t('opensIn')}
            value={view}
            onChange={setView}
            choices={[
              { value: 'editor', icon: 'pencil', name: t('editor'), hint: t('editorHint') },
              { value: 'knobs', icon: 'sliders', name: t('knobs'), hint: t(hasKnobs ? 'knobsHint' : 'noKnobsHint') },
              { value: 'player', icon: 'frame', name: t('player'), hint: t('playerHint') },
            ]}
          />
          <MomentOptions link={link} />
        </div>
        <QrColumn url={url} title={link.effect.name || t('qrCode')} />
      </div>
      <ReachNotice link={link} />
    </div>
  );
}

/** @param {{ url: string, title: string }} props */
function QrColumn({ url, title }) {
  const fits = url !== '' && url.length <= MAX_QR_LENGTH;
  const enlarge = () =>
    showDialog((close) => (
      <Dialog title={title} onClose={close}>
        <div class="share-projector">
          <QrCode text={url} />
        </div>
      </Dialog>
    ));
  return (
    <div class="share-column">
      {fits ? <QrCode text={url} /> : <p class="share-no-qr dim">{url && t('noQr')}</p>}
      <Button icon="frame" disabled={!fits} onClick={enlarge}>
        {t('enlarge')}
      </Button>
    </div>
  );
}
